// Estimates the taint of a thread's values where earlier turns did not track it, as in format 2.
import { anyItem, type GraphPlan, type NodePlan, nodesByPath } from "../../graph/plan.ts";
import { TaintAnalysis } from "../../graph/untrusted/analysis.ts";
import { ATTACHMENT, type CapabilitiesOf, hasModel, isStrict, threadSource } from "../../graph/untrusted/facts.ts";
import { isConversation } from "../../state/conversation.ts";
import type { Entry } from "../../state/envelope.ts";
import { asUnread, MAY_POSE_AS_USER, type Sources, sourceIn, sourcesFrom } from "../../state/sources.ts";
import { evidentIn } from "./runtime-taint.ts";

/**
 * Gives the sources of each value. The strict setting treats every value as untrusted. That would block most ongoing
 * chats, so the default counts only what this graph could have written there, and what the value itself shows.
 */
export function sourcesOfUntracked(
  plan: GraphPlan,
  capabilitiesOf: CapabilitiesOf,
  entries: ReadonlyMap<string, Entry>,
): (key: string) => Sources {
  const evident = (key: string): Sources => evidentIn(plan, entries.get(key)?.value, threadSource(key), capabilitiesOf);
  let analysis: TaintAnalysis | undefined;
  const analyseOwnTurns = (): TaintAnalysis => {
    // A conversation keeps every result. If it shows no untrusted one, its agent's tools have brought in nothing.
    const harmless = [...entries].filter(([key, { value }]) => isConversation(value) && !evident(key));
    const idle = new Set(harmless.flatMap(([key]) => callsInto(plan, key)));
    return new TaintAnalysis(plan, (node) => (idle.has(node) ? [] : capabilitiesOf(node)));
  };
  return (key) => {
    const [entry, source] = [entries.get(key), threadSource(key)];
    if (entry === undefined) return undefined;
    if (isStrict(plan)) return asPosing([source]);
    const { value, origin, writer } = entry;
    const isOwn = writer === undefined || nodesByPath(plan).has(anyItem(writer));
    if (isOwn) analysis ??= analyseOwnTurns();
    const { untrusted, unread } = isOwn
      ? (analysis?.leaves.get(key) ?? {})
      : { untrusted: origin === "llm" || isConversation(value), unread: origin !== "user" };
    return asPosing([
      ...(untrusted ? [source] : unread ? [asUnread(source)] : []),
      ...(evident(key) ?? []).map(sourceIn),
    ]);
  };
}

/** The source of the files in a conversation, which not even the strict setting followed in format 2. */
export function filesIn(plan: GraphPlan, value: unknown): string[] {
  return evidentIn(plan, value, "")?.some((name) => sourceIn(name) === ATTACHMENT) ? [ATTACHMENT] : [];
}

/** Nobody knows who wrote such content, so it may stand in a conversation as the user's own words. */
export function asPosing(names: readonly string[]): Sources {
  return sourcesFrom(names.length > 0 ? [...names, MAY_POSE_AS_USER] : []);
}

/** The nodes that call tools for the agents whose conversation is this key of the root graph. */
function callsInto(node: NodePlan, key: string, isInAgent = false): NodePlan[] {
  if (node.type === "visit") return isInAgent && node.flow?.agentCall ? [node] : [];
  const writers = node.nodes.filter(({ writes }) => writes.some((use) => use.key === key));
  const thinks = writers.some((part) => hasModel(part) && part.flow?.inAgent && part.reads[0]?.key === key);
  const isAgent = isInAgent || thinks;
  return (isAgent ? node.nodes : writers).flatMap((part) => callsInto(part, key, isAgent));
}
