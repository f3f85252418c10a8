// What surrounds the tries of a node's code: the timeout of each, and the wait before the next.
import { AsyncResource } from "node:async_hooks";
import { blame, PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import { changesOutside } from "../graph/plan.ts";
import { quote } from "../wording.ts";
import type { Attempt } from "./attempt.ts";
import type { Halt } from "./halt.ts";

const DEFAULT_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 30_000;
/** Mistakes in the node's own code, which a second try would only repeat. */
const NOT_WORTH_RETRYING = new Set(["boundary_violation", "capability_undeclared", "unrouted_outcome"]);

/** Waits until the node may be tried again. Throws if it may not. */
export async function awaitRetry(attempt: Attempt, code: VisitCode, halt: Halt, thrown: unknown): Promise<void> {
  const { host, site, number } = attempt;
  const failure = attempt.asVisitFailure(thrown);
  if (halt.stopped || number >= site.node.attempts || !isWorthRetrying(code, thrown)) throw failure;
  const delayMs = Math.max(backoff(code, number), askedWait(thrown));
  host.emit?.({ type: "retry", node: site.path, attempt: number, delayMs, error: blame(site.path, thrown) });
  let cancel = (): void => {};
  await halt.race(
    new Promise<void>((resolve) => {
      cancel = host.clock.setTimer(resolve, delayMs);
    }),
  );
  cancel();
  if (halt.stopped) throw failure;
}

/**
 * Calls `onReturn` or `onThrow`, once. A node that changes nothing is given up as soon as `halt` stops. Only its own
 * timeout ends the wait for an effect.
 */
export function supervise(
  work: PromiseLike<unknown>,
  attempt: Attempt,
  halt: Halt,
  onReturn: (returned: unknown) => void,
  onThrow: (thrown: unknown) => void,
): void {
  const { node, path } = attempt.site;
  const context = new AsyncResource("pactgraph.visit");
  let isSettled = false;
  let cancelTimer: (() => void) | undefined;
  const settle = (how: (value: unknown) => void, value: unknown): void => {
    if (isSettled) return;
    isSettled = true;
    cancelTimer?.();
    how(value);
  };
  const abandon = (reason: unknown): void => {
    // Neither in the async context of whoever stops it, nor at once: the scheduler may be stopping other jobs.
    settle(() => queueMicrotask(() => context.runInAsyncScope(onThrow, undefined, reason)), undefined);
    attempt.abort(reason);
  };
  if (node.timeoutMs !== undefined) {
    cancelTimer = attempt.host.clock.setTimer(() => abandon(timedOut(path, node.timeoutMs)), node.timeoutMs);
  }
  halt.watch(() => {
    if (attempt.over) return;
    if (!changesOutside(node)) abandon(halt.reason);
    else if (halt.aborted) attempt.abort(halt.reason);
  });
  void Promise.resolve(work).then(
    (returned) => settle(onReturn, returned),
    (thrown) => settle(onThrow, thrown),
  );
}

function timedOut(node: string, timeoutMs: number | undefined): PactError {
  const message = `node ${quote(node)} did not finish within ${timeoutMs} ms. Make it faster, or raise its timeoutMs.`;
  return new PactError("node_timeout", message, { node });
}

function isWorthRetrying({ spec }: VisitCode, thrown: unknown): boolean {
  if (spec.retry?.when) return spec.retry.when(thrown);
  return !(thrown instanceof PactError && (NOT_WORTH_RETRYING.has(thrown.code) || thrown.details?.retryable === false));
}

/** How long a server has asked its caller to stay away. */
function askedWait(thrown: unknown): number {
  const wait = thrown instanceof PactError && thrown.details?.retryAfterMs;
  return Number.isFinite(wait) ? Number(wait) : 0;
}

function backoff({ spec }: VisitCode, tries: number): number {
  const first = spec.retry?.backoffMs ?? DEFAULT_BACKOFF_MS;
  const full = Math.min(first * 2 ** Math.min(tries - 1, 32), Math.max(first, LONGEST_BACKOFF_MS));
  return Math.round(full * (1 - Math.random() / 2));
}
