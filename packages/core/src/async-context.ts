import { AsyncResource } from "node:async_hooks";

/** Under these names Node keeps the stores of `AsyncLocalStorage` on a resource: up to version 22, and from 24. */
const STORES = ["kResourceStore", "context_frame"];

/**
 * Runs `work` with every `AsyncLocalStorage` empty. Node has no call for that, and a context that is saved on import
 * will not do, since a framework may first import this module inside a request.
 */
export function withNoContext<Result>(work: () => Result): Result {
  const resource = new AsyncResource("pactgraph.worker");
  for (const name of Object.getOwnPropertySymbols(resource)) {
    if (STORES.includes(name.description ?? "")) Reflect.deleteProperty(resource, name);
  }
  return resource.runInAsyncScope(work);
}

/** Runs `work` in a copy of the current async context, so that what it enters with `enterWith` stays with it. */
export function inOwnContext<Result>(work: () => Result): Result {
  return new AsyncResource("pactgraph.job").runInAsyncScope(work);
}
