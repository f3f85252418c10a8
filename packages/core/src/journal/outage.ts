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

/** Makes a call that is safe to repeat, again and again while the store is away. It keeps to real time, as leases do. */
export async function despiteOutage<Result>(waiter: Waiter, call: () => Awaitable<Result>): Promise<Result> {
  const { runId, logger, hasCaller } = waiter;
  let deadline = Infinity;
  for (let ms = FIRST_PAUSE_MS; ; ms *= 2) {
    try {
      return await call();
    } catch (error) {
      if (!isTransient(error) || performance.now() >= deadline) throw error;
      if (ms === FIRST_PAUSE_MS) logger?.warn({ runId, err: forLog(error) }, "The run waits for its journal");
      const needsPerson = hasCaller && error.details?.isDiskFull;
      if (needsPerson || waiter.isStopping()) deadline = Math.min(deadline, performance.now() + GRACE_MS);
    }
    await new Promise((resolve) => setTimeout(resolve, Math.min(ms, LONGEST_PAUSE_MS)));
  }
}

export function isTransient(error: unknown): error is PactError {
  return hasCode(error, "journal_failed") && error.details?.transient === true;
}
