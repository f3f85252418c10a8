// What one visit needs from whoever drives it: the driver in this process, or a worker far from the scheduler.
import type { Logger } from "pino";
import type { Awaitable } from "../awaitable.ts";
import type { Usage } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import type { Bindings } from "../graph/placement.ts";
import type { VisitPlan } from "../graph/plan.ts";
import type { RunLimits } from "../limits.ts";
import type { RecordedCall, StoredError } from "../scheduler/transition.ts";
import type { View } from "../state/envelope.ts";
import type { Sources } from "../state/sources.ts";
import type { Clock } from "../time.ts";
import type { Emit } from "./events.ts";

/** Where in a run a visit takes place. */
export interface VisitSite {
  readonly node: VisitPlan;
  readonly path: string;
  readonly parent: { readonly type: "graph" | "fork" } | undefined;
  readonly view: View;
  readonly caught: StoredError | undefined;
  /** The answer or message that it is to apply. */
  readonly answer?: { readonly value: unknown } | undefined;
}

export interface VisitHost<Site extends VisitSite = VisitSite> {
  readonly runId: string;
  readonly limits: RunLimits;
  readonly registry: Registry;
  /** By path in the plan. */
  readonly bindings: ReadonlyMap<string, Bindings>;
  readonly emit: Emit | undefined;
  readonly logger: Logger | undefined;
  readonly clock: Clock;
  /** Whether the run is stored anywhere. */
  readonly isRecorded: boolean;
  /** Whether the run has `onQuestion`. */
  readonly listens?: boolean;
  /** Whether the run has `maxTokens`. Usage that a model does not report is then estimated. */
  readonly hasBudget?: boolean;
  idempotencyKeyOf(site: Site): string;
  sourcesOf(site: Site): Sources;
  /** Puts on disk that an effect is about to start. */
  recordIntent(site: Site): Awaitable<void>;
  /** Puts a call of an effect on record, before it is made. */
  recordCall(site: Site, call: RecordedCall, sync: boolean): Awaitable<void>;
  /** Throws if the run may spend no more tokens. */
  checkBudget(site: Site): void;
  spend(site: Site, usage: Usage): Awaitable<void>;
}
