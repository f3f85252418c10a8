// Tokens by rule of thumb, for where nobody has counted them.
import { byteSize } from "../state/measure.ts";
import type { Message, ModelRequest, Usage } from "./model.ts";

const BYTES_PER_TOKEN = 4;
const TOKENS_PER_MESSAGE = 4;
/** About what providers charge for an image. A file's size in bytes says little of its tokens. */
const TOKENS_PER_ATTACHMENT = 1500;

/**
 * About how many tokens a message takes, by the rule that a run applies where a model reports none.
 *
 * @example
 * const fits = estimateTokens({ role: "user", content: page }) < 8000;
 */
export function estimateTokens({ content, toolCalls, attachments }: Message): number {
  return TOKENS_PER_MESSAGE + tokensIn(content, toolCalls) + (attachments?.length ?? 0) * TOKENS_PER_ATTACHMENT;
}

/** What a call has spent beyond its report. No request is free, so a count of 0 is taken as none. */
export function unreportedUsage(request: ModelRequest, replyBytes: number, reported?: Usage): Usage | undefined {
  const inputTokens = reported?.inputTokens ? 0 : estimateRequest(request);
  const outputTokens = reported?.outputTokens ? 0 : Math.ceil(replyBytes / BYTES_PER_TOKEN);
  return inputTokens + outputTokens > 0 ? { inputTokens, outputTokens, estimated: true } : undefined;
}

/** A request that is malformed is its model's to refuse, so this takes anything. */
function estimateRequest(request: ModelRequest): number {
  const { system, messages, tools, outputSchema } = { ...request };
  const listed: readonly Message[] = Array.isArray(messages) ? messages : [];
  return listed.reduce((sum, message) => sum + estimateTokens({ ...message }), tokensIn(system, tools, outputSchema));
}

function tokensIn(...parts: unknown[]): number {
  return Math.ceil(parts.reduce<number>((bytes, part) => bytes + (part ? bytesOf(part) : 0), 0) / BYTES_PER_TOKEN);
}

function bytesOf(part: unknown): number {
  try {
    return Buffer.byteLength(typeof part === "string" ? part : JSON.stringify(part));
  } catch {
    // JSON has no form for a BigInt.
    return byteSize(part, Infinity);
  }
}
