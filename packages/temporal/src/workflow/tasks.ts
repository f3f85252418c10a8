// For each thing that a frame can need from a worker: what is sent, and what the scheduler is told of the reply.
import { uuid4 } from "@temporalio/workflow";
import {
  allNodes,
  type ForkFrame,
  type Frame,
  type GraphFrame,
  graphOf,
  indexKeys,
  needsIntent,
  pendingWrites,
  quote,
  reviveError,
  type StoredError,
  type VisitFrame,
  visitIdentity,
} from "pactgraph/internal/scheduler";
import type { JobName, JobOf, Place, ResultOf } from "../protocol.ts";
import { keysOf, placeOf } from "./dispatch.ts";
import type { RunState } from "./state.ts";

export interface Task<Name extends JobName> {
  readonly name: Name;
  readonly job: JobOf<Name>;
  done(result: ResultOf<Name>, stopped: boolean): void;
  failed(error: StoredError): void;
  /** Only an effect has this. It is never handed to a second worker. */
  lost?(reason: string): void;
}

export function admitting(run: RunState): Task<"admit"> {
  return {
    name: "admit",
    job: null,
    done(admission) {
      run.admission = admission;
    },
    failed: (error) => run.abandon(reviveError(error)),
  };
}

export function asking(run: RunState, frame: VisitFrame): Task<"ask"> {
  return {
    name: "ask",
    job: placeOf(frame, keysOf(frame.node.reads)),
    done: (prompt) => run.scheduler.apply(frame, { type: "asked", id: freshId("q"), prompt }),
    failed: (error) => run.fail(frame, error),
  };
}

export function visiting(run: RunState, frame: VisitFrame): Task<"visit"> {
  const { scheduler, charter } = run;
  const identity = visitIdentity({ token: charter.token, aliases: undefined }, frame);
  const place = placeToWrite(frame, keysOf(frame.node.reads));
  // While an effect runs, Temporal's history is its intent. The scheduler hears of it only if it gives no result.
  const intend = (): void => scheduler.apply(frame, { type: "intended", id: freshId("d"), idempotencyKey: identity });
  const doubt = (cause: StoredError): void => {
    intend();
    scheduler.apply(frame, { type: "doubted", cause });
  };
  const lost = (reason: string): void => {
    const message = `node ${quote(frame.path)} was started, but its worker was lost before it gave a result (${reason}).`;
    doubt({ code: "interrupted", message });
  };
  return {
    name: "visit",
    job: { place, identity, answer: frame.answer, spent: scheduler.usage, maxTokens: charter.maxTokens },
    done({ transition, effectStarted, usage, fatal }, stopped) {
      scheduler.apply(frame, { type: "used", usage });
      if (fatal) run.abandon(reviveError(fatal));
      if (transition?.type === "doubted") doubt(transition.cause);
      else if (transition?.type === "finished") scheduler.apply(frame, transition);
      else if (transition && (effectStarted || !stopped)) {
        // Without its intent, an effect that definitely failed would simply run again when the run is resumed.
        if (effectStarted) intend();
        run.fail(frame, transition.error);
      }
    },
    failed: (error) => run.fail(frame, error),
    ...(needsIntent(frame.node) && { lost }),
  };
}

export function routing(run: RunState, frame: Frame): Task<"route"> {
  const place = placeOf(frame, keysOf([...frame.node.reads, ...frame.node.writes]));
  return {
    name: "route",
    job: { graph: graphOf(frame).node.path, place, outcome: frame.outcome as string },
    done: (choice) => run.scheduler.apply(frame, { type: "routed", choice }),
    failed: (error) => run.abandon(reviveError(error)),
  };
}

/** Its job has no writes if the join takes no user code. */
export function merging(run: RunState, frame: GraphFrame | ForkFrame): Task<"merge"> {
  // Only a subgraph can write under another schema than the parent's.
  const mayBeForeign = allNodes(frame.node).some(({ type }) => type === "graph");
  const writes = pendingWrites(frame).filter(({ key }) => mayBeForeign || isReduced(frame, key));
  const place = placeOf(
    frame,
    keysOf(frame.node.writes).filter((key) => isReduced(frame, key)),
  );
  return {
    name: "merge",
    job: { graph: graphOf(frame).node.path, place, writes },
    done: (changes) => run.scheduler.apply(frame, { type: "merged", changes }),
    failed: (error) => run.fail(frame, error),
  };
}

/** A place with `reads`, and the written keys that an `edit` or a reducer may build on. The node sees only the former. */
export function placeToWrite(frame: VisitFrame, reads: readonly string[]): Place {
  const writes = keysOf(frame.node.writes).filter((key) => !isReduced(frame, key) || frame.parent?.type === "graph");
  const place = placeOf(frame, [...reads, ...writes]);
  const entries = place.entries.map(([key, entry]) => {
    // A string or a number can only be replaced. To refuse an edit of one, it is enough to know that it is there.
    const replaced = !reads.includes(key) && !isReduced(frame, key) && typeof entry.value !== "object";
    return [key, replaced && entry.value !== undefined ? { ...entry, value: null } : entry] as const;
  });
  return { ...place, entries };
}

function isReduced(frame: Frame, key: string): boolean {
  return indexKeys(graphOf(frame).node.keys).byName.get(key)?.reduced === true;
}

function freshId(prefix: "q" | "d"): string {
  return `${prefix}-${uuid4().slice(-12)}`;
}
