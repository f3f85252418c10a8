// What surrounds the tries of a node's code: the timeout of each, and the wait before the next.
import { UnannouncedPromise } from "../contract/stated.ts";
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

/** Ends a try that has failed, and waits until the node may be tried again. Throws if it may not. */
export async function awaitRetry(attempt: Attempt, code: VisitCode, halt: Halt, thrown: unknown): Promise<void> {
  const { host, site, number } = attempt;
  if (thrown instanceof UnannouncedPromise) attempt.abort(thrown);
  attempt.end();
  if (thrown instanceof UnannouncedPromise) throw thrown;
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
 * Settles as the node's work does, unless the node is given up first. One that changes nothing is given up as soon as
 * `halt` stops. An effect may be half done, so only its own timeout ends the wait for it.
 */
export function supervise(work: PromiseLike<unknown>, attempt: Attempt, halt: Halt): Promise<unknown> {
  const { node, path } = attempt.site;
  return new Promise((resolve, reject) => {
    let cancelTimer: (() => void) | undefined;
    const fail = (thrown: unknown): void => {
      cancelTimer?.();
      reject(thrown);
    };
    const giveUp = (reason: unknown): void => {
      fail(reason);
      attempt.abort(reason);
    };
    if (node.timeoutMs !== undefined) {
      cancelTimer = attempt.host.clock.setTimer(() => giveUp(timedOut(path, node.timeoutMs)), node.timeoutMs);
    }
    halt.watch(() => {
      if (attempt.over) return;
      if (!changesOutside(node)) giveUp(halt.reason);
      else if (halt.aborted) attempt.abort(halt.reason);
    });
    Promise.resolve(work).then((returned) => {
      cancelTimer?.();
      resolve(returned);
    }, fail);
  });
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
