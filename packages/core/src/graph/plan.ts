// A sealed graph as plain data. It holds no code, so it can be stored, drawn, and run where the code is not.
import type { NodeContract, NodeKind } from "../contract/contract.ts";
import type { Entry } from "../state/envelope.ts";
import type { MemoryClass, Origin } from "../state/key.ts";
import type { KeyUse } from "../state/reference.ts";
import type { JsonSchema } from "../state/schema.ts";

/** A key of a graph's state. */
export interface KeyPlan {
  readonly name: string;
  readonly memoryClass: MemoryClass;
  readonly reduced: boolean;
  readonly origins?: readonly Origin[];
  readonly initial?: { readonly value: unknown };
}

export interface PlanBase {
  /** Numbers the nodes of the whole plan, and finds each one's code. */
  readonly index: number;
  readonly name: string;
  /** A map's item stands in a path as `*`. The root's path is empty. */
  readonly path: string;
  readonly reads: readonly KeyUse[];
  readonly writes: readonly KeyUse[];
  readonly outcomes: readonly string[];
  /** On every node of a plan that checks for untrusted content, and on none of any other. */
  readonly flow?: FlowPlan;
}

/** What the check for untrusted content needs to know of a node. */
export interface FlowPlan {
  /** Absent in a plan of format 2, which is strict. */
  readonly setting?: "default" | "strict";
  /** On the root: an agent states `afterUntrusted`, which puts these facts in the fingerprint as the strict setting does. */
  readonly isStated?: true;
  /** The inputs that a graph lists as `untrusted`. */
  readonly untrusted?: readonly string[];
  /** The keys that become sources as a graph is entered. A subgraph has none, since its parent has marked them. */
  readonly markedInputs?: readonly string[];
  /** The keys that it writes, and that a subgraph beside it lists as `untrusted`. */
  readonly marks?: readonly string[];
  /** Its tools and models, as far as `seal` knows them. Preflight's choices know better. */
  readonly tools?: readonly CapabilityFacts[];
  readonly trustedPayload?: true;
  /** For a question: its outcomes that clear a node, and the keys that those nodes use. */
  readonly clears?: readonly (readonly [outcome: string, node: string])[];
  readonly shows?: readonly string[];
  /** The keys that it surely gives a whole value. */
  readonly promises?: readonly string[];
  /** The keys that it could write with `edit`. */
  readonly edits?: readonly string[];
  /** Its failure need not end the run: an error route or a race, at any level, may take it. */
  readonly handled?: true;
  readonly isUndo?: true;
  /** It makes its model's request from its reads alone, and so never from the message of a failure. */
  readonly ignoresFailure?: true;
  /** See `AgentPart`. */
  readonly inAgent?: "plain" | "stated" | "added";
  readonly agentCall?: true;
}

/** What a journal keeps of a placement. `selected` is null where an optional selector found nothing. */
export interface Choice {
  readonly node: string;
  readonly selector: string;
  readonly selected: string | null;
  /** Only where the plan checks for untrusted content: see `CapabilityFacts`. */
  readonly trusted?: true;
  readonly acts?: true;
  readonly inert?: true;
  /** An outsider has written its description. */
  readonly described?: true;
}

/** A tool or model as that check sees it. */
export interface CapabilityFacts {
  readonly source: string;
  readonly trusted: boolean;
  /** A call is an effect, whatever its node declares. */
  readonly acts: boolean;
  /** Its results can hold no instruction. */
  readonly inert?: true;
  readonly isModel?: true;
  readonly bySelector?: true;
}

/** A node that runs code. */
export interface VisitPlan extends PlanBase {
  readonly type: "visit";
  readonly kind: NodeKind;
  readonly origin: Origin;
  readonly contract: NodeContract;
  readonly timeoutMs: number | undefined;
  readonly attempts: number;
  /** What its tools do outside the run, where its contract says that it does nothing there. Not in the fingerprint. */
  readonly toolEffect?: "reaches" | "changes";
  /** What a human or receive node accepts, where its schema can say. */
  readonly answerSchema: JsonSchema | undefined;
  /** What a receive node takes. */
  readonly topic?: string;
  /** How long a sleep lasts, or after how long a question or a receive node leaves by "expired". */
  readonly waitMs?: number;
}

/** The ways out of one node of a graph. A target counts through the graph's nodes, and then on through its outcomes. */
export interface Link {
  /** For each outcome of the node, its targets. All but the last have a condition. */
  readonly routes: readonly (readonly number[])[];
  readonly onError: number | undefined;
  readonly cap: number;
  /** Reverses a visit of the node. Its path is the node's, followed by "/undo". */
  readonly undo?: VisitPlan;
}

/** A graph. It reads its input and writes its output. */
export interface GraphPlan extends PlanBase {
  readonly type: "graph";
  readonly graph: string;
  /** Absent where the graph gave none, which counts as 1. */
  readonly version?: number;
  readonly keys: readonly KeyPlan[];
  readonly nodes: readonly NodePlan[];
  /** One for each of `nodes`. */
  readonly links: readonly Link[];
  readonly start: number;
}

/** A fork whose `nodes` are its branches. */
export interface ParallelPlan extends PlanBase {
  readonly type: "parallel";
  readonly nodes: readonly NodePlan[];
  readonly concurrency: number;
}

/** A fork that runs its one node for each item of a list. */
export interface MapPlan extends PlanBase {
  readonly type: "map";
  readonly nodes: readonly [NodePlan];
  readonly concurrency: number;
  readonly as: string;
  readonly over: string;
}

/** A fork that the first branch to finish wins. Its outcomes are the names of its branches. */
export interface RacePlan extends PlanBase {
  readonly type: "race";
  readonly nodes: readonly NodePlan[];
  readonly concurrency: number;
}

export type ForkPlan = ParallelPlan | MapPlan | RacePlan;
/** Any node of a plan. */
export type NodePlan = VisitPlan | GraphPlan | ForkPlan;

/**
 * The node and everything inside it, parents first.
 *
 * @example
 * const paths = allNodes(sealed.plan).map(({ path }) => path);
 */
export function allNodes(node: NodePlan): NodePlan[] {
  return addNodes(node, []);
}

function addNodes(node: NodePlan, found: NodePlan[]): NodePlan[] {
  found.push(node);
  if (node.type !== "visit") for (const child of node.nodes) addNodes(child, found);
  if (node.type === "graph") for (const { undo } of node.links) if (undo) found.push(undo);
  return found;
}

/** The outcome of a question or a receive node whose time has run out. */
export const EXPIRED = "expired";

/** Whether a visit of the node begins by waiting: for a person, a time or a message. */
export function isWait({ kind }: VisitPlan): boolean {
  return kind === "human" || kind === "sleep" || kind === "receive";
}

export function expiresBy(node: NodePlan, outcome: string): boolean {
  return outcome === EXPIRED && node.type === "visit" && node.waitMs !== undefined;
}

/** What a node has written when it leaves by an outcome. */
export function writesOn(node: NodePlan, outcome: string): readonly KeyUse[] {
  if (node.type === "race") return node.nodes[node.outcomes.indexOf(outcome)]?.writes ?? [];
  return expiresBy(node, outcome) ? [] : node.writes;
}

export function allVisits(node: NodePlan): VisitPlan[] {
  return allNodes(node).filter((found) => found.type === "visit");
}

export function targetName(graph: GraphPlan, target: number): string {
  return graph.nodes[target]?.name ?? (graph.outcomes[target - graph.nodes.length] as string);
}

/** Whether a visit whose intent has no result is in doubt, and never just run again. A question is its own record. */
export function needsIntent(node: VisitPlan): boolean {
  return node.contract.idempotency !== "replay-safe" && node.kind !== "human";
}

/** Whether a visit reaches beyond the run, even if it may be repeated. */
export function hasEffect(node: VisitPlan): boolean {
  const { sideEffectClass } = node.contract;
  return needsIntent(node) || sideEffectClass === "local" || sideEffectClass === "external" || !!node.toolEffect;
}

/** Whether a visit that is abandoned may leave a change behind. A tool that only reads, even from afar, leaves none. */
export function changesOutside(node: VisitPlan): boolean {
  if (needsIntent(node)) return true;
  if (node.toolEffect) return node.toolEffect === "changes";
  const { maxRiskClass = "destructive" } = node.contract;
  return hasEffect(node) && (node.kind !== "tool" || maxRiskClass === "destructive");
}

/** Remembers what was derived from a part of a plan, for as long as that part lives. */
export function derived<Part extends object, Result>(derive: (part: Part) => Result): (part: Part) => Result {
  const results = new WeakMap<Part, Result>();
  return (part) => {
    const known = results.get(part);
    if (known !== undefined || results.has(part)) return known as Result;
    const result = derive(part);
    results.set(part, result);
    return result;
  };
}

export interface KeyIndex {
  readonly byName: ReadonlyMap<string, KeyPlan>;
  readonly defaults: ReadonlyMap<string, Entry>;
  readonly ephemeral: readonly string[];
}

export const indexKeys: (keys: readonly KeyPlan[]) => KeyIndex = derived((keys) => ({
  byName: new Map(keys.map((key) => [key.name, key])),
  defaults: new Map(
    keys.flatMap(({ name, initial }) => (initial ? [[name, { value: initial.value, origin: "system" }] as const] : [])),
  ),
  ephemeral: keys.filter((key) => key.memoryClass === "ephemeral").map((key) => key.name),
}));

export function threadKeys({ keys }: GraphPlan): string[] {
  return keys.filter(({ memoryClass }) => memoryClass === "thread").map(({ name }) => name);
}

/** The plan in hand, but with the defaults that a stored run started with: its patches build on those. */
export function withKeysOf<Plan extends NodePlan>(plan: Plan, stored: NodePlan): Plan {
  if (plan.type === "visit" || stored.type === "visit" || plan === stored) return plan;
  const places = positions(stored.nodes);
  const nodes = plan.nodes.map((node) => withKeysOf(node, stored.nodes[places.get(node.name) as number] ?? node));
  return { ...plan, nodes, ...(stored.type === "graph" && { keys: stored.keys, version: stored.version }) };
}

/** Where each name stands among `nodes`. */
export const positions: (nodes: readonly NodePlan[]) => ReadonlyMap<string, number> = derived(
  (nodes) => new Map(nodes.map((node, position) => [node.name, position])),
);

export const nodesByPath: (root: GraphPlan) => ReadonlyMap<string, NodePlan> = derived(
  (root) => new Map(allNodes(root).map((node) => [node.path, node])),
);

/** Whether the world outside the run can tell that a visit has happened. */
export function reachesOut(node: VisitPlan): boolean {
  return hasEffect(node) || node.contract.requiredCapabilities.length > 0;
}

export const topicsOf: (plan: GraphPlan) => readonly string[] = derived((plan) => [
  ...new Set(allVisits(plan).flatMap(({ topic }) => topic ?? [])),
]);

/** The path in the plan of a visit, whose own path has the numbers of a map's items. */
export function anyItem(path: string): string {
  return path.replace(/(?<=^|\/)\d+(?=\/|$)/g, "*");
}
