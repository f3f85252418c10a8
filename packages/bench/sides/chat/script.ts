// What is said in the chat workload, and the form in which histories are compared.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { generate } from "./generate.ts";
import type { ChatMessage, Recording } from "./recording.ts";

/** One thing that is said or done. The sides group these into messages in different ways. */
export type Entry =
  | { kind: "system" | "user" | "assistant"; text: string }
  | { kind: "call"; id: string; name: string; args: Record<string, unknown> }
  | { kind: "result"; id: string; text: string };

export interface Script {
  system: string;
  conversations: Entry[][];
  /** Each tool's result, by the argument `call`. */
  results: string[];
}

export function entriesOf(message: ChatMessage): Entry[] {
  const { role, content, tool_calls = [], tool_call_id = "" } = message;
  const text = Array.isArray(content) ? content.map((part) => part.text).join("") : (content ?? "");
  if (role === "tool") return [{ kind: "result", id: tool_call_id, text }];
  if (role !== "assistant") return [{ kind: role === "user" ? "user" : "system", text }];
  const calls = tool_calls.map(
    ({ id, function: { name, arguments: args } }): Entry => ({ kind: "call", id, name, args: JSON.parse(args) }),
  );
  return text ? [{ kind: "assistant", text }, ...calls] : calls;
}

/** As long and as random as a provider's. */
const idOf = (call: number): string => `call_${createHash("sha1").update(String(call)).digest("hex").slice(0, 24)}`;

/**
 * Makes a recording replayable. A conversation's first message gets its number, by which the model knows it. A call
 * gets an id of its own, and the argument `call`, by which the tool knows its result. Each conversation ends with a reply.
 */
export function scriptOf({ system, conversations }: Recording): Script {
  const results: string[] = [];
  const replayable = (messages: ChatMessage[], index: number): Entry[] => {
    const calls = new Map<string, number>();
    const entries = messages.flatMap(entriesOf).map((entry, place): Entry => {
      if (entry.kind === "call") {
        const call = results.push("") - 1;
        calls.set(entry.id, call);
        return { ...entry, id: idOf(call), args: { call, ...entry.args } };
      }
      if (entry.kind !== "result") return place === 0 ? { ...entry, text: `#${index} ${entry.text}` } : entry;
      const call = calls.get(entry.id);
      if (call === undefined) throw new Error(`Conversation ${index} has a result without a call.`);
      // Each side words an empty result in its own way.
      const text = entry.text || "OK";
      results[call] = text;
      return { ...entry, id: idOf(call), text };
    });
    while (entries.at(-1)?.kind === "user") entries.pop();
    if (entries.at(-1)?.kind === "result") entries.push({ kind: "assistant", text: "That is done." });
    return entries;
  };
  return { system, conversations: conversations.map(replayable), results };
}

/** The conversations of a gzipped recording, or else the benchmark's own. */
export function loadScript(file?: string): Script {
  return scriptOf(file ? JSON.parse(gunzipSync(readFileSync(file)).toString()) : generate());
}

/** Each turn begins with the user's message. */
export function turnsOf(conversation: readonly Entry[]): Entry[][] {
  const turns: Entry[][] = [];
  for (const entry of conversation) {
    if (entry.kind === "user") turns.push([]);
    turns.at(-1)?.push(entry);
  }
  return turns;
}

export const textOf = (entries: readonly Entry[], kind: "user" | "assistant"): string =>
  entries.map((entry) => (entry.kind === kind ? entry.text : "")).join("");
