// Each of these fails its test unless the run ended that way, and gives what only that ending has.
import type { Run } from "pactgraph";
import { assert } from "vitest";

export function outputOf<Output>(run: Run<Output>) {
  assert(run.status === "completed", `The run is ${run.status}.`);
  return run.output;
}

export function errorOf(run: Run) {
  assert(run.status === "failed", `The run is ${run.status}.`);
  return run.error;
}

export function waitingOf(run: Run) {
  assert(run.status === "suspended", `The run is ${run.status}.`);
  return run.waiting;
}
