import { workflowInfo } from "@temporalio/workflow";
import {
  blame,
  endingAtRest,
  type Frame,
  type OpenItem,
  openItems,
  PactError,
  restore,
  Scheduler,
  type StoredError,
  storeError,
} from "pactgraph/internal/scheduler";
import { type Admission, type Charter, DEFAULT_TUNING, type Opening, type Tuning } from "../protocol.ts";

/** All that one execution of the workflow knows of its run. */
export class RunState {
  charter: Charter;
  readonly scheduler: Scheduler;
  admission: Admission | undefined;
  cancelled: boolean;
  /** A failure of the run as a whole, which no error route can take. */
  fatal: StoredError | undefined;
  /** Something has happened that the driver has not yet seen. */
  changed = false;
  suspended = false;
  closed = false;
  /** Whether this execution has called a worker. Until then, continuing as new would gain nothing. */
  hasWorked = false;
  /** For each frame whose last job was turned down: why, and how many times in a row. */
  readonly refusals = new Map<Frame, { readonly error: StoredError; readonly count: number }>();

  constructor(opening: Opening) {
    this.charter = opening.charter;
    const { plan } = opening.charter;
    const fresh = "input" in opening;
    this.scheduler = fresh ? new Scheduler(plan, opening.input) : restore(plan, opening.snapshot);
    this.admission = fresh ? undefined : opening.admission;
    this.cancelled = opening.cancelled === true;
    if (fresh || opening.decided === undefined) return;
    const open = new Map(openItems(this.scheduler.root).map((found) => [found.item.id, found]));
    for (const [id, transitions] of opening.decided) {
      for (const transition of transitions) this.scheduler.apply((open.get(id) as OpenItem).frame, transition);
    }
  }

  get tuning(): Tuning {
    return this.admission?.tuning ?? DEFAULT_TUNING;
  }

  get stopped(): boolean {
    return this.cancelled || this.fatal !== undefined;
  }

  /** Only for a run with no work under way. */
  isOver(): boolean {
    return this.stopped || endingAtRest(this.scheduler).status !== "suspended";
  }

  hasLongHistory(): boolean {
    const { historyLength, historySize, continueAsNewSuggested } = workflowInfo();
    const { historyEvents, historyBytes } = this.tuning;
    return this.hasWorked && (continueAsNewSuggested || historyLength >= historyEvents || historySize >= historyBytes);
  }

  cancel(): void {
    this.cancelled = this.changed = true;
  }

  fail(frame: Frame, error: StoredError): void {
    this.scheduler.apply(frame, { type: "failed", error: storeError(error) });
  }

  abandon(thrown: unknown): void {
    this.fatal ??= storeError(thrown instanceof PactError ? thrown : blame("", thrown));
    this.changed = true;
  }
}
