// A conversation as a provider takes it. Whatever a provider would refuse, in this request and so in every later one,
// is repaired here. The stored conversation stays as it is.
import type { Attachment, Message } from "pactgraph";
import { isReadable, labelOf, resultPart, userPart } from "./attachments.ts";
import { claim, type Offers } from "./offers.ts";
import { assistantContent } from "./provider-data.ts";
import type { ContentOf, SdkMessage } from "./sdk.ts";
import type { Target } from "./target.ts";

type Result = Pick<Message, "content" | "attachments" | "isError">;
type Output = Extract<ContentOf<"tool">, { type: "tool-result" }>["output"];

const EMPTY = { type: "text", text: "(empty)" } as const;
const UNANSWERED: Result = {
  content: "This call has no result, and its outcome is unknown: it may or may not have taken effect.",
  isError: true,
};
const ID_LENGTH = 40;

export function toSdkMessages(messages: readonly Message[], offers: Offers, target: Target): SdkMessage[] {
  const results = resultsOf(messages);
  const ids = new Set<string>();
  const turns: SdkMessage[] = [];
  for (const [index, message] of messages.entries()) {
    if (message.role === "user") turns.push(userMessage(message, target));
    if (message.role !== "assistant") continue;
    const calls = (message.toolCalls ?? []).map(offers.toProvider).map(({ id, name, args }) => ({
      type: "tool-call" as const,
      toolCallId: idOf(id, ids, target),
      toolName: name,
      input: wellFormed(args),
    }));
    if (calls.length > 0 || message.content.trim()) {
      turns.push({ role: "assistant", content: assistantContent(message, calls, target) });
    } else if (index < messages.length - 1) {
      // Some chat templates need the roles to alternate, so the turn cannot be left out.
      turns.push({ role: "assistant", content: [EMPTY] });
    }
    if (calls.length > 0) turns.push(...resultMessages(calls, results[index] ?? [], target));
  }
  return target.family === "anthropic" || target.family === "google" ? ledByUser(turns) : turns;
}

/** For each message, the results of its calls, wherever they stand. */
function resultsOf(messages: readonly Message[]): (Result | undefined)[][] {
  const places = new Map<string | undefined, { results: (Result | undefined)[]; at: number[] }>();
  return messages.map((message, index) => {
    const { role, toolCalls = [], toolCallId } = message;
    const results: (Result | undefined)[] = [];
    if (role === "assistant") {
      for (const [at, { id }] of toolCalls.entries()) {
        const place = places.get(id);
        if (place?.results === results) place.at.push(at);
        else places.set(id, { results, at: [at] });
      }
    } else if (role === "tool") {
      const place = places.get(toolCallId);
      if (!place) throw new TypeError(`the toolCallId of message ${index} names no earlier tool call`);
      // Calls that share an id are answered in order. A further result replaces the last.
      place.results[(place.at.length > 1 ? place.at.shift() : place.at[0]) as number] = message;
    } else if (role !== "user") {
      throw new TypeError(`message ${index} has the role ${JSON.stringify(role)}, not user, assistant or tool`);
    }
    return results;
  });
}

/** Another provider's ids may repeat, or be too long or too odd for this one. Other servers may read meaning in theirs. */
function idOf(id: string, taken: Set<string>, { family }: Target): string {
  const wanted = id || "call";
  if (family === "anthropic") return claim(wanted.replace(/[^\w-]/g, "_"), Infinity, taken);
  return claim(wanted, family === "openai" ? ID_LENGTH : Infinity, taken);
}

function userMessage({ content, attachments = [] }: Message, target: Target): SdkMessage {
  const parts = attachments.map((attachment) => userPart(attachment, target));
  if (content.trim()) parts.unshift({ type: "text", text: content.toWellFormed() });
  return { role: "user", content: parts.length > 0 ? parts : [EMPTY] };
}

function resultMessages(
  calls: readonly { toolCallId: string; toolName: string }[],
  results: readonly (Result | undefined)[],
  target: Target,
): SdkMessage[] {
  const following: ContentOf<"user">[] = [];
  const content = calls.map(({ toolCallId, toolName }, at) => {
    const { output, left } = outputOf(results[at] ?? UNANSWERED, target);
    if (left.length > 0) {
      const text = `These files are part of the result of the call ${toolCallId} of ${toolName}:`;
      following.push({ type: "text", text }, ...left.map((attachment) => userPart(attachment, target)));
    }
    return { type: "tool-result" as const, toolCallId, toolName, output };
  });
  return [{ role: "tool", content }, ...(following.length > 0 ? [{ role: "user" as const, content: following }] : [])];
}

/** `left` has the files that the result itself cannot hold. */
function outputOf(
  { content, attachments = [], isError }: Result,
  target: Target,
): { output: Output; left: Attachment[] } {
  const lines = content.trim() ? [content] : [];
  const held: NonNullable<ReturnType<typeof resultPart>>[] = [];
  const left: Attachment[] = [];
  for (const attachment of attachments) {
    if (isReadable(attachment, target)) {
      const part = isError ? undefined : resultPart(attachment, target);
      if (part) held.push(part);
      else left.push(attachment);
    } else {
      const url = typeof attachment.data === "string" && !attachment.data.startsWith("data:") && attachment.data;
      lines.push(`${labelOf(attachment)}${url ? ` at ${url}` : ""} cannot be shown to this model.`);
      target.warn(
        "attachment",
        `${labelOf(attachment)} of a tool's result is left out, as the provider cannot read it.`,
      );
    }
  }
  const blank = isError
    ? "The call failed, and gave no reason."
    : attachments.length > 0
      ? "See the files."
      : EMPTY.text;
  const text = lines.join("\n").toWellFormed() || blank;
  if (held.length > 0) return { output: { type: "content", value: [{ type: "text", text }, ...held] }, left };
  return { output: { type: isError ? "error-text" : "text", value: text }, left };
}

/** Puts a user's turn first, and joins replies that follow each other. */
function ledByUser(turns: readonly SdkMessage[]): SdkMessage[] {
  const led: SdkMessage[] = turns[0]?.role === "user" ? [] : [{ role: "user", content: [EMPTY] }];
  for (const turn of turns) {
    const last = led.at(-1);
    if (turn.role === "assistant" && last?.role === "assistant") last.content.push(...turn.content);
    else led.push(turn);
  }
  return led;
}

/** Half of a character, as is left where text was cut, makes the whole request invalid JSON. */
function wellFormed(args: unknown): unknown {
  const halves = /(\\\\)|\\ud[89a-f][\da-f]{2}/g;
  return JSON.parse(
    JSON.stringify(args, (_, value) => (typeof value === "bigint" ? String(value) : value)).replace(
      halves,
      (_, backslash) => backslash ?? "\uFFFD",
    ),
  );
}
