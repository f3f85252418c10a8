// What `recordContent` adds to a call's span, as JSON in the shapes of the GenAI conventions.
import { unescape as decode } from "node:querystring";
import type { Attributes } from "@opentelemetry/api";
import type { Attachment, Message, ModelChunk, ToolCall } from "pactgraph";
import type { EventOf, FinishReason } from "./conventions.ts";
import { base64Of, FileBudget, isDataUrl, sizeOf, toJson } from "./json.ts";

type Part =
  | { type: "text" | "reasoning"; content: string }
  | { type: "tool_call"; id: string; name: string; arguments: unknown }
  | { type: "tool_call_response"; id: string | undefined; response: string }
  | { type: "uri"; modality: string; mime_type: string; uri: string }
  | { type: "blob"; modality: string; mime_type: string; content: string; omitted_bytes?: number };

export function requestContent({ request, args }: EventOf<"call-start">): Attributes {
  if (request === undefined) return { "gen_ai.tool.call.arguments": toJson(args) };
  const { system, messages } = request;
  const budget = new FileBudget();
  const input = messages.map((message) => ({ role: message.role, parts: partsOf(message, budget) }));
  return {
    "gen_ai.system_instructions": system === undefined ? undefined : toJson([{ type: "text", content: system }]),
    "gen_ai.input.messages": toJson(input, budget),
  };
}

export function resultContent(result: unknown): Attributes {
  return { "gen_ai.tool.call.result": toJson(result) };
}

/** Gathers a model's chunks into one message. */
export class Reply {
  readonly #parts: Part[] = [];

  add(chunk: ModelChunk): void {
    if (chunk.type === "tool-call") this.#parts.push(toolCallPart(chunk));
    if (chunk.type !== "text" && chunk.type !== "reasoning") return;
    const last = this.#parts.at(-1);
    if (last?.type === chunk.type) last.content += chunk.text;
    else this.#parts.push({ type: chunk.type, content: chunk.text });
  }

  content(reason: FinishReason): Attributes {
    return {
      "gen_ai.output.messages": toJson([{ role: "assistant", parts: this.#parts, finish_reason: reason }]),
    };
  }
}

function partsOf({ role, content, attachments = [], toolCalls = [], toolCallId }: Message, budget: FileBudget): Part[] {
  const files = attachments.map((attachment) => filePart(attachment, budget));
  if (role === "tool") return [{ type: "tool_call_response", id: toolCallId, response: content }, ...files];
  const text: Part[] = content === "" ? [] : [{ type: "text", content }];
  return [...text, ...files, ...toolCalls.map(toolCallPart)];
}

function filePart({ mediaType, data }: Attachment, budget: FileBudget): Part {
  const kind = { modality: /^(image|audio|video)\//.exec(mediaType)?.[1] ?? "document", mime_type: mediaType };
  if (typeof data === "string" && !isDataUrl(data)) return { type: "uri", ...kind, uri: data };
  const bytes = typeof data === "string" ? bytesIn(data) : data;
  const size = sizeOf(bytes);
  if (!budget.admits(size)) return { type: "blob", ...kind, content: "", omitted_bytes: size };
  return { type: "blob", ...kind, content: base64Of(bytes) };
}

/** The conventions want a data URL recorded as a blob. */
function bytesIn(dataUrl: string): Uint8Array {
  const comma = dataUrl.indexOf(",");
  const encoding = dataUrl.slice(0, comma).endsWith(";base64") ? "base64" : "utf8";
  return Buffer.from(decode(dataUrl.slice(comma + 1)), encoding);
}

function toolCallPart({ id, name, args }: ToolCall): Part {
  return { type: "tool_call", id, name, arguments: args };
}
