// A migration may distrust what the run has used already. This finds those sources, and adds them wherever they may be.
import { allNodes, anyItem, type Choice, type GraphPlan, type NodePlan, threadKeys } from "../graph/plan.ts";
import {
  chosen,
  descriptionSource,
  errorSources,
  hasModel,
  historySource,
  inputSource,
  isStrict,
  onArrival,
  ownSources,
} from "../graph/untrusted/facts.ts";
import { allFrames, type ParentFrame, type Undoable, viewOf } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { arriving } from "../scheduler/taint/labels.ts";
import { evidentIn, noteRuntimeTaint, taintAtStart } from "../scheduler/taint/runtime-taint.ts";
import { inputSourcesOf } from "../scheduler/taint/sources.ts";
import { filesIn, sourcesOfUntracked } from "../scheduler/taint/untracked.ts";
import { aimAt } from "../scheduler/undo.ts";
import { type Entry, isDefault, withSources } from "../state/envelope.ts";
import { isSource, joinSources, type Sources, sourceIn } from "../state/sources.ts";
import { anywhereOn, asSealTraces, type Reach, trailIn } from "./migrate-reach.ts";
import type { Migrated } from "./record.ts";
import type { Renaming } from "./renaming.ts";

/** The nodes that a run has visited, and the paths of those that an earlier migration has removed. */
export function visitedBy({ root, visits }: Scheduler): { visited: NodePlan[]; gone: string[] } {
  const paths = new Set(["", ...[...visits.keys()].map(anyItem)]);
  const visited = allNodes(root.node).filter(({ path }) => paths.has(anyItem(path)));
  for (const { path } of visited) paths.delete(anyItem(path));
  return { visited, gone: [...paths] };
}

/** Looks at the run before it is moved, and gives what to do once it has been. */
export function planSources(
  scheduler: Scheduler,
  renaming: Renaming,
  { plan, choices }: Pick<Migrated, "plan" | "choices">,
): () => void {
  const before = scheduler.root.node;
  // Format 2 had fewer rules, and the default setting lets pass much that the strict one does not.
  const wasFollowed = before.flow?.setting === "strict" || (before.flow?.setting === "default" && !isStrict(plan));
  const { visited, gone } = visitedBy(scheduler);
  const lost = wasFollowed || isStrict(before) ? [] : gone.map((path) => `node:${path}`);
  const own = distrustedAt(visited, renaming, [scheduler.choices, choices], wasFollowed);
  const ran = new Set(visited.map(({ path }) => path));
  const trails = new Map(
    allFrames(scheduler.root).flatMap((frame) => {
      if (frame.type === "visit" || !frame.begun) return [];
      const { keys, hasChosen } = trailIn(frame, ran, lost.length > 0);
      return [[frame, { keys: keys.flatMap((key) => renaming.key(key) ?? []), hasChosen }] as const];
    }),
  );

  return () => {
    const readers = visited.filter(hasModel).flatMap((node) => renaming.successors.get(node) ?? []);
    if (!wasFollowed) {
      bringBeginning(scheduler, before);
      for (const node of readers) noteRuntimeTaint(scheduler, "atNodes", node.path, descriptionsFor(node, choices));
    }
    const brought = wasFollowed ? [] : surprisesOf(scheduler);
    const met = [...lost, ...own].map((source) => onArrival(plan, source)).concat(brought);
    const { toOtherGraph, afterModel } = scheduler.moved ?? {};
    const reach = toOtherGraph
      ? anywhereOn(trails, afterModel || isStrict(plan) ? met.map(sourceIn) : met)
      : asSealTraces(scheduler, ran, met);
    for (const frame of trails.keys()) spread(frame, reach);
    for (const node of readers.filter(({ flow }) => flow?.handled)) {
      const read = joinSources(scheduler.readByModels?.get(node.path), reach.ofModel(node));
      if (read) scheduler.readByModels = (scheduler.readByModels ?? new Map()).set(node.path, read);
    }
  };
}

/** What the visited nodes have brought in by today's facts, less what the run has followed already. */
function distrustedAt(
  visited: readonly NodePlan[],
  renaming: Renaming,
  [before, after]: readonly [readonly Choice[], readonly Choice[]],
  wasFollowed: boolean,
): string[] {
  const latest = new Map([...before, ...after].map((choice) => [choice.selected, choice]));
  const asNow = before.map(({ node, selector, selected }) => ({ ...latest.get(selected), node, selector, selected }));
  const [toolsThen, toolsNow] = [chosen(before), chosen(asNow)];
  return visited.flatMap((node) => {
    const { flow = {} } = renaming.successors.get(node) ?? node;
    const now = [...ownSources({ ...node, flow }, toolsNow), ...errorSources(node, toolsNow)];
    if (!wasFollowed) return now;
    const renamed = node.flow?.untrusted?.map((key) => inputSource(String(renaming.key(key)))) ?? [];
    const followed = [...ownSources(node, toolsThen), ...errorSources(node, toolsThen), ...renamed];
    return now.filter((source) => !followed.includes(source));
  });
}

/** Gives the root's keys the sources that its input and its thread would bring today. */
function bringBeginning(scheduler: Scheduler, before: GraphPlan): void {
  const { node: plan, scope } = scheduler.root;
  const tools = chosen(scheduler.choices);
  const entries = scope.keys().map((key) => [key, scope.get(key) as Entry] as const);
  const present = new Map(entries.filter(([, entry]) => !isDefault(entry)));
  const { input, carried } = scheduler.beginning ?? {
    // An input that has since been added to may still hold what it came with.
    input: plan.reads.map(({ key }) => [key, present.get(key)?.value] as const),
    carried: scheduler.carried ? [...present].filter(([key]) => threadKeys(plan).includes(key)) : [],
  };
  for (const [key, value] of input) taintAtStart(scheduler, key, evidentIn(plan, value, historySource(key), tools));
  for (const [key, { value }] of present) taintAtStart(scheduler, key, arriving(plan, filesIn(plan, value)));
  // A strict turn has taken its thread's sources along with the values.
  const sourcesOf = sourcesOfUntracked(plan, tools, new Map(carried));
  for (const [key] of isStrict(before) ? [] : carried) taintAtStart(scheduler, key, sourcesOf(key));
}

/** The outsiders' descriptions of tools that a node's model may have been given. An agent's is given those of its graph. */
function descriptionsFor(node: NodePlan, choices: readonly Choice[]): Sources {
  const around = node.path.slice(0, -node.name.length);
  const given = choices.filter((choice) =>
    node.flow?.inAgent ? choice.node.startsWith(around) : choice.node === node.path,
  );
  return arriving(
    node,
    given.flatMap(({ described, selected }) => (described ? descriptionSource(selected as string) : [])),
  );
}

function surprisesOf({ runtimeTaint }: Scheduler): string[] {
  const { atStart = [], atNodes = [] } = runtimeTaint ?? {};
  return [...atStart, ...atNodes].flatMap(([, sources]) => sources ?? []).filter(isSource);
}

/** Parents come first. */
function spread(frame: ParentFrame, reach: Reach): void {
  const { parent } = frame;
  const around = parent?.type === "graph" && parent.clearsCurrent ? undefined : parent?.route;
  frame.route = joinSources(joinSources(frame.route, reach.ofRoute(frame)), around);
  const holder = frame.type === "graph" ? frame.scope : frame;
  const table = holder.sources ?? new Map<string, Sources>();
  holder.sources = table;
  for (const [key, sources] of reach.ofKeys(frame)) table.set(key, joinSources(table.get(key), sources));
  if (frame.type === "graph") {
    for (const { key } of frame.node.reads) table.set(key, joinSources(table.get(key), inputSourcesOf(frame, key)));
  } else if (frame.list && frame.node.type === "map") {
    frame.list = withSources(frame.list, joinSources(frame.list.sources, frame.view.sourcesOf(frame.node.over)));
  }

  const reached = (undoable: Undoable): Undoable => {
    const route = joinSources(undoable.route, reach.ofUndo(undoable));
    const entries = undoable.entries.map(
      ([key, entry]) => [key, withSources(entry, joinSources(entry.sources, reach.ofUndo(undoable, key)))] as const,
    );
    return { ...undoable, entries, ...(route && { route }) };
  };
  frame.undoable = frame.undoable?.map(reached);
  if (frame.undoing) frame.undoing.queue = frame.undoing.queue.map(reached);
  if (frame.type === "fork") for (const branch of frame.open.values()) branch.view = viewOf(frame, branch.position);
  if (frame.undoing?.current) aimAt(frame.undoing.current, frame.undoing.queue.at(-1) as Undoable);
}
