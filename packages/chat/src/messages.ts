// A stored conversation as its user may see it. The stream and the history both come from here, so they agree.
import type { Attachment, Message } from "pactgraph";
import { errorCodeOf, mayHaveId } from "pactgraph/authoring";
import { argumentsToShow, type CallQuestion } from "./approvals.ts";
import { type TurnCall, TurnCalls } from "./calls.ts";
import type { Reply, ReplyPart, TextPart, ToolPart, ToolState, TurnStatus, UiMessage } from "./ui.ts";
import { hasEnded } from "./ui.ts";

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
  /** The path of the node that wrote each message. A thread has none, but there each agent's messages stand together. */
  readonly writers?: ReadonlyMap<Message, string>;
  /** The questions that the user may answer. */
  readonly approvals?: readonly CallQuestion[];
}

interface ReplySection extends Draft {
  /** False while another agent's call is open, since a client can update a call's arguments only in its last step. */
  readonly begins: boolean;
  readonly state: TextPart["state"];
  readonly calls: readonly TurnCall[];
}

/** The turns of a conversation, or of its part from the place where one of them begins. */
export function splitTurns(conversation: readonly Message[], start = 0, most = Infinity): Turn[] {
  const turns: (Turn & { rest: Message[] })[] = [];
  for (let place = start; place < conversation.length; place++) {
    const message = conversation[place] as Message;
    const { id = madeUpId(place) } = message;
    if (!beginsTurn(message, place)) turns.at(-1)?.rest.push(message);
    else if (turns.length === most) break;
    else turns.push({ opening: { ...message, id }, rest: [], status: "completed" });
  }
  return turns;
}

/** Where the last turn with this id begins, or -1. */
export function placeOfTurn(conversation: readonly Message[], id: string): number {
  const named = mayHaveId(conversation, id) ? conversation.findLastIndex((message) => message.id === id) : -1;
  if (named >= 0) return named;
  const place = Number(id.slice(id.indexOf("-") + 1));
  const message = id === madeUpId(place) ? conversation[place] : undefined;
  return message && message.id === undefined && beginsTurn(message, place) ? place : -1;
}

/** Where the last `count` turns before a place begin. */
export function startOfLastTurns(conversation: readonly Message[], count: number, end: number): number {
  let place = end;
  for (let found = 0; found < count && place > 0; ) if (beginsTurn(conversation[--place] as Message, place)) found++;
  return place;
}

function beginsTurn({ id, role }: Message, place: number): boolean {
  return id !== undefined || role === "user" || place === 0;
}

function madeUpId(place: number): string {
  return `message-${place}`;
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
  const { opening, rest, status, draft, writers } = turn;
  const calls = new TurnCalls();
  const steps: ReplySection[] = [];
  for (const message of [opening, ...rest]) {
    const { role, content, shown, toolCalls = [] } = message;
    if (role === "tool") calls.answer(message, writers?.get(message));
    if (role !== "assistant") continue;
    steps.push({
      begins: calls.areAnswered,
      reasoning: turn.reasoning?.get(message) ?? "",
      text: shown === false ? "" : content,
      state: "done",
      calls: toolCalls.map((call) => calls.add(call, writers?.get(message))),
    });
  }
  if (draft)
    steps.push({ ...draft, begins: calls.areAnswered, state: hasEnded(status) ? "done" : "streaming", calls: [] });

  const asked = new Map(
    turn.approvals?.map((question) => [calls.openCall(question.data.toolCallId, question.node), question]),
  );
  const parts = steps.flatMap(({ begins, reasoning, text, state, calls }): ReplyPart[] => {
    const own: ReplyPart[] = [
      ...(reasoning ? [{ type: "reasoning" as const, text: reasoning, state }] : []),
      ...(text ? [{ type: "text" as const, text, state }] : []),
      ...calls.map((call) => partOf(call, asked.get(call), status)),
    ];
    return begins && own.length > 0 ? [{ type: "step-start" }, ...own] : own;
  });
  const id = opening.role === "user" ? `${opening.id}-reply` : opening.id;
  return { id, role: "assistant", metadata: { status }, parts };
}

function partOf(call: TurnCall, question: CallQuestion | undefined, status: TurnStatus): ToolPart {
  const input = question ? argumentsToShow(question, call.args) : call.args;
  // To a client, "the provider" is whoever runs a tool in its place.
  return {
    type: `tool-${call.name}`,
    toolCallId: call.partId,
    input,
    providerExecuted: true,
    ...stateOf(call, question, status),
  };
}

/** A result's content and files are for the model. So is an error's text, which may name hosts or a supervisor's reasons. */
function stateOf({ partId, result }: TurnCall, question: CallQuestion | undefined, status: TurnStatus): ToolState {
  const error = result && errorCodeOf(result);
  if (error === "denied") return { state: "output-denied", approval: { id: partId, approved: false } };
  if (result ? error === "lost" : hasEnded(status)) {
    return { state: "output-error", errorText: "The turn ended before this call had a result." };
  }
  if (error) return { state: "output-error", errorText: "The call failed." };
  // The SDK's part needs an output, and JSON would drop `undefined`.
  if (result) return { state: "output-available", output: result.shown ?? null };
  return question ? { state: "approval-requested", approval: { id: question.id } } : { state: "input-available" };
}

function urlOf({ mediaType, data }: Attachment): string {
  return typeof data === "string" ? data : `data:${mediaType};base64,${Buffer.from(data).toString("base64")}`;
}
