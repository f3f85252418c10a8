// What a model is told of a tool's result. The tool has already acted, so an error here would put its visit in doubt.
import type { Attachment, Capability, Message } from "pactgraph";
import { errorCodeOf, hasCode, withoutCredentials } from "pactgraph/authoring";
import { isObject } from "../shape.ts";
import { attachmentsProblem, bytesOf, storable } from "./attachments.ts";
import { reasonOf } from "./failure.ts";
import { resultText, shortened } from "./text.ts";

const UNSURE = "\n[This call may have taken effect in spite of the error. A person must allow another.]";

type ResultMessage = Pick<Message, "content" | "attachments" | "isError" | "errorCode" | "shown">;

/** The text alone, wherever there is nothing more to say. */
export type ToolResult = string | ResultMessage;

export interface ResultLimits {
  readonly maxResultBytes: number;
  readonly maxAttachmentBytes: number;
}

export function resultProblem(value: unknown): string | false | undefined {
  const { content, attachments = [], isError = false } = isObject(value) ? value : { content: value };
  if (typeof content === "string" && typeof isError === "boolean") return attachmentsProblem(attachments);
  return "expected the tool's result as a string, or { content, attachments, isError, shown }";
}

export function messageOf(result: ToolResult): ResultMessage {
  if (typeof result === "string") return { content: result };
  const { content, attachments = [], shown } = result;
  const errorCode = errorCodeOf(result);
  return {
    content,
    ...(attachments.length > 0 && { attachments }),
    ...(errorCode && { isError: true, errorCode }),
    ...(shown !== undefined && { shown }),
  };
}

/** Never throws. */
export async function wordResult(
  result: unknown,
  tool: Capability,
  call: { args: unknown; toolCallId: string },
  limits: ResultLimits,
): Promise<ToolResult> {
  if (!tool.toMessage && !tool.toText) return shortened(resultText(result), limits.maxResultBytes);
  try {
    const worded = tool.toMessage
      ? await tool.toMessage(result, call)
      : { content: (await tool.toText?.(result)) as string };
    const problem = resultProblem(worded);
    return withinLimits(problem ? unreported(problem) : messageOf(worded), limits);
  } catch (thrown) {
    // The plain result is no substitute: it may hold what the wording is there to hide.
    return withinLimits(unreported(reasonOf(thrown, "the tool could not put it into words.")), limits);
  }
}

/** For the two errors in which the tool did reply: it reported an error itself, or its result is past `valueBytes`. */
export function wordReply(thrown: unknown, tool: Capability, { maxResultBytes }: ResultLimits): ToolResult | undefined {
  if (hasCode(thrown, "tool_reported_error")) {
    return { content: shortened(thrown.message, maxResultBytes) + UNSURE, isError: true, errorCode: "unsure" };
  }
  // The same code comes from a tool that runs a graph of its own, and was cut off halfway.
  if (!hasCode(thrown, "limit_exceeded") || thrown.details?.resultOf !== tool.id) return undefined;
  return unreported(`it is too large, past the limit of ${thrown.details?.value} bytes (valueBytes).`);
}

function unreported(reason: string): ResultMessage {
  return {
    content: `The call was made, but its result cannot be shown: ${reason}`,
    isError: true,
    errorCode: "failed",
  };
}

function withinLimits({ content, attachments = [], isError }: ResultMessage, limits: ResultLimits): ToolResult {
  const kept: Attachment[] = [];
  let room = limits.maxAttachmentBytes;
  for (const attachment of attachments) {
    if (bytesOf(attachment) > room) continue;
    room -= bytesOf(attachment);
    kept.push(storable(attachment));
  }
  let text = shortened(isError ? withoutCredentials(content) : content, limits.maxResultBytes);
  if (kept.length < attachments.length) {
    const count = `${attachments.length - kept.length} of ${attachments.length} attachments`;
    text += `\n[Left out ${count}: too large for the limit of ${limits.maxAttachmentBytes} bytes (maxAttachmentBytes).]`;
  }
  return kept.length > 0 || isError
    ? messageOf({ content: text, attachments: kept, isError: !!isError, errorCode: "failed" })
    : text;
}
