// What the check knows of a node by itself: what it brings in, whether a model reads in it, and whether it is an effect.
import { asUnread } from "../../state/sources.ts";
import type { CapabilityFacts, Choice, FlowPlan, NodePlan, VisitPlan } from "../plan.ts";
import { derived, needsIntent } from "../plan.ts";

/** The source of a file that no tool has returned. */
export const ATTACHMENT = "attachment";

export type CapabilitiesOf = (node: VisitPlan) => readonly CapabilityFacts[];

/** The lists of a plan can be long, and are searched often. */
const setOf = derived((names: readonly string[]) => new Set(names));

export function isAmong(names: readonly string[] | undefined, name: string): boolean {
  return names !== undefined && setOf(names).has(name);
}

export function flowOf(node: NodePlan): FlowPlan {
  return node.flow as FlowPlan;
}

export function isStrict(node: NodePlan): boolean {
  return node.flow !== undefined && node.flow.setting !== "default";
}

/** All that sets the two settings apart: whether content is untrusted as it comes in, or only once a model has read it. */
export function onArrival(node: NodePlan, source: string): string {
  return isStrict(node) ? source : asUnread(source);
}

export const declared: CapabilitiesOf = (node) => node.flow?.tools ?? [];

/** What preflight has learned of the tools and models. */
export function chosen(choices: readonly Choice[]): CapabilitiesOf {
  const byNode = new Map<string, CapabilityFacts[]>();
  for (const { node, selector, selected: source, trusted = false, acts = false, inert } of choices) {
    const known = byNode.get(node) ?? [];
    byNode.set(node, known);
    if (source === null) continue;
    if (selector.startsWith('["tool"')) known.push({ source, trusted, acts, ...(inert && { inert }) });
    else known.push({ source, trusted: true, acts, isModel: true });
  }
  // A run that no worker has taken up yet has no choices.
  return (node) => byNode.get(node.path) ?? declared(node);
}

export function hasModel(node: NodePlan): boolean {
  return node.type === "visit" && node.origin === "llm";
}

/** An agent's call is as much an effect as its tool turns out to be. Any other node is held to its contract as well. */
export function isEffect(node: VisitPlan, capabilitiesOf: CapabilitiesOf): boolean {
  if (capabilitiesOf(node).some(({ acts }) => acts)) return true;
  const { sideEffectClass } = node.contract;
  return (sideEffectClass === "local" || sideEffectClass === "external" || needsIntent(node)) && !node.flow?.agentCall;
}

/** Whether a question that leaves by this outcome clears the node after it. */
export function clearsBy(node: NodePlan, outcome: string): boolean {
  return flowOf(node).clears?.some(([name]) => name === outcome) ?? false;
}

export function bringsText({ trusted, inert }: CapabilityFacts): boolean {
  return !trusted && !inert;
}

export function inputSource(key: string): string {
  return `input:${key}`;
}

/** For the results of tools in a conversation that a run was given. */
export function historySource(key: string): string {
  return `history:${key}`;
}

/** For a value that an earlier turn has left with no record of its sources. */
export function threadSource(key: string): string {
  return `thread:${key}`;
}

export function descriptionSource(tool: string): string {
  return `description:${tool}`;
}

export function topicSource({ topic, flow }: VisitPlan): string[] {
  return topic === undefined || flow?.trustedPayload ? [] : [`topic:${topic}`];
}

/** The sources that a node itself brings in, without those of its parts. */
export function ownSources(node: NodePlan, capabilitiesOf: CapabilitiesOf): string[] {
  if (node.type !== "visit") return (node.flow?.untrusted ?? []).map(inputSource);
  return [...capabilitiesOf(node).flatMap((tool) => (bringsText(tool) ? tool.source : [])), ...topicSource(node)];
}

/** A tool whose results can hold no text may still fail with some. */
export function errorSources(node: NodePlan, capabilitiesOf: CapabilitiesOf): string[] {
  const tools = node.type === "visit" ? capabilitiesOf(node) : [];
  return tools.flatMap(({ source, trusted, inert }) => (inert && !trusted ? source : []));
}

/** Whether an effect lies in the node's own code, where no visit can guard it. */
export function actsByItself(node: VisitPlan, all: readonly Pick<CapabilityFacts, "acts" | "bySelector">[]): boolean {
  // A tool node is an effect by default for as long as its tool is unknown.
  const isOnlyPresumed = node.kind === "tool" && declared(node).some(({ bySelector }) => bySelector);
  return !isOnlyPresumed && !all.some(({ acts, bySelector }) => acts || bySelector) && isEffect(node, () => []);
}

/**
 * Those of an effect's own sources whose content it may have in hand when it acts. A lone tool with effects is taken to
 * be what the node's contract describes, and its result comes too late to shape that call. The visit guards a second one.
 */
export function sourcesBeforeActing(node: VisitPlan, capabilitiesOf: CapabilitiesOf): string[] {
  const all = capabilitiesOf(node);
  // Its code may catch an error, which can hold text where a result cannot.
  if (actsByItself(node, all)) return [...ownSources(node, capabilitiesOf), ...errorSources(node, capabilitiesOf)];
  const acting = all.filter(({ acts }) => acts);
  const comesFirst = (tool: CapabilityFacts): boolean =>
    hasModel(node) || acting.some((other) => other.source !== tool.source);
  return [...all.flatMap((tool) => (bringsText(tool) && comesFirst(tool) ? tool.source : [])), ...topicSource(node)];
}
