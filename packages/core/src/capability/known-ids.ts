// Each turn must know that its message and its calls have new ids. Reading every earlier message for that would be most
// of what a turn of a long conversation costs.
import type { Message } from "./model.ts";

interface Known {
  /** Every id that has been seen, also in messages that have gone since. */
  readonly ids: Set<string | undefined>;
  readonly messages: readonly Message[];
}

/** A shorter conversation is quick to search, and its messages may be a key's default, which all runs share. */
const LONG = 100;

/** By the message with which a conversation became long. Its later versions have that too. */
const known = new WeakMap<Message, Known>();

/**
 * False only if no message of the conversation, and none of their calls, has this id. It can tell that for a long
 * conversation from a run's state, and reads only the messages that were not in their places when it was last asked.
 *
 * @example
 * const earlier = mayHaveId(chat, id) ? chat.find((message) => message.id === id) : undefined;
 */
export function mayHaveId(conversation: readonly Message[], id: string): boolean {
  const mark = conversation[LONG];
  if (mark === undefined || !Object.isFrozen(conversation)) return true;
  const { ids, messages: seen } = known.get(mark) ?? { ids: new Set(), messages: [] };
  // A frozen list is slow to read.
  const messages = [...conversation];
  for (let place = 0; place < messages.length; place++) {
    const message = messages[place] as Message;
    if (message === seen[place]) continue;
    ids.add(message.id);
    for (const call of message.toolCalls ?? []) ids.add(call.id).add(call.providerId);
  }
  known.set(mark, { ids, messages });
  return ids.has(id);
}
