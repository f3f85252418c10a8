// A migration may distrust what the run has used already. Nobody followed that, so it may be wherever it could have got.
import type { Choice } from "../graph/placement.ts";
import { allNodes, type NodePlan, threadKeys } from "../graph/plan.ts";
import { chosenTools, ownSources } from "../graph/untrusted/rules.ts";
import { allFrames, type ParentFrame, type Undoable, viewOf } from "../scheduler/frame.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { inputSourcesOf } from "../scheduler/sources.ts";
import { aimAt } from "../scheduler/undo.ts";
import { withSources } from "../state/envelope.ts";
import { joinSources, type Sources, sourcesFrom } from "../state/sources.ts";
import type { Renaming } from "./renaming.ts";

/** Looks at the run before it is moved, and gives what to do once it has been. */
export function planSources(scheduler: Scheduler, renaming: Renaming, choices: readonly Choice[]): () => void {
  const { root } = scheduler;
  const anyItem = (path: string): string => path.replace(/(?<=^|\/)\d+(?=\/|$)/g, "*");
  const paths = new Set(["", ...[...scheduler.visits.keys()].map(anyItem)]);
  const visited = new Set(allNodes(root.node).filter(({ path }) => paths.has(anyItem(path))));
  const carried = scheduler.carried && !root.node.flow ? threadKeys(root.node) : [];
  // Of a node that an earlier migration removed, nothing is known but that it ran.
  const known = new Set([...visited].map(({ path }) => anyItem(path)));
  const gone = root.node.flow ? [] : [...paths].filter((path) => !known.has(path));
  const sources = sourcesFrom([
    ...gone.map((path) => `node:${path}`),
    ...newlyUntrusted(visited, renaming, scheduler.choices, choices),
    ...carried.map((key) => `thread:${key}`),
  ]);

  const reach = new Map<ParentFrame, { keys: string[]; chose: boolean }>();
  for (const frame of allFrames(root)) {
    if (frame.type === "visit" || !frame.begun) continue;
    const { node } = frame;
    const ran = node.nodes.filter((part) => visited.has(part));
    const keys = [...ran.flatMap(({ writes }) => writes.map(({ key }) => key)), ...(frame === root ? carried : [])];
    if (gone.length > 0 && node.type === "graph") keys.push(...node.keys.map(({ name }) => name));
    const mayChoose = (part: NodePlan, position: number): boolean => {
      const { routes = [], onError } = (node.type === "graph" && node.links[position]) || {};
      return visited.has(part) && (routes.flat().length > 1 || onError !== undefined);
    };
    reach.set(frame, {
      keys: keys.flatMap((key) => renaming.key(key) ?? []),
      chose: gone.length > 0 || node.type === "map" || node.nodes.some(mayChoose),
    });
  }
  return () => {
    for (const [frame, { keys, chose }] of sources ? reach : []) spread(frame, sources, keys, chose);
  };
}

function newlyUntrusted(
  visited: ReadonlySet<NodePlan>,
  renaming: Renaming,
  before: readonly Choice[],
  after: readonly Choice[],
): string[] {
  const toolsBefore = chosenTools(before);
  const trust = new Map([...before, ...after].map(({ selected, trusted }) => [selected, trusted === true]));
  return [...visited].flatMap((node) => {
    const followed = node.flow ? ownSources(node, toolsBefore) : [];
    const { flow = {} } = renaming.successors.get(node) ?? node;
    const untrusted = ownSources({ ...node, flow }, (visit) =>
      toolsBefore(visit).map((tool) => ({ ...tool, trusted: trust.get(tool.source) === true })),
    );
    const renamed = node.flow?.untrusted?.map((key) => `input:${renaming.key(key)}`) ?? [];
    return untrusted.filter((source) => !followed.includes(source) && !renamed.includes(source));
  });
}

/** Parents come first. */
function spread(frame: ParentFrame, sources: Sources, keys: readonly string[], chose: boolean): void {
  frame.route = joinSources(joinSources(frame.route, frame.parent?.route), chose ? sources : undefined);
  const holder = frame.type === "graph" ? frame.scope : frame;
  const table = holder.sources ?? new Map<string, Sources>();
  holder.sources = table;
  for (const key of keys) table.set(key, joinSources(table.get(key), sources));
  if (frame.type === "graph") {
    for (const { key } of frame.node.reads) table.set(key, joinSources(table.get(key), inputSourcesOf(frame, key)));
  } else if (frame.list) {
    frame.list = withSources(frame.list, joinSources(frame.list.sources, sources));
  }

  const reached = (undoable: Undoable): Undoable => ({
    ...undoable,
    route: joinSources(undoable.route, sources) as string[],
    entries: undoable.entries.map(([key, entry]) => [key, withSources(entry, joinSources(entry.sources, sources))]),
  });
  frame.undoable = frame.undoable?.map(reached);
  if (frame.undoing) frame.undoing.queue = frame.undoing.queue.map(reached);
  if (frame.type === "fork") for (const branch of frame.open.values()) branch.view = viewOf(frame, branch.position);
  if (frame.undoing?.current) aimAt(frame.undoing.current, frame.undoing.queue.at(-1) as Undoable);
}
