// How writes travel: from a visit into its graph's scope, or up through forks and subgraphs to a join.
import { derived, type GraphPlan, indexKeys } from "../graph/plan.ts";
import type { Entry, Write } from "../state/envelope.ts";
import { applyPatches } from "../state/patch.ts";
import type { ForkFrame, GraphFrame, VisitFrame } from "./frame.ts";
import type { Change } from "./transition.ts";

const outputsOf = derived((graph: GraphPlan) => new Set(graph.writes.map(({ key }) => key)));

/** Whether a graph must remember the writes to this key for its parent. */
export function handsUp(graph: GraphFrame, key: string): boolean {
  return graph.parent !== undefined && outputsOf(graph.node).has(key);
}

/** Commits the changes of a visit that stands directly in a graph. */
export function commitVisit(graph: GraphFrame, visit: VisitFrame, changes: readonly Change[]): void {
  const { origin } = visit.node;
  const writer = visit.path;
  for (const change of changes) {
    const { key, value, patches } = change;
    if (patches) graph.scope.patch(key, patches, { origin, writer });
    else graph.scope.set(key, { value, origin, writer });
    if (handsUp(graph, key)) remember(graph, { key, value: change.update, origin, writer });
  }
}

/** The writes of a visit that is a branch. They wait for the join. */
export function branchWrites(
  { node: { origin }, path: writer, view }: VisitFrame,
  changes: readonly Change[],
): Write[] {
  return changes.map((change) => {
    const { key, patches } = change;
    const value =
      "update" in change ? change.update : patches ? applyPatches(view.get(key)?.value, patches) : change.value;
    return { key, value, origin, writer };
  });
}

/** What a finished fork or subgraph hands to its parent, in the order in which it is merged. */
export function pendingWrites(frame: ForkFrame | GraphFrame): Write[] {
  const writes: Write[] = [];
  if (frame.type === "fork") {
    if (frame.winner !== undefined) return [...(frame.results[frame.winner] ?? [])];
    for (const result of frame.results) for (const write of result ?? []) writes.push(write);
    return writes;
  }
  const keys = indexKeys(frame.node.keys).byName;
  for (const { key, optional } of frame.node.writes) {
    const updates = frame.handed?.get(key);
    if (keys.get(key)?.reduced) {
      for (const write of updates ?? []) writes.push(write);
    } else if (updates || (!optional && frame.view.get(key) === undefined)) {
      // The second case is a promised output that only a default of the subgraph's own has filled.
      writes.push({ key, ...(frame.scope.get(key) as Entry) });
    }
  }
  return writes;
}

/** Commits a join: each key takes its last write, unless a reducer or a schema has made a change of them. */
export function commitMerge(graph: GraphFrame, writes: readonly Write[], changes: readonly Change[]): void {
  const last = new Map<string, Write>();
  for (const write of writes) {
    last.set(write.key, write);
    if (handsUp(graph, write.key)) remember(graph, write);
  }
  const changed = new Map(changes.map((change) => [change.key, change]));
  for (const { key, value, ...source } of last.values()) {
    const change = changed.get(key);
    if (change?.patches) graph.scope.patch(key, change.patches, source);
    else graph.scope.set(key, { value: change ? change.value : value, ...source });
  }
}

/** Adds items to a list as its reducer is known to, where that code is not at hand. */
export function append(graph: GraphFrame, write: Write): void {
  const { key, value, ...source } = write;
  graph.scope.patch(key, [{ op: "append", path: [], value: value as unknown[] }], source);
  if (handsUp(graph, key)) remember(graph, write);
}

/** Drops the ephemeral keys, but for those that a join has just brought: they may be younger than the request. */
export function evict(graph: GraphFrame, joined: readonly Write[] = []): void {
  const kept = new Set(joined.map(({ key }) => key));
  graph.evicts = true;
  for (const key of indexKeys(graph.node.keys).ephemeral) {
    if (kept.has(key)) continue;
    graph.scope.reset(key);
    graph.handed?.delete(key);
  }
}

function remember(graph: GraphFrame, write: Write): void {
  graph.handed ??= new Map();
  const updates = graph.handed.get(write.key) ?? [];
  if (indexKeys(graph.node.keys).byName.get(write.key)?.reduced) updates.push(write);
  graph.handed.set(write.key, updates);
}
