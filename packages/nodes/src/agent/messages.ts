import { createHash } from "node:crypto";
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Key, key, type MemoryClass, type Message, type ToolCall } from "pactgraph";
import { checkSpec, mayHaveId, rule, withoutCredentials } from "pactgraph/authoring";
import { listProblem, shape } from "../shape.ts";
import { attachmentsProblem } from "./attachments.ts";
import { messageOf, type ToolResult } from "./results.ts";

const ROLES: readonly unknown[] = ["user", "assistant", "tool"];

export const messagesSchema: Schema<readonly Message[]> = shape(messagesProblem);

export function messagesProblem(list: unknown): string | false | undefined {
  return listProblem(
    list,
    "message",
    ({ role, content, attachments = [], toolCalls = [], toolCallId, isError = false }) => {
      if (!ROLES.includes(role)) return 'needs the role "user", "assistant" or "tool"';
      if (typeof content !== "string") return "needs content that is a string";
      if (role === "tool" && typeof toolCallId !== "string") return "needs the toolCallId that it answers";
      if (typeof isError !== "boolean") return "has an isError that is not true or false";
      const unsendable = attachmentsProblem(attachments);
      if (unsendable) return `has bad attachments: ${unsendable}`;
      const problem = callsProblem(toolCalls);
      return problem && `has bad toolCalls: ${problem}`;
    },
  );
}

export function callsProblem(list: unknown): string | false | undefined {
  const named = ({ id, name }: Record<string, unknown>): boolean => typeof id === "string" && typeof name === "string";
  return listProblem(list, "call", (call) => !named(call) && "needs an id and a name");
}

/**
 * A conversation. It starts empty, and each write is appended.
 *
 * @example
 * const state = { chat: messagesKey() };
 * @throws `contract_invalid` for an unknown option.
 */
export function messagesKey(options: { memoryClass?: MemoryClass } = {}): Key<readonly Message[]> {
  checkSpec("messagesKey", options, rule.known("memoryClass", "origins"));
  return key(messagesSchema, {
    ...options,
    default: [],
    reduce: (all, more) => {
      for (const message of more) (all as Message[]).push(message);
    },
  });
}

export function lastCalls(conversation: readonly Message[]): readonly ToolCall[] {
  return conversation.findLast(({ role }) => role === "assistant")?.toolCalls ?? [];
}

/** The first call of the last reply that has no answer yet. Answers follow in order, so ids play no part. */
export function pendingCall(conversation: readonly Message[]): ToolCall | undefined {
  const reply = conversation.findLastIndex(({ role }) => role === "assistant");
  return conversation[reply]?.toolCalls?.[conversation.length - reply - 1];
}

export function answerTo(toolCallId: string, result: ToolResult): Message {
  return { role: "tool", toolCallId, ...messageOf(result) };
}

export function errorTo(toolCallId: string, content: string, errorCode: "failed" | "denied" = "failed"): Message {
  return answerTo(toolCallId, { content: withoutCredentials(content), isError: true, errorCode });
}

/**
 * Some servers leave ids out or use one again, and others refuse a conversation in which that has happened.
 * A `branch` cannot see the ids that its siblings take, so there each id is made from the branch's own name.
 */
export function withDistinctIds(
  calls: readonly ToolCall[],
  conversation: readonly Message[],
  branch: string | undefined,
): ToolCall[] {
  const isNew = ({ id }: ToolCall): boolean => typeof id === "string" && id !== "" && !mayHaveId(conversation, id);
  const areNew = calls.every(isNew) && new Set(calls.map(({ id }) => id)).size === calls.length;
  const used = idsOfCalls(branch === undefined && areNew ? [] : conversation);
  return calls.map(({ id, name, args }) => {
    const given = typeof id === "string" ? id : "";
    let distinct = branch === undefined ? given : "";
    for (let number = used.length + 1; distinct === "" || used.includes(distinct); number++) {
      distinct = branch === undefined ? `call_${number}` : idFrom(`${branch} ${number}`);
    }
    used.push(distinct);
    const call = { id: distinct, name: typeof name === "string" ? name : "", args: args === undefined ? {} : args };
    return branch === undefined || given === "" ? call : { ...call, providerId: given };
  });
}

function idsOfCalls(conversation: readonly Message[]): string[] {
  const ids: string[] = [];
  for (const { toolCalls } of conversation) {
    if (toolCalls === undefined) continue;
    for (const { id, providerId } of toolCalls) {
      ids.push(id);
      if (providerId !== undefined) ids.push(providerId);
    }
  }
  return ids;
}

/** Nine letters and digits, which is all that the strictest providers take. */
function idFrom(seed: string): string {
  return createHash("sha512").update(seed).digest("base64").replace(/[+/]/g, "").slice(0, 9);
}
