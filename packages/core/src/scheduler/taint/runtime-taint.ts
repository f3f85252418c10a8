// Taint that `seal` could not know of: a file or a tool's result in the input or the thread, or a file that a visit
// comes across. The run repeats `seal`'s analysis with it, to find the effects that it reaches.
import type { Message } from "../../capability/model.ts";
import { allVisits, derived, type GraphPlan, topicsOf, type VisitPlan } from "../../graph/plan.ts";
import { type RuntimeTaint, TaintAnalysis } from "../../graph/untrusted/analysis.ts";
import { ATTACHMENT, type CapabilitiesOf, declared, historySource } from "../../graph/untrusted/facts.ts";
import { isFile, isMessage, lookThrough } from "../../state/conversation.ts";
import { asReader, joinSources, type Sources, sourcesFrom, untrustedIn } from "../../state/sources.ts";
import type { RunState } from "../run-state.ts";
import { arriving, labelsFor } from "./labels.ts";

export const NO_RUNTIME_TAINT: RuntimeTaint = { atStart: new Map(), atNodes: new Map() };

/** The maps are never changed in place, since snapshots share them. */
export function noteRuntimeTaint(run: RunState, where: keyof RuntimeTaint, name: string, sources: Sources): void {
  const known = run.runtimeTaint ?? NO_RUNTIME_TAINT;
  const all = joinSources(known[where].get(name), sources);
  if (all === known[where].get(name)) return;
  const more = (known[where].size > 0 ? new Map(known[where]) : new Map<string, Sources>()).set(name, all);
  run.runtimeTaint =
    where === "atStart" ? { atStart: more, atNodes: known.atNodes } : { atStart: known.atStart, atNodes: more };
}

/** For a plan that tracks no taint by key. It notes only that this node's model has read these sources. */
export function noteUntracked(run: RunState, path: string, took: readonly string[]): void {
  noteRuntimeTaint(run, "atNodes", path, sourcesFrom([...took, asReader(path)]));
}

export function allRuntimeTaint({ runtimeTaint }: Pick<RunState, "runtimeTaint">): Sources {
  return (
    runtimeTaint && [...runtimeTaint.atNodes.values()].reduce((all, sources) => joinSources(all, sources), undefined)
  );
}

/** For a key of the root graph, before any node has run. */
export function taintAtStart(run: RunState, key: string, sources: Sources): void {
  const { scope } = run.root;
  if (sources === undefined || scope.sources === undefined) return;
  scope.sources.set(key, joinSources(scope.sourcesOf(key), sources));
  noteRuntimeTaint(run, "atStart", key, sources);
}

/**
 * The taint that can be seen in a value itself: files, and results of untrusted tools, which get the source `results`.
 */
export function evidentIn(plan: GraphPlan, value: unknown, results: string, capabilitiesOf = declared): Sources {
  const found = new Set<string>();
  const trustedCalls = new Set<string | undefined>();
  lookThrough(value, (part) => {
    if (isFile(part)) found.add(ATTACHMENT);
    if (!isMessage(part)) return true;
    const { role, toolCalls, toolCallId } = part as Message;
    for (const call of Array.isArray(toolCalls) ? toolCalls : []) {
      trustedCalls[trustByName(plan)(capabilitiesOf).get(`tool:${call?.name}`) ? "add" : "delete"](call?.id);
    }
    if (role === "tool" && !trustedCalls.has(toolCallId)) found.add(results);
    // A result's files are as trusted as the result.
    return role !== "tool";
  });
  return arriving(plan, [...found]);
}

export function evidentInInput({ root, choices }: RunState, key: string, value: unknown): Sources {
  if (typeof value !== "object") return undefined;
  return evidentIn(root.node, value, historySource(key), labelsFor(choices).capabilitiesOf);
}

/** An agent names the node of a call after its tool. A name is trusted only if no other tool could have had it. */
const trustByName = derived((plan: GraphPlan) =>
  derived((capabilitiesOf: CapabilitiesOf) => {
    const trust = new Map<string, boolean>();
    for (const node of allVisits(plan)) {
      for (const { source, trusted, isModel } of capabilitiesOf(node)) {
        const name = node.flow?.agentCall ? node.name : source;
        if (!isModel) trust.set(name, trusted && trust.get(name) !== false);
      }
    }
    return trust;
  }),
);

/** A run's one analysis, which takes up its runtime taint as that grows. */
const analysisOf = derived((_: RunState) =>
  derived((choices: RunState["choices"]) =>
    derived((plan: GraphPlan) => new TaintAnalysis(plan, labelsFor(choices).capabilitiesOf, NO_RUNTIME_TAINT)),
  ),
);

/** The sources for which `seal` would have refused this effect, had it known what the run has met. */
export function wouldBeRefused(run: RunState, node: VisitPlan): Sources {
  if (run.runtimeTaint === undefined || node.flow?.agentCall) return undefined;
  const analysis = analysisOf(run)(run.choices)(run.root.node);
  analysis.add(run.runtimeTaint);
  const { keys = [], route, results } = analysis.exposureOf(node.path) ?? {};
  const vertices = [...keys.map(([, vertex]) => vertex), route, results];
  return sourcesFrom(vertices.flatMap((vertex) => vertex?.untrusted?.name ?? []));
}

/**
 * Untrusted content can steer which node takes which message, and so taint a thread's key. Only the analysis sees that,
 * and the next turn cannot repeat it for this graph, so it is stored with the key.
 */
export function byOrderOfMessages(run: RunState, key: string): Sources {
  const plan = run.root.node;
  if (topicsOf(plan).length === 0) return undefined;
  const analysis = analysisOf(run)(run.choices)(plan);
  analysis.add(run.runtimeTaint ?? NO_RUNTIME_TAINT);
  const steered = topicsOf(plan).flatMap((topic) =>
    analysis.net.mailbox(topic).untrusted ? analysis.net.mailbox(topic) : [],
  );
  if (steered.length === 0) return undefined;
  const found = analysis.net.allSources();
  const left = untrustedIn(found(analysis.leaves.get(key))) ?? [];
  return sourcesFrom(left.filter((name) => steered.some((mailbox) => found(mailbox)?.includes(name))));
}
