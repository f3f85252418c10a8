// What a run's owner does while the store is away. Giving up would leave a finished effect in doubt, so it waits.
import type { Logger } from "pino";
import type { Awaitable } from "../awaitable.ts";
import { hasCode, type PactError } from "../errors.ts";
import { forLog } from "../thrown.ts";

const FIRST_PAUSE_MS = 10;
export const LONGEST_PAUSE_MS = 500;
/** An owner that is told to stop goes on trying for this long, so that one reset connection spoils no drain. */
const GRACE_MS = 2000;

/** Whoever waits for the store. */
export interface Waiter {
  readonly runId: string;
  readonly logger?: Logger | undefined;
  /** Whether its signal was aborted, or its worker is shutting down. */
  isStopping(): boolean;
  /** A full disk stays full until a person acts, so a caller who is there to be told does not wait for that. */
  readonly hasCaller?: boolean;
}

/**
 * Makes a call of the journal that is safe to repeat, again and again while the store is unavailable. It keeps to real
 * time, as leases do. A call that succeeds synchronously stays synchronous.
 */
export function despiteOutage<Result>(waiter: Waiter, call: () => Awaitable<Result>): Awaitable<Result> {
  try {
    const result = call();
    return result instanceof Promise ? result.catch((error: unknown) => retry(waiter, call, error)) : result;
  } catch (error) {
    if (!isTransient(error)) throw error;
    return retry(waiter, call, error);
  }
}

async function retry<Result>(waiter: Waiter, call: () => Awaitable<Result>, first: unknown): Promise<Result> {
  const { runId, logger } = waiter;
  let error = first;
  let deadline = Infinity;
  if (isTransient(error)) logger?.warn({ runId, err: forLog(error) }, "The run waits for its journal");
  for (let ms = FIRST_PAUSE_MS; isTransient(error) && performance.now() < deadline; ms *= 2) {
    const needsPerson = waiter.hasCaller && (error as PactError).details?.isDiskFull;
    if (needsPerson || waiter.isStopping()) deadline = Math.min(deadline, performance.now() + GRACE_MS);
    await new Promise((resolve) => setTimeout(resolve, Math.min(ms, LONGEST_PAUSE_MS)));
    try {
      return await call();
    } catch (next) {
      error = next;
    }
  }
  throw error;
}

export function isTransient(error: unknown): boolean {
  return hasCode(error, "journal_failed") && error.details?.transient === true;
}
