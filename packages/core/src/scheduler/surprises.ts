// What a run meets that `seal` could not know of: what its input or its thread holds, and what a visit comes across.
import type { Message } from "../capability/model.ts";
import { allVisits, derived, type GraphPlan, topicsOf, type VisitPlan } from "../graph/plan.ts";
import { ATTACHMENT, type CapabilitiesOf, declared, historySource } from "../graph/untrusted/facts.ts";
import { type Surprises, Trace } from "../graph/untrusted/trace.ts";
import { isFile, isMessage, lookThrough } from "../state/conversation.ts";
import { asReader, joinSources, type Sources, sourcesFrom, untrustedIn } from "../state/sources.ts";
import { arriving, labelsFor } from "./labels.ts";
import type { RunState } from "./run-state.ts";

export const NO_SURPRISES: Surprises = { atStart: new Map(), atNodes: new Map() };

/** The maps are never changed in place, since snapshots share them. */
export function noteSurprise(run: RunState, where: keyof Surprises, name: string, sources: Sources): void {
  const known = run.surprises ?? NO_SURPRISES;
  const all = joinSources(known[where].get(name), sources);
  if (all === known[where].get(name)) return;
  const more = (known[where].size > 0 ? new Map(known[where]) : new Map<string, Sources>()).set(name, all);
  run.surprises =
    where === "atStart" ? { atStart: more, atNodes: known.atNodes } : { atStart: known.atStart, atNodes: more };
}

/** In a plan that follows no sources: a node's model has read these. Such a run keeps only one list for all its values. */
export function noteUnfollowed(run: RunState, path: string, took: readonly string[]): void {
  noteSurprise(run, "atNodes", path, sourcesFrom([...took, asReader(path)]));
}

export function allMet({ surprises }: Pick<RunState, "surprises">): Sources {
  return surprises && [...surprises.atNodes.values()].reduce((all, sources) => joinSources(all, sources), undefined);
}

/** For a key of the root graph, before any node has run. */
export function bringAlong(run: RunState, key: string, sources: Sources): void {
  const { scope } = run.root;
  if (sources === undefined || scope.sources === undefined) return;
  scope.sources.set(key, joinSources(scope.sourcesOf(key), sources));
  noteSurprise(run, "atStart", key, sources);
}

/** What a value shows of outside content by itself: files, and what tools have said. `results` is the source for that. */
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

/** A run's one trace, which takes up each surprise as it comes. */
const traceOf = derived((_: RunState) =>
  derived((choices: RunState["choices"]) =>
    derived((plan: GraphPlan) => new Trace(plan, labelsFor(choices).capabilitiesOf, NO_SURPRISES)),
  ),
);

/** The sources for which `seal` would have refused this effect, had it known what the run has met. */
export function wouldBeRefused(run: RunState, node: VisitPlan): Sources {
  if (run.surprises === undefined || node.flow?.agentCall) return undefined;
  const trace = traceOf(run)(run.choices)(run.root.node);
  trace.add(run.surprises);
  const { keys = [], route, results } = trace.exposureOf(node.path) ?? {};
  const vertices = [...keys.map(([, vertex]) => vertex), route, results];
  return sourcesFrom(vertices.flatMap((vertex) => vertex?.untrusted?.name ?? []));
}

/**
 * The sources that may have decided which message ended up in a thread's key. Only a trace follows those, and that of
 * the next turn knows nothing of this graph.
 */
export function byOrderOfMessages(run: RunState, key: string): Sources {
  const plan = run.root.node;
  if (topicsOf(plan).length === 0) return undefined;
  const trace = traceOf(run)(run.choices)(plan);
  trace.add(run.surprises ?? NO_SURPRISES);
  const steered = topicsOf(plan).flatMap((topic) =>
    trace.net.mailbox(topic).untrusted ? trace.net.mailbox(topic) : [],
  );
  if (steered.length === 0) return undefined;
  const found = trace.net.allSources();
  const left = untrustedIn(found(trace.leaves.get(key))) ?? [];
  return sourcesFrom(left.filter((name) => steered.some((mailbox) => found(mailbox)?.includes(name))));
}
