import type { JsonSchema } from "../state/schema.ts";

/** A model's request to call a tool. `args` is unchecked. */
export interface ToolCall {
  id: string;
  name: string;
  args: unknown;
  /** The id that its model gave it, where an agent in a fork has replaced that. The model gets this one back. */
  providerId?: string;
}

/** A file in a conversation, such as a screenshot or a PDF. */
export interface Attachment {
  /** Such as "image/png" or "application/pdf". */
  mediaType: string;
  /** The bytes, or a URL. A URL is passed on to the provider, and Pactgraph never fetches it. */
  data: Uint8Array | string;
  filename?: string;
}

/** One turn of a conversation. */
export interface Message {
  /** Your own name for it, such as a chat client's. No provider is sent it. */
  id?: string;
  role: "user" | "assistant" | "tool";
  content: string;
  attachments?: readonly Attachment[];
  /** On an assistant message: what its provider needs back, such as signed reasoning. Keep it as it came. */
  providerData?: unknown;
  /** On an assistant message: the calls it asked for. */
  toolCalls?: readonly ToolCall[];
  /** On a tool message: the call that it answers. */
  toolCallId?: string;
  /** On a tool message: the content is an error. */
  isError?: boolean;
  /**
   * On an agent's error message, and never sent to a model: the call `failed`, a person `denied` it, its result was
   * `lost` because the turn ended first, or its tool reported an error and is `unsure` whether it had acted.
   */
  errorCode?: "failed" | "denied" | "lost" | "unsure";
  /**
   * For a chat's page, and never sent to a model. On a tool message: what the page is shown of the result.
   * On an assistant message: `false` keeps its text from the page, as for an agent's structured reply.
   */
  shown?: unknown;
}

function withoutOwnFields(message: Message): Message {
  if (message.shown === undefined && message.errorCode === undefined) return message;
  const { shown: _, errorCode: __, ...rest } = message;
  return rest;
}

/** A request as its model gets it. One that is malformed is the model's to refuse. */
export function forModel(request: ModelRequest): ModelRequest {
  if (!Array.isArray(request?.messages) || !request.messages.some(hasOwnFields)) return request;
  return { ...request, messages: withProviderIds(request.messages.map(withoutOwnFields)) };
}

function hasOwnFields(message: Message): boolean {
  if (message?.shown !== undefined || message?.errorCode !== undefined) return true;
  return message?.toolCalls?.some?.((call) => call?.providerId !== undefined) === true;
}

/** A provider may have stored or signed a call under its own id, so it gets that back, unless another call has it. */
function withProviderIds(messages: readonly Message[]): Message[] {
  const taken = new Set(messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id }) => id)));
  const sent = new Map<string | undefined, string>();
  const restored = ({ providerId, ...call }: ToolCall): ToolCall => {
    if (providerId === undefined || taken.has(providerId)) return call;
    taken.add(providerId);
    sent.set(call.id, providerId);
    return { ...call, id: providerId };
  };
  return messages.map((message) => {
    if (message.toolCalls) return { ...message, toolCalls: message.toolCalls.map(restored) };
    const toolCallId = sent.get(message.toolCallId);
    return toolCallId === undefined ? message : { ...message, toolCallId };
  });
}

/** A tool as a model is told of it. */
export interface ToolOffer {
  name: string;
  description?: string;
  inputSchema: JsonSchema;
  /** Asks the provider to hold the model's arguments to the schema. Default false. */
  strict?: boolean;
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
  /** The part of `inputTokens` that was read from the provider's cache. Absent where it is 0, as are the next two. */
  cachedInputTokens?: number;
  /** The part of `inputTokens` that was written to the provider's cache. */
  cacheWriteTokens?: number;
  /** The part of `outputTokens` that was reasoning. */
  reasoningTokens?: number;
  /** Some of these tokens are an estimate, since a model reported none under a budget. */
  estimated?: true;
}

/** A piece of a model's reply. Reasoning is never part of the text. Later releases may add types. */
export type ModelChunk =
  | { type: "text"; text: string }
  | { type: "reasoning"; text: string }
  | ({ type: "tool-call" } & ToolCall)
  /** At most one, after the text and the calls. It is the `providerData` of the message that the reply becomes. */
  | { type: "provider-data"; data: unknown }
  | ({ type: "usage" } & Usage);

/** A model as `use` hands it to a node. */
export type Model = (request: ModelRequest) => AsyncIterable<ModelChunk>;

export const NO_USAGE: Usage = Object.freeze({ inputTokens: 0, outputTokens: 0 });

const USAGE_PARTS = ["cachedInputTokens", "cacheWriteTokens", "reasoningTokens"] as const;

export function addUsage(a: Usage, b: Usage): Usage {
  const sum: Usage = {
    inputTokens: a.inputTokens + tokens(b.inputTokens),
    outputTokens: a.outputTokens + tokens(b.outputTokens),
  };
  for (const part of USAGE_PARTS) {
    const count = tokens(a[part]) + tokens(b[part]);
    if (count > 0) sum[part] = count;
  }
  if (a.estimated || b.estimated) sum.estimated = true;
  return sum;
}

/** One count that is missing or not a number must not switch the budget off. */
function tokens(count = 0): number {
  return Number.isFinite(count) && count > 0 ? count : 0;
}
