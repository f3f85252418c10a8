// Sorts the parts of a provider's stream into what the caller gets and what the provider needs back.

import type { ModelChunk, ToolCall } from "pactgraph";
import { parseJson } from "pactgraph/authoring";
import { mapValues } from "./json-schema.ts";
import { type Piece, providerDataOf } from "./provider-data.ts";
import type { Prepared } from "./request.ts";
import type { Part, ProviderOptions } from "./sdk.ts";
import { Unwrapper } from "./unwrap.ts";

type Block = Extract<Piece, { type: "content" | "text" | "reasoning" }>;

// A run's limits count only what it is given, so what is held back here needs a bound of its own.
const MOST_PARTS = 100_000;
const MOST_CHARACTERS = 64 * 2 ** 20;

export class Reply {
  readonly #prepared: Prepared;
  readonly #unwrapper: Unwrapper | undefined;
  readonly #pieces: Piece[] = [];
  readonly #blocks = new Map<string, Block>();
  readonly #calls: ToolCall[] = [];
  #content = "";
  #characters = 0;

  constructor(prepared: Prepared) {
    this.#prepared = prepared;
    this.#unwrapper = prepared.isWrapped ? new Unwrapper() : undefined;
  }

  get isTooLarge(): boolean {
    return this.#pieces.length > MOST_PARTS || this.#characters > MOST_CHARACTERS;
  }

  /** Gives what the caller may see of the part at once. */
  take(part: Part): ModelChunk | undefined {
    const metadata = (part as { providerMetadata?: ProviderOptions }).providerMetadata;
    switch (part.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end": {
        const block = this.#blockOf(part, metadata);
        return "delta" in part ? this.#extend(block, part.delta) : undefined;
      }
      case "tool-call": {
        const { toolCallId, toolName, providerExecuted } = part;
        this.#characters += toolCallId.length + toolName.length + part.input.length;
        // Text that is not JSON stays text, which misses the tool's schema like any other bad argument.
        const { value: input = part.input } = parseJson(part.input.trim() || "{}") ?? {};
        if (providerExecuted)
          return this.#add({ type: "tool-call", toolCallId, toolName, input, providerExecuted }, metadata);
        const call = this.#prepared.offers.fromProvider({ id: toolCallId, name: toolName, args: input });
        this.#calls.push(call);
        return this.#add({ type: "call", name: call.name }, metadata && withGoogleSignature(metadata));
      }
      case "tool-result": {
        const { toolCallId, toolName, isError, result } = part;
        if ("preliminary" in part && part.preliminary) return undefined;
        this.#characters += JSON.stringify(result ?? null).length;
        const output = { type: isError ? "error-json" : "json", value: result };
        return this.#add({ type: "tool-result", toolCallId, toolName, output } as Piece, metadata);
      }
      default: {
        // AI SDK 7 has a part for whatever else a provider needs back, such as a compacted history.
        const { type, kind } = part as { type: string; kind?: string };
        const isNeeded = type === "custom" && kind !== "anthropic.message_start";
        return isNeeded ? this.#add({ type, kind } as unknown as Piece, metadata) : undefined;
      }
    }
  }

  /** What is held back until the reply is known to be whole, so that no tool runs on behalf of one that fails. */
  *end(): Iterable<ModelChunk> {
    const text = this.#unwrapper?.rest();
    if (text) yield { type: "text", text };
    for (const call of this.#calls) yield { type: "tool-call", ...call };
    const data = providerDataOf(this.#pieces, this.#content, this.#prepared.target);
    if (data) yield { type: "provider-data", data };
  }

  #add(piece: Piece, metadata: ProviderOptions | undefined): undefined {
    annotate(piece, metadata);
    this.#pieces.push(piece);
  }

  #blockOf({ type, id }: { type: string; id: string }, metadata: ProviderOptions | undefined): Block {
    const isReasoning = type.startsWith("reasoning");
    const key = `${isReasoning} ${id}`;
    let block = this.#blocks.get(key);
    if (block === undefined || type.endsWith("-start")) {
      if (isReasoning) block = { type: "reasoning", text: "" };
      else block = isAside(metadata) ? { type: "text", text: "" } : { type: "content", length: 0 };
      this.#blocks.set(key, block);
      this.#pieces.push(block);
    }
    annotate(block, metadata);
    return block;
  }

  #extend(block: Block, delta: string): ModelChunk | undefined {
    if (block.type !== "content") {
      block.text += delta;
      return delta ? { type: "reasoning", text: delta } : undefined;
    }
    const text = this.#unwrapper?.take(delta) ?? delta;
    block.length += text.length;
    this.#content += text;
    return text ? { type: "text", text } : undefined;
  }
}

/** Text that is no part of the answer: OpenAI's commentary, or Anthropic's summary of the history. */
function isAside(metadata: ProviderOptions = {}): boolean {
  return Object.values(metadata).some(({ phase, type }) => phase === "commentary" || type === "compaction");
}

function annotate(piece: Piece, metadata: ProviderOptions | undefined): void {
  if (!metadata || Object.keys(metadata).length === 0) return;
  const known = piece.providerOptions;
  piece.providerOptions = { ...known, ...mapValues(metadata, (fields, name) => ({ ...known?.[name], ...fields })) };
}

/** The OpenAI-compatible provider reports Gemini's signature under its own name, but looks for it under "google". */
function withGoogleSignature(metadata: ProviderOptions): ProviderOptions {
  const { thoughtSignature } = Object.values(metadata).find((fields) => fields.thoughtSignature) ?? {};
  return thoughtSignature ? { google: { thoughtSignature }, ...metadata } : metadata;
}
