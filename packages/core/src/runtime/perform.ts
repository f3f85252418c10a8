// Runs a node's code under its contract: its timeout, its retries, and the checks on what it returns.
import { setTimeout as sleep } from "node:timers/promises";
import { blame, PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import type { CheckpointRequest } from "../graph/context.ts";
import type { AnyContext } from "../graph/definition.ts";
import { needsIntent } from "../graph/plan.ts";
import type { Change } from "../scheduler/transition.ts";
import type { Fields } from "../state/containers.ts";
import { quote } from "../wording.ts";
import { Attempt } from "./attempt.ts";
import { VisitContext } from "./context.ts";
import type { Halt, Watch } from "./halt.ts";
import type { VisitHost, VisitSite } from "./host.ts";
import type { Reservation } from "./reservation.ts";
import { checkExit, checkWrites } from "./writes.ts";

const DEFAULT_BACKOFF_MS = 100;
const LONGEST_BACKOFF_MS = 30_000;
/** Mistakes in the node's own code, which a second try would only repeat. */
const NOT_WORTH_RETRYING = new Set(["boundary_violation", "capability_undeclared", "unrouted_outcome"]);

export type Body = (state: Fields, context: AnyContext) => unknown;

export interface VisitResult {
  readonly outcome: string;
  readonly changes: Change[];
  readonly checkpoints: CheckpointRequest[] | undefined;
}

/** Throws what the last try threw. A replay-safe node is given up as soon as `halt` stops. */
export async function perform(
  host: VisitHost,
  site: VisitSite,
  code: VisitCode,
  body: Body,
  state: Fields,
  halt: Halt,
  reserved?: Reservation,
): Promise<VisitResult> {
  for (let tries = 1; ; tries++) {
    const attempt = new Attempt(host, site, reserved);
    try {
      let returned = body(state, new VisitContext(attempt, code, state) as AnyContext);
      if (isThenable(returned)) {
        const supervised = halt.live || site.node.timeoutMs !== undefined;
        returned = await (supervised ? supervise(returned, attempt, halt) : returned);
      }
      attempt.end();
      const { outcome, writes } = checkExit(site.node, returned);
      const changes = checkWrites(code, site.view, writes, host.limits);
      return {
        outcome,
        changes: changes instanceof Promise ? await changes : changes,
        checkpoints: attempt.checkpoints,
      };
    } catch (thrown) {
      attempt.end();
      if (halt.stopped || tries >= site.node.attempts || !isWorthRetrying(code, thrown))
        throw attempt.asVisitFailure(thrown);
      const delayMs = backoff(code, tries);
      host.emit?.({ type: "retry", node: site.path, attempt: tries, delayMs, error: blame(site.path, thrown) });
      await halt.race(sleep(delayMs, undefined, { signal: halt.signal }));
      if (halt.stopped) throw thrown;
    }
  }
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as PromiseLike<unknown> | undefined)?.then === "function";
}

/** An effect is never abandoned because of a halt: only its own timeout ends the wait for it. */
function supervise(work: PromiseLike<unknown>, attempt: Attempt, halt: Halt): Promise<unknown> {
  const { node, path } = attempt.site;
  return new Promise((resolve, reject) => {
    let timer: NodeJS.Timeout | undefined;
    let watch: Watch | undefined;
    const settle = (how: (value: unknown) => void, value: unknown): void => {
      if (timer) clearTimeout(timer);
      halt.unwatch(watch);
      how(value);
    };
    const abandon = (reason: unknown): void => {
      settle(reject, reason);
      attempt.abort(reason);
    };
    if (node.timeoutMs !== undefined) {
      timer = setTimeout(() => abandon(timedOut(path, node.timeoutMs)), node.timeoutMs);
    }
    watch = halt.watch(() => {
      if (!needsIntent(node)) abandon(halt.reason);
      else if (halt.cancelled) attempt.abort(halt.reason);
    });
    work.then(
      (returned) => settle(resolve, returned),
      (thrown) => settle(reject, thrown),
    );
  });
}

function timedOut(node: string, timeoutMs: number | undefined): PactError {
  const message = `node ${quote(node)} did not finish within ${timeoutMs} ms. Make it faster, or raise its timeoutMs.`;
  return new PactError("node_timeout", message, { node });
}

function isWorthRetrying({ spec }: VisitCode, thrown: unknown): boolean {
  if (spec.retry?.when) return spec.retry.when(thrown);
  return !(thrown instanceof PactError && NOT_WORTH_RETRYING.has(thrown.code));
}

function backoff({ spec }: VisitCode, tries: number): number {
  const first = spec.retry?.backoffMs ?? DEFAULT_BACKOFF_MS;
  const full = Math.min(first * 2 ** Math.min(tries - 1, 32), Math.max(first, LONGEST_BACKOFF_MS));
  return Math.round(full * (1 - Math.random() / 2));
}
