import type { Message } from "pactgraph";
import { checkSpec, estimateTokens, rule } from "pactgraph/authoring";
import { refuseSpec } from "../spec.ts";

/**
 * A `prepare` that sends the newest messages that fit, and never parts a call from its result.
 * The newest message is always sent, with any call that it answers. Tokens are estimated, unless you give `count`.
 *
 * @example
 * agent(state, { messages: "chat", model: brain, tools, prepare: keepLast({ tokens: 8000 }) });
 * @throws `contract_invalid` unless it is given `messages` or `tokens`, as a whole number from 1.
 */
export function keepLast(
  limits: ({ messages: number; tokens?: number } | { messages?: number; tokens: number }) & {
    /** The tokens of one message, by your model's own tokenizer. */
    count?: (message: Message) => number;
  },
): (conversation: readonly Message[]) => readonly Message[] {
  checkSpec("keepLast", limits, { messages: rule.whole(1), tokens: rule.whole(1), count: rule.function });
  const { messages, tokens, count = estimateTokens } = { ...limits };
  refuseSpec("keepLast", [messages === undefined && tokens === undefined && "needs { messages } or { tokens }."]);
  return (conversation) => {
    const awaitingCall = new Set<string | undefined>();
    let start: number | undefined;
    let spent = 0;
    for (let index = conversation.length - 1; index >= 0; index--) {
      // What is only shown in a chat never reaches the model.
      const { shown: _, ...message } = conversation[index] as Message;
      if (tokens !== undefined) spent += count(message);
      const fits = conversation.length - index <= (messages ?? Infinity) && spent <= (tokens ?? Infinity);
      if (!fits && start !== undefined) break;
      if (message.role === "tool") awaitingCall.add(message.toolCallId);
      for (const { id } of message.toolCalls ?? []) awaitingCall.delete(id);
      if (awaitingCall.size === 0) start = index;
    }
    return conversation.slice(start);
  };
}
