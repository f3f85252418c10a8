// What a model was sent, and what came back.
import type { Journal, ModelRequest } from "pactgraph";
import { readRequest } from "pactgraph/runs";
import type { LiveReply, MessageView, ModelCall, RequestView } from "../api.ts";
import type { LoggedCall, ModelLog } from "../model-log.ts";
import { conversationOf, messageOf } from "../show/conversation.ts";
import { clip } from "../show/text.ts";
import { showError } from "../show/values.ts";

const MOST_LIVE = 5;

export function requestOf({ system, messages, tools = [], outputSchema }: ModelRequest): RequestView {
  const json = (schema: object): string => clip(JSON.stringify(schema, null, 2));
  return {
    system: system && clip(system),
    offers: tools.map(({ name, description, inputSchema }) => ({ name, description, schema: json(inputSchema) })),
    outputSchema: outputSchema && json(outputSchema),
    conversation: conversationOf(messages),
  };
}

export async function callOf(journal: Journal, runId: string, call: LoggedCall): Promise<ModelCall> {
  const { model, callId, usage, error } = call;
  const request = await readRequest(journal, runId, callId);
  return { model, sent: request && requestOf(request), reply: replyOf(call), usage, error: error && showError(error) };
}

export function liveOf({ open }: ModelLog): LiveReply[] {
  return [...open.values()].slice(0, MOST_LIVE).map((call) => ({ node: call.node, reply: replyOf(call) }));
}

function replyOf({ text, reasoning, toolCalls }: LoggedCall): MessageView {
  const calls = toolCalls.map(({ args = "Its arguments were not stored.", ...call }) => ({ ...call, args }));
  return { ...messageOf({ role: "assistant", content: text, toolCalls: calls }), reasoning: clip(reasoning) };
}
