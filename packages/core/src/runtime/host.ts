// What one visit needs from whoever drives it: the driver in this process, or a worker far from the scheduler.
import type { Logger } from "pino";
import type { Usage } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import type { Bindings } from "../graph/placement.ts";
import type { VisitPlan } from "../graph/plan.ts";
import type { Awaitable } from "../journal/journal.ts";
import type { RunLimits } from "../limits.ts";
import type { StoredError } from "../scheduler/transition.ts";
import type { View } from "../state/envelope.ts";
import type { Emit } from "./events.ts";

/** Where in a run a visit takes place. */
export interface VisitSite {
  readonly node: VisitPlan;
  readonly path: string;
  readonly parent: { readonly type: "graph" | "fork" } | undefined;
  readonly view: View;
  readonly caught: StoredError | undefined;
}

export interface VisitHost<Site extends VisitSite = VisitSite> {
  readonly runId: string;
  readonly limits: RunLimits;
  readonly registry: Registry;
  /** By path in the plan. */
  readonly bindings: ReadonlyMap<string, Bindings>;
  readonly emit: Emit | undefined;
  readonly logger: Logger | undefined;
  idempotencyKeyOf(site: Site): string;
  /** Throws if the run may spend no more tokens. */
  checkBudget(site: Site): void;
  spend(site: Site, usage: Usage): Awaitable<void>;
}
