// Lists of messages, as the page shows them.

import type { Attachment, Message, ToolCall } from "pactgraph";
import { isPlainObject } from "pactgraph/authoring";
import type { Conversation, MessageView } from "../api.ts";
import { clip, textOf } from "./text.ts";

const MOST_MESSAGES = 200;
const ROLES: readonly unknown[] = ["user", "assistant", "tool"];
const FIELDS = [
  "role",
  "content",
  "attachments",
  "providerData",
  "toolCalls",
  "toolCallId",
  "isError",
  "errorCode",
  "id",
  "shown",
];

/** Only what a conversation's view can show counts as one, so that the view hides no field of another kind of list. */
export function isConversation(value: unknown): value is Message[] {
  const areFields = (list: unknown = []): boolean => Array.isArray(list) && list.every(isPlainObject);
  const isMessage = (item: unknown): boolean =>
    isPlainObject(item) &&
    ROLES.includes(item.role) &&
    typeof item.content === "string" &&
    areFields(item.toolCalls) &&
    areFields(item.attachments) &&
    Object.keys(item).every((name) => FIELDS.includes(name));
  return Array.isArray(value) && value.length > 0 && value.every(isMessage);
}

/** The messages from a position on, or the last of them if they are many. */
export function conversationOf(messages: readonly Message[], from = 0): Conversation {
  const earlier = Math.max(from, messages.length - MOST_MESSAGES);
  const tools = new Map(messages.flatMap(({ toolCalls = [] }) => toolCalls.map(({ id, name }) => [id, name] as const)));
  const shown = messages.slice(earlier).map((message) => ({
    ...messageOf(message),
    answers: tools.get(message.toolCallId ?? ""),
  }));
  return { earlier, messages: shown };
}

export function messageOf({ role, content, toolCalls = [], attachments = [], isError }: Message): MessageView {
  return { role, text: clip(content), calls: toolCalls.map(callOf), files: attachments.map(fileOf), isError };
}

function callOf({ id, name, args }: ToolCall): MessageView["calls"][number] {
  return { id: String(id), name: String(name), args: clip(textOf(args)) };
}

function fileOf({ filename, mediaType, data }: Attachment): string {
  const size = typeof data === "string" ? clip(data, 200) : `${data?.length} bytes`;
  return [filename, mediaType, size].filter(Boolean).join(", ");
}
