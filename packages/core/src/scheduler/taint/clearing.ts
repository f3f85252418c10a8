// What a person who clears an effect is shown.
import { type NodePlan, positions } from "../../graph/plan.ts";
import { keysInHand } from "../../graph/untrusted/exposure.ts";
import { flowOf } from "../../graph/untrusted/facts.ts";
import { howToTrust } from "../../graph/untrusted/trusting.ts";
import type { Fields } from "../../state/containers.ts";
import { lend } from "../../state/loan.ts";
import { joinSources, readersIn, type Sources, sourceIn, sourcesFrom, untrustedIn } from "../../state/sources.ts";
import { escapeInvisible, visibleValue } from "../../state/visible.ts";
import type { GraphFrame, VisitFrame } from "../frame.ts";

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

const MOST_ADVICE = 3;

export function clearedBy(frame: VisitFrame): Cleared[] {
  const { view, path, node: question, parent } = frame;
  return effectsOf(frame).map(({ outcome, effect }) => {
    const keys = keysToShow(question, effect);
    const entries = keys.flatMap((key) => (view.get(key) ? [[key, lend(view.get(key)?.value)] as const] : []));
    const sources = keys.flatMap((key) => {
      // An agent's model may have read each key that a call is bound to, and has chosen to use it.
      const all = view.sourcesOf(key);
      const untrusted = untrustedIn(
        flowOf(effect).agentCall && key !== "toolCall" ? sourcesFrom(all?.map(sourceIn) ?? []) : all,
      );
      return untrusted ? [[key, [...untrusted]] as const] : [];
    });
    return {
      outcome,
      node: path.slice(0, path.length - question.name.length) + effect.name,
      values: Object.fromEntries(entries),
      sources: Object.fromEntries(sources),
      route: [...(untrustedIn(parent?.route) ?? [])],
    };
  });
}

/** What the runtime adds to the prompt. */
export function describeCleared(frame: VisitFrame): string {
  const { view, node: question } = frame;
  const route = frame.parent?.route;
  const all = (flowOf(question).shows ?? []).reduce((sum, key) => joinSources(sum, view.sourcesOf(key)), route);
  const effects = [...new Set(effectsOf(frame).map(({ effect }) => effect))];
  // An agent's own prompt shows the call, which is all that its node reads.
  if (effects.every((effect) => flowOf(effect).agentCall)) {
    const waiver = "To let it cause such calls, list the tool with acceptsUntrusted: true.";
    if (untrustedIn(all) === undefined) return "";
    return `\n\nUntrusted content from ${from(all)} may have shaped this call.${adviceOn(all)}\n${waiver}`;
  }
  const lines = effects.flatMap((effect) => {
    const values = valueLines(frame, keysToShow(question, effect), (key) => writes(question, key));
    if (keysInHand(effect).some((key) => writes(question, key))) values.push(...failureLines(frame));
    const heading = `${visibleValue(effect.name)} will run with ${values.length > 0 ? "these values:" : "no values."}`;
    return ["", heading, ...values];
  });
  if (untrustedIn(route)) lines.push(`Untrusted content from ${from(route)} has led here.`);
  // This question is asked whatever is trusted, so there is nothing to advise.
  return `\n${lines.join("\n")}${readersOf(all)}`;
}

/** Each value is JSON on a line of its own, so that none can pose as another. */
export function valueLines(
  { view }: VisitFrame,
  keys: readonly string[],
  mayChange?: (key: string) => boolean,
): string[] {
  return keys.map((key) => {
    const [entry, sources] = [view.get(key), view.sourcesOf(key)];
    const notes = [
      untrustedIn(sources) && `untrusted, from ${from(sources)}`,
      mayChange?.(key) && "your answer may change it",
    ];
    const note = notes.filter(Boolean).join("; ");
    return `  ${visibleValue(key)}${note && ` (${note})`}: ${entry ? visibleValue(entry.value) : "no value"}`;
  });
}

/** A node on an error route has the failure in hand, beside its keys. */
export function failureLines({ caught }: VisitFrame): string[] {
  return caught ? [`  context.failure: ${visibleValue(caught.message)}`] : [];
}

/** Further lines: which models have read the content, and how its sources would come to be trusted. */
export function adviceOn(sources: Sources): string {
  const advice = (untrustedIn(sources) ?? [])
    .slice(0, MOST_ADVICE)
    .map((source) => `\n${escapeInvisible(howToTrust(source))}`);
  return readersOf(sources) + advice.join("");
}

function readersOf(sources: Sources): string {
  const readers = untrustedIn(sources) ? readersIn(sources) : [];
  return readers.length > 0 ? `\nIt was read by ${readers.map(visibleValue).join(", ")}.` : "";
}

function from(sources: Sources): string {
  return (untrustedIn(sources) ?? []).map(visibleValue).join(", ");
}

function effectsOf({ node, parent }: VisitFrame): { outcome: string; effect: NodePlan }[] {
  const { nodes } = (parent as GraphFrame).node;
  return (flowOf(node).clears ?? []).map(([outcome, name]) => ({
    outcome,
    effect: nodes[positions(nodes).get(name) as number] as NodePlan,
  }));
}

/** What the question's node writes is not known yet, so the person sees all that it could be made of. */
function keysToShow(question: NodePlan, effect: NodePlan): readonly string[] {
  const keys = keysInHand(effect);
  return keys.some((key) => writes(question, key)) ? [...new Set([...keys, ...keysInHand(question)])] : keys;
}

function writes(node: NodePlan, key: string): boolean {
  return node.writes.some((use) => use.key === key);
}
