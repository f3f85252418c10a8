// What `recordContent` adds to a call's span, as JSON in the shapes of the GenAI conventions.
import type { Attributes } from "@opentelemetry/api";
import type { Message, ModelChunk, ToolCall } from "pactgraph";
import type { EventOf } from "./conventions.ts";

type Part =
  | { type: "text" | "reasoning"; content: string }
  | { type: "tool_call"; id: string; name: string; arguments: unknown }
  | { type: "tool_call_response"; id: string | undefined; response: string };

export function requestContent({ request, args }: EventOf<"call-start">): Attributes {
  if (request === undefined) return { "gen_ai.tool.call.arguments": toJson(args) };
  const { system, messages } = request;
  return {
    "gen_ai.system_instructions": system === undefined ? undefined : toJson([{ type: "text", content: system }]),
    "gen_ai.input.messages": toJson(messages.map((message) => ({ role: message.role, parts: partsOf(message) }))),
  };
}

export function resultContent(result: unknown): Attributes {
  return { "gen_ai.tool.call.result": toJson(result) };
}

/** Gathers a model's chunks into one message. */
export class Reply {
  readonly #parts: Part[] = [];

  add(chunk: ModelChunk): void {
    if (chunk.type === "usage") return;
    const last = this.#parts.at(-1);
    if (chunk.type === "tool-call") this.#parts.push(toolCallPart(chunk));
    else if (last?.type === chunk.type) last.content += chunk.text;
    else this.#parts.push({ type: chunk.type, content: chunk.text });
  }

  content(failed: boolean): Attributes {
    const parts = this.#parts;
    const reason = parts.some((part) => part.type === "tool_call") ? "tool_call" : "stop";
    return {
      "gen_ai.output.messages": toJson([{ role: "assistant", parts, finish_reason: failed ? "error" : reason }]),
    };
  }
}

function partsOf({ role, content, toolCalls = [], toolCallId }: Message): Part[] {
  if (role === "tool") return [{ type: "tool_call_response", id: toolCallId, response: content }];
  const text: Part[] = content === "" ? [] : [{ type: "text", content }];
  return [...text, ...toolCalls.map(toolCallPart)];
}

function toolCallPart({ id, name, args }: ToolCall): Part {
  return { type: "tool_call", id, name, arguments: args };
}

/** A tool may take or give what JSON cannot hold, such as a cycle. That costs the attribute, and not the span. */
function toJson(value: unknown): string | undefined {
  try {
    return JSON.stringify(value);
  } catch {
    return undefined;
  }
}
