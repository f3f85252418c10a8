// What the frames of an agent say about its calls. The names of an agent's nodes and keys are a stored format, so this
// needs no code of the graph, and works for whoever ends a turn: a worker, a client or the command.
import type { Message } from "../capability/model.ts";
import { changesOutside, hasEffect, indexKeys } from "../graph/plan.ts";
import type { Frame, GraphFrame } from "./frame.ts";
import { hasFailedForCertain } from "./status.ts";

/** The keys in which an agent holds the call that it is making, and then its result. */
export const CALL_KEYS = ["toolCall", "toolResult"] as const;

type ToolError = Pick<Message, "content" | "errorCode">;

const UNKNOWN: ToolError = {
  errorCode: "lost",
  content: "The result of this call is unknown: it may or may not have taken effect. Check before you make it again.",
};
const NOT_MADE: ToolError = { errorCode: "lost", content: "This call was stopped before it had any effect." };
const FAILED: ToolError = { errorCode: "failed", content: "The call failed." };

interface CallInHand {
  readonly id: string;
  readonly tool: string;
  readonly args: unknown;
  readonly edits?: unknown;
  readonly isQuoted?: true;
}

function isAgent({ node }: GraphFrame): boolean {
  return CALL_KEYS.every((key) => indexKeys(node.keys).byName.has(key));
}

export function isToolNode({ node, parent }: Frame): boolean {
  return node.name.startsWith("tool:") && parent?.type === "graph" && isAgent(parent);
}

/** A model that asks for the same call again gives it a new id, which must not make it another call. */
export function callToCompare(frame: Frame, key: string): unknown {
  if (key !== "toolCall" || !isToolNode(frame)) return undefined;
  const { tool, args, edits } = (frame.view.get(key)?.value ?? {}) as CallInHand;
  return [tool, args, edits];
}

/** Whether the agent has found each argument that its model chose in the user's own words. */
export function isQuotedCall({ node, view }: Frame): boolean {
  return node.flow?.agentCall === true && (view.get("toolCall")?.value as CallInHand | undefined)?.isQuoted === true;
}

/** The answer to the call that an agent has begun, or finished, and not yet written to its conversation. */
export function answerInHand(graph: GraphFrame): Message | undefined {
  const { current, scope } = graph;
  if (current?.type !== "visit" || !isAgent(graph)) return undefined;
  const { id, edits } = (scope.get("toolCall")?.value ?? {}) as CallInHand;
  if (isToolNode(current)) {
    const { intent, node } = current;
    if (hasFailedForCertain(current)) return errorTo(id, FAILED);
    return intent || (hasEffect(node) && !changesOutside(node)) ? errorTo(id, UNKNOWN) : undefined;
  }
  if (current.node.name !== "report") return undefined;
  if (current.caught) return errorTo(id, current.caught.definite ? FAILED : UNKNOWN);
  const result = (scope.get("toolResult")?.value ?? "") as string | Pick<Message, "content">;
  const answer = typeof result === "string" ? { content: result } : result;
  const note = edits === undefined ? "" : `[A person changed these arguments before approving: ${asText(edits)}]\n`;
  return { role: "tool", toolCallId: id, ...answer, content: note + answer.content };
}

/** For a call that nothing has answered. Only of an agent is it known that such a call was never begun. */
export function missingAnswer(graph: GraphFrame, toolCallId: string): Message {
  return errorTo(toolCallId, isAgent(graph) ? NOT_MADE : UNKNOWN);
}

function errorTo(toolCallId: string, error: ToolError): Message {
  return { role: "tool", toolCallId, isError: true, ...error };
}

function asText(value: unknown): string {
  return JSON.stringify(value, (_, part) => (typeof part === "bigint" ? String(part) : part));
}
