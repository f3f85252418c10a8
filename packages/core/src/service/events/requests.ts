// A model request is stored as what it adds to an earlier one, so that a conversation is not repeated at each turn.
import type { Message, ModelRequest } from "../../capability/model.ts";
import { encodeValue } from "../../journal/codec.ts";
import { sha256 } from "../../platform.ts";

/** Conversations that may go on side by side in one run. */
const MOST_MARKS = 16;

type Settings = Omit<ModelRequest, "messages">;

export interface RequestChange {
  /** The position of the request whose messages come first. */
  readonly base?: number;
  readonly messages: readonly Message[];
  /** Absent where they are those of the base. */
  readonly settings?: Settings;
}

/** Enough of a stored request to tell whether a later one continues it. */
export interface RequestMark {
  readonly position: number;
  readonly count: number;
  readonly messages: string;
  readonly settings: string;
}

/** What to store for a request, and the marks that stand after it. Throws if it holds what cannot be stored. */
export function changeFor(
  marks: readonly RequestMark[],
  { messages, ...settings }: ModelRequest,
  position: number,
): { change: RequestChange; marks: RequestMark[] } {
  let base: RequestMark | undefined;
  let hash = "";
  for (const [index, message] of messages.entries()) {
    hash = digest(hash + encodeValue(message));
    base = marks.findLast((mark) => mark.count === index + 1 && mark.messages === hash) ?? base;
  }
  const own = { position, count: messages.length, messages: hash, settings: digest(encodeValue(settings)) };
  const change = {
    ...(base && { base: base.position }),
    messages: messages.slice(base?.count),
    ...(base?.settings !== own.settings && { settings }),
  };
  return { change, marks: [...marks.filter((mark) => mark !== base), own].slice(-MOST_MARKS) };
}

/** `changes` runs from a request back through its bases. */
export function requestOf(changes: readonly RequestChange[]): ModelRequest {
  const settings = changes.find((change) => change.settings)?.settings;
  return { ...settings, messages: changes.toReversed().flatMap(({ messages }) => messages) };
}

function digest(text: string): string {
  return sha256(text, "base64url").slice(0, 22);
}
