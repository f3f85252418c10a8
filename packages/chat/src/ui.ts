// The part of the AI SDK's UI messages and their stream that we speak. Versions 6 and 7 agree on all of it.

/** `waiting` is for a person, a time or a message from outside. */
export type TurnStatus = "queued" | "running" | "waiting" | "completed" | "failed" | "cancelled";

export interface TextPart {
  type: "text" | "reasoning";
  text: string;
  state: "streaming" | "done";
}

export type ToolState =
  | { state: "input-available" }
  | { state: "approval-requested"; approval: { id: string } }
  | { state: "output-available"; output: unknown }
  | { state: "output-error"; errorText: string }
  | { state: "output-denied"; approval: { id: string; approved: false } };

export type ToolPart = {
  type: `tool-${string}`;
  toolCallId: string;
  input: unknown;
  providerExecuted: true;
} & ToolState;

export type ReplyPart = { type: "step-start" } | TextPart | ToolPart;

export type UserPart =
  { type: "text"; text: string } | { type: "file"; mediaType: string; url: string; filename?: string };

export interface Reply {
  id: string;
  role: "assistant";
  metadata: { status: TurnStatus };
  parts: ReplyPart[];
}

export type UiMessage = { id: string; role: "user"; parts: UserPart[] } | Reply;

export type UiChunk = { type: string; [field: string]: unknown };

export function isText(part: ReplyPart): part is TextPart {
  return part.type === "text" || part.type === "reasoning";
}

export function hasEnded(status: TurnStatus): boolean {
  return status === "completed" || status === "failed" || status === "cancelled";
}
