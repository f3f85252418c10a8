// A sealed graph as plain data. It holds no code, so it can be stored, drawn, and run where the code is not.
import type { NodeContract, NodeKind } from "../contract/contract.ts";
import { freezeDeep, holdsUnfreezable, thaw } from "../state/containers.ts";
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
}

/** A node that runs code. */
export interface VisitPlan extends PlanBase {
  readonly type: "visit";
  readonly kind: NodeKind;
  readonly origin: Origin;
  readonly contract: NodeContract;
  readonly timeoutMs: number | undefined;
  readonly attempts: number;
  /** What a human node accepts, where its schema can say. */
  readonly answerSchema: JsonSchema | undefined;
}

/** The ways out of one node of a graph. A target counts through the graph's nodes, and then on through its outcomes. */
export interface Link {
  /** For each outcome of the node, its targets. All but the last have a condition. */
  readonly routes: readonly (readonly number[])[];
  readonly onError: number | undefined;
  readonly cap: number;
}

/** A graph. It reads its input and writes its output. */
export interface GraphPlan extends PlanBase {
  readonly type: "graph";
  readonly graph: string;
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

export type ForkPlan = ParallelPlan | MapPlan;
/** Any node of a plan. */
export type NodePlan = VisitPlan | GraphPlan | ForkPlan;

/** The node and everything inside it, parents first. */
export function allNodes(node: NodePlan, found: NodePlan[] = []): NodePlan[] {
  found.push(node);
  if (node.type !== "visit") for (const child of node.nodes) allNodes(child, found);
  return found;
}

export function allVisits(node: NodePlan): VisitPlan[] {
  return allNodes(node).filter((found) => found.type === "visit");
}

export function targetName(graph: GraphPlan, target: number): string {
  return graph.nodes[target]?.name ?? (graph.outcomes[target - graph.nodes.length] as string);
}

/** Whether the runtime must record its intent before the node starts. A human node's question is its own record. */
export function needsIntent(node: VisitPlan): boolean {
  return node.contract.idempotency !== "replay-safe" && node.kind !== "human";
}

/** Whether a visit reaches beyond the run, even if it may be repeated. */
export function hasEffect(node: VisitPlan): boolean {
  const { sideEffectClass } = node.contract;
  return needsIntent(node) || sideEffectClass === "local" || sideEffectClass === "external";
}

/** Remembers what was derived from a part of a plan, for as long as that part lives. */
export function derived<Part extends object, Result>(derive: (part: Part) => Result): (part: Part) => Result {
  const results = new WeakMap<Part, Result>();
  return (part) => {
    if (!results.has(part)) results.set(part, derive(part));
    return results.get(part) as Result;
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

const unfreezableDefaults = derived((keys: readonly KeyPlan[]) =>
  [...indexKeys(keys).defaults].filter(([, { value }]) => holdsUnfreezable(value)),
);

/** The defaults for one entry to a graph. They are shared with all others, but for those that a node could change. */
export function defaultsOf(keys: readonly KeyPlan[]): ReadonlyMap<string, Entry> {
  const { defaults } = indexKeys(keys);
  const exposed = unfreezableDefaults(keys);
  if (exposed.length === 0) return defaults;
  const own = new Map(defaults);
  for (const [name, entry] of exposed) own.set(name, { ...entry, value: freezeDeep(thaw(entry.value)) });
  return own;
}

/** The plan in hand, but with the defaults that a stored run started with: its patches build on those. */
export function withKeysOf<Plan extends NodePlan>(plan: Plan, stored: NodePlan): Plan {
  if (plan.type === "visit" || stored.type === "visit" || plan === stored) return plan;
  const places = positions(stored.nodes);
  const nodes = plan.nodes.map((node) => withKeysOf(node, stored.nodes[places.get(node.name) as number] as NodePlan));
  return { ...plan, nodes, ...(stored.type === "graph" && { keys: stored.keys }) };
}

/** Where each name stands among `nodes`. */
export const positions: (nodes: readonly NodePlan[]) => ReadonlyMap<string, number> = derived(
  (nodes) => new Map(nodes.map((node, position) => [node.name, position])),
);
