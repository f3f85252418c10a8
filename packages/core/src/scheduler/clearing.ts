// The rule itself, as a run holds it: what a person who clears an effect is shown, and what may not start unseen.
import { PactError } from "../errors.ts";
import { type NodePlan, positions } from "../graph/plan.ts";
import { exposureAt, flowOf, isEffect, isExposed, withoutWaived } from "../graph/untrusted/rules.ts";
import { type Fields, toFields } from "../state/containers.ts";
import { lend } from "../state/loan.ts";
import { visibleValue } from "../state/visible.ts";
import { list, quote } from "../wording.ts";
import type { GraphFrame, VisitFrame } from "./frame.ts";
import type { Scheduler } from "./scheduler.ts";
import { labelsFor, siteOf } from "./sources.ts";

/** An effect that an answer may clear. */
export interface Cleared {
  /** The outcome of the question that leads to it. */
  outcome: string;
  node: string;
  /** What it will read. If the question's own node may write one of these keys, also what that node reads. */
  values: Readonly<Fields>;
  /** For each key that has any. */
  sources: Readonly<Record<string, readonly string[]>>;
  /** The sources of the choices that have led to it. */
  route: readonly string[];
}

/**
 * `seal` has refused every graph in which this could happen, but for an agent's calls. Those are held here, and so
 * is what a thread or a migration has brought along from another graph.
 */
export function refuseUntrusted({ choices }: Scheduler, frame: VisitFrame): PactError | undefined {
  const { node, parent, path } = frame;
  if (!isEffect(node, labelsFor(choices).toolsOf)) return undefined;
  if (parent?.type === "graph" && parent.clearsCurrent && !frame.undoes) return undefined;
  const exposure = withoutWaived(node, exposureAt(siteOf(frame)));
  if (!isExposed(exposure)) return undefined;
  const { keys, route } = exposure;
  const reasons = keys.map(([key, sources]) => `${quote(key)} has content from ${list(sources)}`);
  if (route) reasons.push(`its route was chosen by ${list(route)}`);
  const remedy = "Have a person clear that node in later runs. This one goes on only if it is migrated to a waiver.";
  const message = `node ${quote(path)} is an effect, and was not started: ${reasons.join(", and ")}. ${remedy}`;
  return new PactError("untrusted_flow", message, { node: path });
}

export function clearedBy(frame: VisitFrame): Cleared[] {
  const { view, path, node: question, parent } = frame;
  return effectsOf(frame).map(({ outcome, effect }) => {
    const keys = keysToShow(question, effect);
    const entries = keys.flatMap((key) => (view.get(key) ? [[key, lend(view.get(key)?.value)] as const] : []));
    const sources = keys.flatMap((key) =>
      view.sourcesOf(key) ? [[key, [...(view.sourcesOf(key) ?? [])]] as const] : [],
    );
    return {
      outcome,
      node: path.slice(0, path.length - question.name.length) + effect.name,
      values: toFields(new Map(entries)),
      sources: toFields(new Map(sources)),
      route: [...(parent?.route ?? [])],
    };
  });
}

/** What the runtime adds to the prompt. Each value is JSON on a line of its own, so that none can pose as another. */
export function describeCleared(frame: VisitFrame): string {
  const { view, node: question } = frame;
  const route = frame.parent?.route;
  const from = (sources: readonly string[]): string => [...new Set(sources)].sort().map(visibleValue).join(", ");
  const effects = [...new Set(effectsOf(frame).map(({ effect }) => effect))];
  // An agent's own prompt shows the call, which is all that its node reads.
  if (effects.every((effect) => flowOf(effect).agentCall)) {
    const sources = [...(flowOf(question).shows ?? []).flatMap((key) => view.sourcesOf(key) ?? []), ...(route ?? [])];
    return sources.length > 0 ? `\n\nUntrusted content from ${from(sources)} may have shaped this call.` : "";
  }
  const lines = effects.flatMap((effect) => {
    const values = keysToShow(question, effect).map((key) => {
      const [entry, sources] = [view.get(key), view.sourcesOf(key)];
      const notes = [
        sources && `untrusted, from ${from(sources)}`,
        writes(question, key) && "your answer may change it",
      ];
      const note = notes.filter(Boolean).join("; ");
      return `  ${visibleValue(key)}${note && ` (${note})`}: ${entry ? visibleValue(entry.value) : "no value"}`;
    });
    return [
      "",
      `${visibleValue(effect.name)} will run with ${values.length > 0 ? "these values:" : "no values."}`,
      ...values,
    ];
  });
  if (route) lines.push(`Untrusted content from ${from(route)} has led here.`);
  return `\n${lines.join("\n")}`;
}

function effectsOf({ node, parent }: VisitFrame): { outcome: string; effect: NodePlan }[] {
  const { nodes } = (parent as GraphFrame).node;
  return (flowOf(node).clears ?? []).map(([outcome, name]) => ({
    outcome,
    effect: nodes[positions(nodes).get(name) as number] as NodePlan,
  }));
}

/** What the question's node writes is not known yet, so the person sees all that it could be made of. */
function keysToShow(question: NodePlan, { reads }: NodePlan): string[] {
  const uses = reads.some(({ key }) => writes(question, key)) ? [...reads, ...question.reads] : reads;
  return [...new Set(uses.map(({ key }) => key))];
}

function writes(node: NodePlan, key: string): boolean {
  return node.writes.some((use) => use.key === key);
}
