// Temporal takes a limited number of Updates in one execution, and a run gets a new execution only while no visit is
// running. So during a long visit, messages could leave no room for the answer that the run waits for.
import { workflowInfo } from "@temporalio/workflow";
import { openItems } from "pactgraph/internal";
import type { WorkflowDriver } from "./driver.ts";

/** Temporal's default limit is 2,000. A server that has another says so itself when nine tenths of it are used. */
const UPDATES_BEFORE_RESERVE = 1800;
/** Each open question or doubt has an Update set aside, but however many there are, messages keep a share. */
const MOST_SET_ASIDE = 1000;

/** Whether the Updates that are left must be kept for answers and resolutions. */
export function isShortOfUpdates(run: WorkflowDriver): boolean {
  // Such a run is about to continue as new.
  if (run.pool.isIdle() && run.hasLongHistory()) return false;
  if (workflowInfo().suggestedContinueAsNewReasons?.includes("TOO_MANY_UPDATES")) return true;
  const left = UPDATES_BEFORE_RESERVE - run.updates;
  return !run.pool.isIdle() && left <= MOST_SET_ASIDE && left <= openItems(run.scheduler.root).length;
}
