import type { JsonSchema } from "../state/schema.ts";

/** A model's request to call a tool. `args` is unchecked. */
export interface ToolCall {
  id: string;
  name: string;
  args: unknown;
}

/** One turn of a conversation. */
export interface Message {
  role: "user" | "assistant" | "tool";
  content: string;
  /** On an assistant message: the calls it asked for. */
  toolCalls?: readonly ToolCall[];
  /** On a tool message: the call that it answers. */
  toolCallId?: string;
  /** On a tool message: the content is an error. */
  isError?: boolean;
}

/** A tool as a model is told of it. */
export interface ToolOffer {
  name: string;
  description?: string;
  inputSchema: JsonSchema;
}

/** What a model is asked. */
export interface ModelRequest {
  system?: string;
  messages: readonly Message[];
  tools?: readonly ToolOffer[];
  /** The reply must be JSON of this shape. An empty schema allows any JSON. */
  outputSchema?: JsonSchema;
}

/** Tokens spent. */
export interface Usage {
  inputTokens: number;
  outputTokens: number;
}

/** A piece of a model's reply. Reasoning is never part of the text. */
export type ModelChunk =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  | ({ type: "tool-call" } & ToolCall)
  | ({ type: "usage" } & Usage);

/** A model as `use` hands it to a node. */
export type Model = (request: ModelRequest) => AsyncIterable<ModelChunk>;

export const NO_USAGE: Usage = Object.freeze({ inputTokens: 0, outputTokens: 0 });

export function addUsage(a: Usage, b: Usage): Usage {
  return { inputTokens: a.inputTokens + b.inputTokens, outputTokens: a.outputTokens + b.outputTokens };
}
