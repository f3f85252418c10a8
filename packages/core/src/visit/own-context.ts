import { AsyncResource } from "node:async_hooks";

/** Runs `work` in a copy of the current async context, so that what it enters with `enterWith` stays with it. */
export function inOwnContext<Result>(work: () => Result): Result {
  return new AsyncResource("pactgraph.job").runInAsyncScope(work);
}
