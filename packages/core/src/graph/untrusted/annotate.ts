// Adds to a plan what the check needs to know. A plan that has no use for the check gets nothing, and pays nothing.
import { isCapability, reachesOutside, type Selector } from "../../capability/capability.ts";
import { isInert } from "../../capability/inert.ts";
import { isPlainObject } from "../../state/containers.ts";
import { toJsonSchema } from "../../state/json-schema.ts";
import type { KeyDefinition } from "../../state/key.ts";
import { keysOf } from "../../state/reference.ts";
import type { JsonSchema } from "../../state/schema.ts";
import type { CodeTable, VisitCode } from "../code.ts";
import type { CapabilityFacts, FlowPlan, GraphPlan, NodePlan, VisitPlan } from "../plan.ts";
import { allVisits, hasEffect, positions, threadKeys } from "../plan.ts";
import { keysInHand } from "./exposure.ts";
import { flowOf, hasModel, isAmong } from "./facts.ts";
import { keysAtStart } from "./rules.ts";
import { VOUCHED } from "./vouch.ts";

type Facts = Omit<FlowPlan, "setting">;
/** By index: the list of each graph that has an `untrusted`. */
type Untrusted = ReadonlyMap<number, readonly string[]>;

/** Says whether the plan is checked. */
export function annotate(root: GraphPlan, code: CodeTable, untrusted: Untrusted): boolean {
  const setting = untrusted.size > 0 ? "strict" : "default";
  const visits = allVisits(root);
  const isStated = visits.some((node) => code.ofVisit(node).spec[VOUCHED]?.agent?.isStated);
  if (setting === "default" && !isStated && !mayMeetOutsiders(root, visits, code)) return false;

  const marksOf = hoistedMarks(root, untrusted);
  const give = (node: NodePlan, ...facts: (Facts | false | undefined)[]): unknown =>
    Object.assign(node, { flow: Object.assign({ setting }, ...facts) });
  const add = (node: NodePlan, handled: boolean, marked: ReadonlySet<string> | undefined, more?: Facts): void => {
    const marks = marked?.size ? node.writes.flatMap(({ key }) => (marked.has(key) ? key : [])) : [];
    const own = node.type === "visit" ? ofVisit(code.ofVisit(node)) : ofComposite(node, untrusted);
    give(node, own, handled && { handled }, marks.length > 0 && { marks }, more);
    if (node.type === "visit") return;
    if (node.type !== "graph") {
      for (const branch of node.nodes) add(branch, handled || node.type === "race", undefined);
      return;
    }
    const isAgent = node.nodes.some((part) => part.type === "visit" && code.ofVisit(part).spec[VOUCHED]?.agent);
    for (const [position, { onError, undo }] of node.links.entries()) {
      const part = node.nodes[position] as NodePlan;
      add(part, handled || onError !== undefined, marksOf.get(node));
      // An agent's parallel calls can only fail it as a whole. Its next turn is judged by the results that did come.
      if (isAgent && part.type === "map") Reflect.deleteProperty(flowOf(part), "handled");
      if (undo) give(undo, ofVisit(code.ofVisit(undo)), { isUndo: true });
    }
    for (const part of node.nodes) if (part.type === "visit") addClearing(code.ofVisit(part), node);
  };
  const markedInputs = keysAtStart(root).filter((key) => marksOf.get(root)?.has(key) || isAmong(untrusted.get(0), key));
  add(root, false, undefined, { ...(markedInputs.length > 0 && { markedInputs }), ...(isStated && { isStated }) });
  return true;
}

/** A thread may hand any graph what a model has made. A model may be given a file, so it need not have a tool beside it. */
function mayMeetOutsiders(root: GraphPlan, visits: readonly VisitPlan[], code: CodeTable): boolean {
  if (threadKeys(root).length > 0) return true;
  const matters = (selector: Selector): boolean => selector.kind === "tool" || factsOf(selector).acts;
  const bringsOrActs = (node: VisitPlan): boolean =>
    node.topic !== undefined ||
    hasEffect(node) ||
    !!code.ofVisit(node).spec.contract?.requiredCapabilities?.some(matters);
  return visits.some(hasModel) && visits.some(bringsOrActs);
}

/** By graph: the keys that it calls untrusted, or that a subgraph does to which it hands them. */
function hoistedMarks(root: GraphPlan, untrusted: Untrusted): Map<GraphPlan, Set<string>> {
  const marksOf = new Map<GraphPlan, Set<string>>();
  const markedReads = (node: NodePlan): string[] => {
    if (node.type === "visit") return [];
    const inner = node.nodes.flatMap(markedReads);
    if (node.type === "map") return inner.map((key) => (key === node.as ? node.over : key));
    if (node.type !== "graph") return inner;
    // A graph's own list is about what it is given, not about what it writes later.
    marksOf.set(node, new Set(inner));
    const all = new Set([...inner, ...(untrusted.get(node.index) ?? [])]);
    return node.reads.flatMap(({ key }) => (all.has(key) ? key : []));
  };
  if (untrusted.size > 0) markedReads(root);
  return marksOf;
}

function ofComposite(node: NodePlan, untrusted: Untrusted): Facts {
  const keys = untrusted.get(node.index);
  const promises = node.type === "graph" ? node.writes.flatMap(({ key, optional }) => (optional ? [] : key)) : [];
  return { ...(keys?.length && { untrusted: keys, markedInputs: [] }), ...(promises.length > 0 && { promises }) };
}

function ofVisit({ plan, spec, keys }: VisitCode): Facts {
  const tools = (spec.contract?.requiredCapabilities ?? []).map(factsOf);
  const part = spec[VOUCHED]?.agent;
  const plain = plan.writes.filter(({ key }) => !keys.get(key)?.reduce);
  const scalars = plain.filter(({ key }) => isScalar(toJsonSchema((keys.get(key) as KeyDefinition).schema)));
  // A wait that expires writes nothing.
  const promises = plan.waitMs === undefined ? keysOf(scalars.filter(({ optional }) => !optional)) : [];
  const edits = part ? [] : keysOf(plain.filter((use) => !scalars.includes(use)));
  return {
    ...(tools.length > 0 && { tools }),
    ...(promises.length > 0 && { promises }),
    ...(edits.length > 0 && { edits }),
    ...(spec.trustedPayload && { trustedPayload: true }),
    ...(spec[VOUCHED]?.ignoresFailure && { ignoresFailure: true }),
    ...(part && { inAgent: part.isAdded ? "added" : part.isStated ? "stated" : "plain" }),
    ...(part?.isCall && { agentCall: true }),
  };
}

function factsOf(selector: Selector): CapabilityFacts {
  const { kind, id, name, tags } = selector;
  const source = id ?? `${kind}:${name ?? `[${tags}]`}`;
  const acts = isCapability(selector) && reachesOutside(selector);
  if (kind === "model") return { source, trusted: true, acts, isModel: true };
  if (!isCapability(selector)) return { source, trusted: false, acts, bySelector: true };
  return { source, trusted: selector.trustedResult === true, acts, ...(isInert(selector) && { inert: true }) };
}

/** It comes last, since a question shows what the facts of another node say. */
function addClearing({ plan, spec }: VisitCode, graph: GraphPlan): void {
  if (!isPlainObject(spec.clears)) return;
  const clears = Object.entries(spec.clears).filter((entry): entry is [string, string] => entry[1] !== undefined);
  const cleared = clears.map(([, name]) => graph.nodes[positions(graph.nodes).get(name) as number] as NodePlan);
  Object.assign(plan.flow as FlowPlan, { clears, shows: [...new Set(cleared.flatMap(keysInHand))] });
}

/** Such a value cannot be edited, so a write leaves nothing of the one before. */
function isScalar(json: JsonSchema | undefined): boolean {
  if (Array.isArray(json?.anyOf)) return json.anyOf.every(isScalar);
  const types = Array.isArray(json?.type) ? json.type : [json?.type];
  return types.every((type) => type !== undefined && type !== "object" && type !== "array");
}
