// What a provider needs back of its own reply: the reply's parts in order, with their signatures and ids.
// Messages store it, so its shape is part of the stored format.
import { createHash } from "node:crypto";
import type { Message } from "pactgraph";
import { mapValues } from "./json-schema.ts";
import type { ContentOf, ProviderOptions } from "./sdk.ts";
import type { Target } from "./target.ts";

type Content = ContentOf<"assistant">;
type CallPart = Extract<Content, { type: "tool-call" }>;

/** A part as it goes back, or the place of a stretch of the message's `content` or of one of its `toolCalls`. */
export type Piece = (Content | { type: "content"; length: number } | { type: "call"; name: string }) & {
  providerOptions?: ProviderOptions;
};

interface ProviderData {
  source: string;
  /** Of the content, to tell whether it was edited. */
  digest: string;
  pieces: Piece[];
}

/** Anthropic and Google take back what any of their models signed. */
function sourceOf({ family, provider, modelId }: Target): string {
  return `${provider} ${family === "anthropic" || family === "google" ? family : modelId}`;
}

function digestOf(content: string): string {
  return createHash("sha256").update(content).digest("base64url").slice(0, 16);
}

/** Nothing, if the message's own fields say it all. */
export function providerDataOf(all: readonly Piece[], content: string, target: Target): ProviderData | undefined {
  // Reasoning that is not signed matters only to servers that want it back beside the calls that it led to.
  const wantsUnsigned = target.family === "other" && all.some(({ type }) => type === "call");
  let pieces = all.filter(({ type, providerOptions }) => type !== "reasoning" || providerOptions || wantsUnsigned);
  if (!pieces.some(({ type }) => type === "reasoning")) pieces = pieces.map(withoutItemId);
  if (pieces.every(({ type, providerOptions }) => (type === "content" || type === "call") && !providerOptions)) {
    return undefined;
  }
  return JSON.parse(JSON.stringify({ source: sourceOf(target), digest: digestOf(content), pieces }));
}

/** OpenAI takes an id in place of the text, but only for as long as it stores the reply. Only reasoning needs that. */
function withoutItemId(piece: Piece): Piece {
  if (piece.type !== "content" && piece.type !== "text" && piece.type !== "call") return piece;
  const { providerOptions = {}, ...bare } = piece;
  const left = Object.entries(mapValues(providerOptions, ({ itemId, ...rest }) => rest)).filter(
    ([, options]) => Object.keys(options).length > 0,
  );
  return left.length > 0 ? { ...bare, providerOptions: Object.fromEntries(left) } : bare;
}

/** An assistant message as its provider sent it. `calls` are its `toolCalls`, in the provider's form. */
export function assistantContent(message: Message, calls: readonly CallPart[], target: Target): Content[] {
  const { content, toolCalls = [] } = message;
  const unplaced = new Map(calls.map((call, index) => [call, toolCalls[index]?.name]));
  const parts: Content[] = [];
  let at = 0;
  for (const piece of piecesOf(message, target)) {
    const options = piece.providerOptions && { providerOptions: piece.providerOptions };
    if (piece.type === "content") {
      parts.push({ type: "text", text: content.slice(at, at + piece.length).toWellFormed(), ...options });
      at += piece.length;
    } else if (piece.type === "call") {
      // By name and order, since an id may have been replaced.
      const [call] = [...unplaced].find(([, name]) => name === piece.name) ?? [];
      if (call && unplaced.delete(call)) parts.push({ ...call, ...options });
    } else {
      parts.push(piece);
    }
  }
  // Blank text is refused, except by OpenAI, which wants each of its items back.
  const isSent = (part: Content): unknown =>
    part.type !== "text" || part.text.trim() || (target.family === "openai" && part.providerOptions);
  return [...parts, ...unplaced.keys()].filter(isSent);
}

function piecesOf({ content, toolCalls = [], providerData }: Message, target: Target): Piece[] {
  const whole: Piece = { type: "content", length: content.length };
  const { source, digest, pieces } = (providerData ?? {}) as Partial<ProviderData>;
  if (source !== sourceOf(target) || !Array.isArray(pieces)) return [whole];
  const lostCalls = toolCalls.length === 0 && pieces.some(({ type }) => type === "call");
  if (digest === digestOf(content) && !lostCalls) return pieces;
  // OpenAI's reasoning is valid only before the very item that followed it, and an item's id stands for the old text.
  if (target.family === "openai") return [whole, ...pieces.filter(({ type }) => type === "call")];
  const kept = pieces.filter(({ type }) => type !== "content");
  const firstCall = kept.findIndex(({ type }) => type === "call");
  return kept.toSpliced(firstCall < 0 ? kept.length : firstCall, 0, whole);
}
