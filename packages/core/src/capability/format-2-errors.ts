// Up to journal format 2, a tool's error message had no `errorCode`, and only its words told what had happened.
// Threads keep such messages for good. These are the words as they were stored, whatever an agent says today.
import type { Message } from "./model.ts";

const DENIED = "A person denied this call.";
const UNSURE = "\n[This call may have taken effect in spite of the error. A person must allow another.]";
const LOST = [
  "The result of this call is unknown: it may or may not have taken effect. Check before you make it again.",
  "This call was stopped before it had any effect.",
];

/**
 * Why a tool's message is an error, also if it was stored with no `errorCode`. Nothing for any other message.
 *
 * @example
 * const label = errorCodeOf(message) === "denied" ? "Denied" : message.content;
 */
export function errorCodeOf({ isError, errorCode, content }: Omit<Message, "role">): Message["errorCode"] {
  if (!isError) return undefined;
  if (errorCode) return errorCode;
  if (content.startsWith(DENIED)) return "denied";
  if (content.endsWith(UNSURE)) return "unsure";
  return LOST.includes(content) ? "lost" : "failed";
}
