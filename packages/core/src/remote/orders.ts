// A job as plain data, for a worker that has the user's code but not the run. Stored Temporal histories hold these.
import type { Usage } from "../capability/model.ts";
import { allNodes, indexKeys } from "../graph/plan.ts";
import { type Decision, type Decisions, matchDecisions } from "../scheduler/decisions.ts";
import { type Frame, graphOf, type ParentFrame, type VisitFrame } from "../scheduler/frame.ts";
import { visitIdentity } from "../scheduler/identity.ts";
import type { Job } from "../scheduler/job.ts";
import type { Scheduler } from "../scheduler/scheduler.ts";
import { sourcesOfVisit } from "../scheduler/taint/sources.ts";
import type { Pairs, StoredError } from "../scheduler/transition.ts";
import { pendingWrites } from "../scheduler/writes.ts";
import { type Entry, entriesOf, type Write } from "../state/envelope.ts";
import { keysOf } from "../state/reference.ts";

/** A place in a run, with the only entries that a job there may see. */
export interface Place {
  /** The path in the plan. Positions would not do: the same fingerprint allows another order of declaration. */
  readonly node: string;
  readonly path: string;
  readonly parent: "graph" | "fork";
  readonly entries: Pairs<Entry>;
  readonly caught: StoredError | undefined;
}

/** By command. `graph` is the path in the plan of the enclosing graph. */
export interface Order {
  visit: {
    readonly place: Place;
    readonly identity: string;
    readonly answer: { readonly value: unknown } | undefined;
    readonly spent: Usage;
    readonly maxTokens: number | undefined;
    readonly sources?: readonly string[];
  };
  ask: Place;
  route: { readonly graph: string; readonly place: Place; readonly outcome: string };
  merge: { readonly graph: string; readonly place: Place; readonly writes: readonly Write[] };
  check: readonly (Decision & { readonly place: Place })[];
}

/** Nothing for a merge that takes no user code, and so changes none of its writes. */
export function orderFor(scheduler: Scheduler, { command, frame }: Job): Order[keyof Order] | undefined {
  const { reads, writes } = frame.node;
  const graph = graphOf(frame).node.path;
  switch (command) {
    case "visit": {
      const { usage: spent, maxTokens } = scheduler;
      const place = placeToWrite(frame as VisitFrame, keysOf(reads));
      const sources = sourcesOfVisit(scheduler, frame);
      const identity = visitIdentity(scheduler, frame);
      return { ...(sources && { sources }), place, identity, answer: (frame as VisitFrame).answer, spent, maxTokens };
    }
    case "route":
      return { graph, place: placeOf(frame, keysOf([...reads, ...writes])), outcome: frame.outcome as string };
    case "merge": {
      // Only a subgraph can write under another schema than the parent's.
      const mayBeForeign = allNodes(frame.node).some(({ type }) => type === "graph");
      const pending = pendingWrites(frame as ParentFrame).filter(({ key }) => mayBeForeign || isReduced(frame, key));
      // What a subgraph hands back of its input is compared with that input, so that no transform runs on it again.
      const handedIn = mayBeForeign ? keysOf(reads) : [];
      const seen = keysOf(writes).filter((key) => isReduced(frame, key) || handedIn.includes(key));
      return pending.length > 0 ? { graph, place: placeOf(frame, seen), writes: pending } : undefined;
    }
    default:
      return placeOf(frame, keysOf(reads));
  }
}

/** The path in the plan of the graph whose edge conditions may have to be asked once this visit has finished. */
export function routesAfter(frame: Frame): string | undefined {
  const { parent } = frame;
  if (parent?.type !== "graph" || (frame as VisitFrame).undoes) return undefined;
  return parent.node.path;
}

/** Finds the visit that each decision is for. Throws `answer_stale` if one is for nothing that is open at `now`. */
export function checksFor(scheduler: Scheduler, decisions: Decisions, now: number): Order["check"] {
  return matchDecisions(scheduler, decisions, now).map(({ frame, decision }) => {
    const writes = "resolution" in decision && decision.resolution?.action === "complete";
    return { ...decision, place: writes ? placeToWrite(frame, keysOf(frame.node.reads)) : placeOf(frame, []) };
  });
}

/** A place with `reads`, and the written keys that an `edit` or a reducer may build on. The node sees only the former. */
function placeToWrite(frame: VisitFrame, reads: readonly string[]): Place {
  const writes = keysOf(frame.node.writes).filter((key) => !isReduced(frame, key) || frame.parent?.type === "graph");
  const place = placeOf(frame, [...reads, ...writes]);
  const entries = place.entries.map(([key, entry]) => {
    // A string or a number can only be replaced. To refuse an edit of one, it is enough to know that it is there.
    const replaced = !reads.includes(key) && !isReduced(frame, key) && typeof entry.value !== "object";
    return [key, replaced && entry.value !== undefined ? { ...entry, value: null } : entry] as const;
  });
  return { ...place, entries };
}

function placeOf(frame: Frame, keys: readonly string[]): Place {
  const { node, path, parent, view, caught } = frame;
  const entries = entriesOf(view, keys);
  return { node: node.path, path, parent: parent?.type ?? "graph", entries, caught };
}

function isReduced(frame: Frame, key: string): boolean {
  return indexKeys(graphOf(frame).node.keys).byName.get(key)?.reduced === true;
}
