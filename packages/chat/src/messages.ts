// A stored conversation as its user may see it. The stream and the history both come from here, so they agree.
import type { Attachment, Message, ToolCall } from "pactgraph";
import { hasEnded, type Reply, type ReplyPart, type ToolState, type TurnStatus, type UiMessage } from "./ui.ts";

// How an agent words these for its model.
const DENIAL = "A person denied this call.";
const NOTE_OF_EDITS = /^\[A person changed these arguments before approving: [^\n]*\n/;

/** A turn begins with a user's message, or with one that has an id. */
export type Opening = Message & { readonly id: string };

/** What a model has said so far in a reply that is not yet a message. */
export interface Draft {
  reasoning: string;
  text: string;
}

export interface Turn {
  readonly opening: Opening;
  /** False where the id was made up here, so that the thread's copy of the turn has another. */
  readonly isNamed?: boolean;
  /** The messages after the opening. */
  readonly rest: readonly Message[];
  readonly status: TurnStatus;
  readonly draft?: Draft | undefined;
  readonly reasoning?: ReadonlyMap<Message, string>;
  /** The questions that the user may answer, by the id of their tool call. */
  readonly approvals?: ReadonlyMap<string, string>;
}

export function splitTurns(conversation: readonly Message[]): Turn[] {
  const turns: (Turn & { rest: Message[] })[] = [];
  for (const [place, message] of conversation.entries()) {
    const { id = `message-${place}`, role } = message;
    const current = message.id === undefined && role !== "user" ? turns.at(-1) : undefined;
    if (current) current.rest.push(message);
    else turns.push({ opening: { ...message, id }, rest: [], status: "completed" });
  }
  return turns;
}

export function messagesOf(turn: Turn): UiMessage[] {
  const { id, role, content, attachments = [] } = turn.opening;
  if (role !== "user") return [replyOf(turn)];
  const files = attachments.map((file) => ({
    type: "file" as const,
    mediaType: file.mediaType,
    url: urlOf(file),
    ...(file.filename !== undefined && { filename: file.filename }),
  }));
  return [{ id, role, parts: content === "" ? files : [...files, { type: "text", text: content }] }, replyOf(turn)];
}

/** All that the assistant says and does in a turn is one message, with a step for each reply of a model. */
export function replyOf(turn: Turn): Reply {
  const { opening, rest, status, draft } = turn;
  const results = new Map(rest.map((message) => [message.toolCallId, message]));
  const parts: ReplyPart[] = [];

  function addStep({ reasoning, text }: Draft, state: "streaming" | "done", calls: readonly ToolCall[] = []): void {
    if (reasoning || text || calls.length > 0) parts.push({ type: "step-start" });
    if (reasoning) parts.push({ type: "reasoning", text: reasoning, state });
    if (text) parts.push({ type: "text", text, state });
    for (const { id, name, args } of calls) {
      const progress = stateOf(id, results.get(id), turn);
      // To a client, "the provider" is whoever runs a tool in its place.
      parts.push({ type: `tool-${name}`, toolCallId: id, input: args, providerExecuted: true, ...progress });
    }
  }

  for (const message of [opening, ...rest]) {
    const { role, content: text, toolCalls } = message;
    if (role === "assistant") addStep({ reasoning: turn.reasoning?.get(message) ?? "", text }, "done", toolCalls);
  }
  if (draft) addStep(draft, hasEnded(status) ? "done" : "streaming");
  const id = opening.role === "user" ? `${opening.id}-reply` : opening.id;
  return { id, role: "assistant", metadata: { status }, parts };
}

/** An error's text is for the model. It may name hosts, queries or a supervisor's reasons, so it stays here. */
function stateOf(toolCallId: string, result: Message | undefined, { status, approvals }: Turn): ToolState {
  if (result?.isError && result.content.startsWith(DENIAL)) {
    return { state: "output-denied", approval: { id: toolCallId, approved: false } };
  }
  if (result?.isError) return { state: "output-error", errorText: "The call failed." };
  if (result) return { state: "output-available", output: outputOf(result.content.replace(NOTE_OF_EDITS, "")) };
  if (hasEnded(status)) return { state: "output-error", errorText: "The turn ended before this call had a result." };
  const id = approvals?.get(toolCallId);
  return id === undefined ? { state: "input-available" } : { state: "approval-requested", approval: { id } };
}

/** A result is stored as the model read it, so an object has become JSON. */
function outputOf(content: string): unknown {
  try {
    return /^[[{]/.test(content) ? JSON.parse(content) : content;
  } catch {
    return content;
  }
}

function urlOf({ mediaType, data }: Attachment): string {
  return typeof data === "string" ? data : `data:${mediaType};base64,${Buffer.from(data).toString("base64")}`;
}
