import { isText, type ReplyPart, type TextPart, type ToolPart, type UiChunk } from "./ui.ts";

/** Marks a part that the reply no longer has, since a stream cannot take one back. */
const WITHDRAWN = { pactgraph: { withdrawn: true } };

/**
 * What one client holds of a reply, and the chunks that bring it up to date. Since it compares, and does not relay
 * events, a try that repeats the words of a dead one sends nothing twice.
 */
export class ClientCopy {
  readonly #parts: ReplyPart[];

  constructor(parts: readonly ReplyPart[] = []) {
    this.#parts = [...parts];
  }

  /** Until the reply is `final`, a try may yet catch up with what the client holds. */
  update(parts: readonly ReplyPart[], final: boolean): UiChunk[] {
    const chunks: UiChunk[] = [];
    for (const [index, part] of parts.entries()) {
      const held = this.#parts[index];
      if (held && isText(held) && held.type === part.type && isBehind(part as TextPart, held)) continue;
      const changes = held && held.type !== part.type ? undefined : changesOf(held, part, index);
      chunks.push(...(changes ?? [...this.#withdraw(index), ...(changesOf(undefined, part, index) as UiChunk[])]));
      this.#parts[index] = part;
    }
    return final ? [...chunks, ...this.#withdraw(parts.length)] : chunks;
  }

  #withdraw(from: number): UiChunk[] {
    return this.#parts.splice(from).flatMap((part, offset) => {
      if (!isText(part) || part.state === "done") return [];
      return { type: `${part.type}-end`, id: String(from + offset), providerMetadata: WITHDRAWN };
    });
  }
}

function isBehind(part: TextPart, held: TextPart): boolean {
  return part.state === "streaming" && held.text.startsWith(part.text);
}

function changesOf(held: ReplyPart | undefined, part: ReplyPart, index: number): UiChunk[] | undefined {
  if (isText(part)) return textChanges(held as TextPart | undefined, part, String(index));
  if (part.type !== "step-start") return toolChanges(held as ToolPart | undefined, part);
  return held ? [] : [...(index > 0 ? [{ type: "finish-step" }] : []), { type: "start-step" }];
}

function textChanges(held: TextPart | undefined, { type, text, state }: TextPart, id: string): UiChunk[] | undefined {
  const { text: had = "", state: was = "streaming" } = held ?? {};
  const grown = was === "streaming" && text.startsWith(had);
  // A node may trim what its model said.
  if (!grown && had.trim() !== text.trim()) return undefined;
  return [
    ...(held ? [] : [{ type: `${type}-start`, id }]),
    ...(grown && text.length > had.length ? [{ type: `${type}-delta`, id, delta: text.slice(had.length) }] : []),
    ...(state === "done" && was !== "done" ? [{ type: `${type}-end`, id }] : []),
  ];
}

function approvalOf(part: ToolPart): string | undefined {
  return part.state === "approval-requested" ? part.approval?.id : undefined;
}

function toolChanges(held: ToolPart | undefined, part: ToolPart): UiChunk[] | undefined {
  const { type, toolCallId, input, providerExecuted } = part;
  if (held && held.toolCallId !== toolCallId) return undefined;
  if (held?.state === part.state && approvalOf(held) === approvalOf(part)) return [];
  const call = {
    type: "tool-input-available",
    toolCallId,
    toolName: type.slice("tool-".length),
    input,
    providerExecuted,
  };
  const start = held ? [] : [call];
  switch (part.state) {
    case "input-available":
      return [call];
    case "approval-requested":
      // The question's arguments may differ from the model's, which the client has.
      return [call, { type: "tool-approval-request", toolCallId, approvalId: part.approval.id }];
    case "output-available":
      return [...start, { type: "tool-output-available", toolCallId, output: part.output }];
    case "output-error":
      return [...start, { type: "tool-output-error", toolCallId, errorText: part.errorText }];
    case "output-denied":
      return [...start, { type: "tool-output-denied", toolCallId }];
  }
}
