import { messageOf } from "../errors.ts";
import { trustOf } from "../graph/fingerprint.ts";
import { derived, type GraphPlan, positions, withKeysOf } from "../graph/plan.ts";
import type { Frame } from "../scheduler/frame.ts";
import { toolsOf } from "../scheduler/identity.ts";
import { Scheduler } from "../scheduler/scheduler.ts";
import { quote } from "../wording.ts";
import { applyCarried } from "./apply-carried.ts";
import { applyCopy } from "./apply-copy.ts";
import { restoreAppends } from "./joined-lists.ts";
import { journalErrors } from "./journal.ts";
import { callKey } from "./keys.ts";
import { applyMigration } from "./migration.ts";
import { restorePassedResult } from "./passed-results.ts";
import type { JournalRecord } from "./record.ts";
import { restoreBytes } from "./shared-bytes.ts";

/** A graph as a run stores it. */
export interface StoredPlan {
  readonly plan: GraphPlan;
  readonly fingerprint: string;
}

export interface ReplayOptions {
  /** The graph in hand. It stands in for a stored plan with the same fingerprint and trust, so that frames find their code. */
  readonly inHand?: StoredPlan | undefined;
  /** Sees each record after the first, just before it is applied. */
  readonly observe?: (record: JournalRecord, frame: Frame, scheduler: Scheduler, position: number) => void;
}

/** Runs that stored the same plan follow one object, and so share all that is derived from it. */
const planToFollow = derived((inHand: GraphPlan) => derived((stored: GraphPlan) => withKeysOf(inHand, stored)));

/** Rebuilds a run's state from its records, a few at a time. No node, condition or reducer is called. */
export class Replay {
  /** How many records have been applied. */
  length = 0;
  /** The plan that the run now follows. */
  stored: StoredPlan | undefined = undefined;
  /** The run was about to be deleted. */
  deleted = false;
  #scheduler: Scheduler | undefined;
  readonly #options: ReplayOptions;

  constructor(options: ReplayOptions = {}) {
    this.#options = options;
  }

  get scheduler(): Scheduler {
    if (this.#scheduler === undefined) throw journalErrors.unreadable("a run has no beginning.");
    return this.#scheduler;
  }

  /** Starts from the state after `length` records. */
  skipTo(length: number, stored: StoredPlan, restore: (plan: GraphPlan) => Scheduler): void {
    this.#scheduler = restore(this.#follow(stored));
    this.length = length;
  }

  /** Throws `journal_unreadable`. */
  apply(records: readonly JournalRecord[]): this {
    for (const record of records) {
      if (this.length === 0 && record.type !== "started") throw journalErrors.unreadable("a run has no beginning.");
      try {
        this.#apply(record);
      } catch (cause) {
        throw journalErrors.unreadable(`record ${this.length + 1} of a run does not fit (${messageOf(cause)}).`, cause);
      }
      this.length++;
    }
    return this;
  }

  #follow({ plan, fingerprint }: StoredPlan): GraphPlan {
    const { inHand } = this.#options;
    this.stored = { plan, fingerprint };
    const isSame = inHand?.fingerprint === fingerprint && trustOf(inHand.plan) === trustOf(plan);
    return isSame ? planToFollow(inHand.plan)(plan) : plan;
  }

  #apply(given: JournalRecord): void {
    if (given.type === "started") {
      if (this.#scheduler) throw new RangeError("the run has started already");
      this.#scheduler = new Scheduler(this.#follow(given), given);
      this.#scheduler.beginning = { input: given.input, carried: [] };
      return;
    }
    const { scheduler } = this;
    const frame = locate(scheduler, given);
    const record = restoreAppends(restorePassedResult(restoreBytes(given, frame), frame), frame);
    this.#options.observe?.(record, frame, scheduler, this.length);
    switch (record.type) {
      case "resumed":
        scheduler.resume(record);
        break;
      case "ended":
        scheduler.endWith(record);
        break;
      case "migrated":
        applyMigration(scheduler, { ...record, plan: this.#follow(record) });
        break;
      case "carried":
        applyCarried(scheduler, record);
        scheduler.beginning &&= { ...scheduler.beginning, carried: record.entries ?? [] };
        break;
      case "forked":
        applyCopy(scheduler, record);
        break;
      case "deleted":
        this.deleted = true;
        break;
      case "started":
        break;
      default:
        scheduler.apply(frame, record);
        if (record.type === "intended" && !record.listsCalls) presumeCalls(scheduler, frame, record.idempotencyKey);
    }
  }
}

export function replay(records: readonly JournalRecord[], options?: ReplayOptions): Replay {
  return new Replay(options).apply(records);
}

/** Format 1 recorded no calls. An empty list would say that none was made, so each tool's first one is presumed. */
function presumeCalls(scheduler: Scheduler, frame: Frame, visitKey: string): void {
  for (const capability of toolsOf(scheduler.choices, frame.node.path)) {
    const idempotencyKey = callKey(visitKey, capability, 1);
    scheduler.apply(frame, { type: "called", capability, args: undefined, idempotencyKey });
  }
}

/** Finds the frame that a record is about, and begins the frames on the way, as the live run had. */
function locate(scheduler: Scheduler, record: JournalRecord): Frame {
  const path = "node" in record ? record.node : undefined;
  let frame: Frame = scheduler.root;
  if (path === undefined) return frame;
  for (const name of path.split("/")) {
    scheduler.begin(frame);
    const undo: Frame | undefined = frame.type === "visit" ? undefined : frame.undoing?.current;
    const child: Frame | undefined = undo?.path === path ? undo : childNamed(frame, name);
    if (child === undefined) throw new RangeError(`the run was not at node ${quote(path)}`);
    frame = child;
    if (child === undo) break;
  }
  if (record.type === "merged") scheduler.reachJoin(frame);
  // A map that was refused for its list never began.
  else if (frame.type !== "fork") scheduler.begin(frame);
  return frame;
}

function childNamed(frame: Frame, name: string): Frame | undefined {
  if (frame.type === "visit") return undefined;
  if (frame.type === "graph") return frame.current?.node.name === name ? frame.current : undefined;
  const position = frame.node.type === "map" ? Number(name) : (positions(frame.node.nodes).get(name) ?? -1);
  return position in frame.results && frame.results[position] === undefined ? frame.branch(position) : undefined;
}
