// A run's way through its diagram.
import type { StoredRun } from "pactgraph";
import { nodeAt, type Trace } from "pactgraph/explain";
import type { NodeState, Progress } from "../api.ts";
import { edgeId } from "./diagram.ts";

/** A node that stands for many, as a map's item or a folded graph does, shows the first of these that one is in. */
const URGENCY: readonly NodeState[] = ["failed", "in-doubt", "running", "waiting", "stopped"];

export function withAncestors(path: string): string[] {
  return path.split("/").map((_, depth, names) => names.slice(0, depth + 1).join("/"));
}

function tally(paths: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const path of paths) counts.set(path, (counts.get(path) ?? 0) + 1);
  return [...counts];
}

/** Where a run has a failure, the nodes that were only stopped by it are not what holds it up. */
export function holdingUp({ current }: Trace): Trace["current"] {
  const hasFailure = current.some(({ state }) => state === "failed");
  const rank = ({ state }: { state: NodeState }): number => URGENCY.indexOf(state);
  return current.filter(({ state }) => !hasFailure || state !== "stopped").sort((a, b) => rank(a) - rank(b));
}

export function progressOf({ plan, steps, waiting, undone }: StoredRun, trace: Trace): Progress {
  // A step from before a migration may name a node that is gone.
  const drawn = (path: string): string => nodeAt(plan, path)?.path ?? "";
  const failed = trace.visits.filter(({ type }) => type === "failed");
  const taken = new Set<string>();
  const verdicts = new Map<string, Progress["verdicts"][number][1]>();
  for (const { node: path, outcome, to } of steps) {
    const node = nodeAt(plan, path);
    if (node && to !== undefined) taken.add(edgeId(node.path, outcome, to));
    if (node?.type !== "race") continue;
    for (const branch of node.nodes) verdicts.set(branch.path, branch.name === outcome ? "won" : "lost");
  }
  for (const { node, to } of failed) if (to !== undefined) taken.add(edgeId(drawn(node), undefined, to));
  for (const path of undone) verdicts.set(drawn(path), "undone");

  const states = new Map<string, NodeState>();
  for (const { node, state } of holdingUp(trace).toReversed()) {
    for (const path of withAncestors(drawn(node))) states.set(path, state);
  }
  const visits = tally(steps.map(({ node }) => drawn(node)));
  const failures = tally(failed.map(({ node }) => drawn(node)));
  // A branch has no step of its own, so it is known to have been entered by what happened inside it.
  const entered = new Set([...visits, ...failures, ...states].flatMap(([path]) => withAncestors(path)));
  for (const path of ["", ...entered]) taken.add(`start ${path}`);
  for (const path of entered) if (path.endsWith("/undo")) taken.add(`undo ${path}`);
  return {
    visits,
    failures,
    entered: [...entered],
    current: [...states.keys()],
    waiting: [...new Set(waiting.map(({ node }) => drawn(node)))],
    states: [...states],
    verdicts: [...verdicts],
    taken: [...taken],
  };
}
