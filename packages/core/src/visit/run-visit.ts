// One visit from its reads to its result, by the same code in a single process and on a distant worker.

import { inOwnContext } from "../async-context.ts";
import { isThenable, STATE_A_CONTRACT, UnannouncedPromise } from "../contract/stated.ts";
import { blame } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import type { AnyContext } from "../graph/definition.ts";
import { changesOutside } from "../graph/plan.ts";
import type { VisitEnd } from "../scheduler/job.ts";
import { endByThrowing } from "../scheduler/results.ts";
import type { Fields } from "../state/containers.ts";
import { Attempt } from "./attempt.ts";
import { type Body, VisitContext } from "./context.ts";
import { finishing, type VisitResult } from "./finish.ts";
import type { Halt } from "./halt.ts";
import type { VisitHost, VisitSite } from "./host.ts";
import { readAgain, readsOf } from "./reads.ts";
import { type Reservation, reserveSlot } from "./reservation.ts";
import { onlyInSight } from "./route.ts";
import { awaitRetry, supervise } from "./tries.ts";
import { applying } from "./waits.ts";
import { checkExit, checkWrites } from "./writes.ts";

/** It never throws: whatever happens is in the `VisitEnd`. */
export function runVisit(host: VisitHost, site: VisitSite, code: VisitCode, halt: Halt): Promise<VisitEnd> {
  return inOwnContext(() => visit(host, site, code, halt));
}

async function visit(host: VisitHost, site: VisitSite, code: VisitCode, halt: Halt): Promise<VisitEnd> {
  const isEffect = changesOutside(site.node);
  let reserved: Reservation | undefined;
  let attempt: Attempt | undefined;
  try {
    const reading = readsOf(code, site, host.limits);
    let state = reading instanceof Promise ? await reading : reading;
    if (isEffect) {
      const reserving = reserveSlot(host, site, halt);
      reserved = reserving && (await reserving);
      if (!halt.stopped) await host.recordIntent(site);
    }
    // Nothing may be awaited between this check and the node's start, or an effect could start after a stop.
    if (halt.stopped) return { transition: undefined, effectStarted: false };

    let result: VisitResult | undefined;
    while (result === undefined) {
      attempt = attempt?.next() ?? new Attempt(host, site, reserved, 1);
      try {
        const running = callNode(attempt, code, state, halt);
        const returned = running instanceof Promise ? await running : running;
        attempt.end();
        const { outcome, writes } = checkExit(site.node, returned);
        const checking = checkWrites(code, { view: site.view, state, attempt }, writes, host.limits);
        const changes = checking instanceof Promise ? await checking : checking;
        result = { outcome, changes, checkpoints: attempt.checkpoints };
      } catch (thrown) {
        await awaitRetry(attempt, code, halt, thrown);
        state = readAgain(state);
      }
    }
    return finished(attempt as Attempt, code, result);
  } catch (thrown) {
    return failed(site, attempt, halt, thrown);
  } finally {
    reserved?.free?.();
  }
}

/** Gives the node's exit, or a promise of it that a timeout or a stop rejects. */
function callNode(attempt: Attempt, code: VisitCode, state: Fields, halt: Halt): unknown {
  const { node, answer } = attempt.site;
  const body = answer ? applying(code, answer.value) : (code.spec.run as Body);
  const values = node.kind === "conditional" ? onlyInSight(state, node) : state;
  const returned = body(values, new VisitContext(attempt, code, state) as AnyContext);
  if (!isThenable(returned)) return returned;
  if (!code.isStated && !answer) throw new UnannouncedPromise(returned, "run", STATE_A_CONTRACT);
  return halt.live || node.timeoutMs !== undefined ? supervise(returned, attempt, halt) : Promise.resolve(returned);
}

function finished(attempt: Attempt, code: VisitCode, result: VisitResult): VisitEnd {
  const { host, site } = attempt;
  const transition = finishing(code, site, result, host.limits, host.isRecorded);
  if (site.node.flow) attempt.taint.beforeWriting(transition.changes);
  const { took } = attempt;
  return { transition: took ? { ...transition, took } : transition, effectStarted: changesOutside(site.node) };
}

/** There is no `attempt` if the visit failed before its node was called. */
function failed(site: VisitSite, attempt: Attempt | undefined, halt: Halt, thrown: unknown): VisitEnd {
  const effectStarted = attempt !== undefined && changesOutside(site.node);
  if (thrown instanceof UnannouncedPromise && !effectStarted) {
    return { transition: undefined, effectStarted, fatal: blame(site.path, thrown) };
  }
  const took = attempt?.took;
  const end = endByThrowing(site, thrown, effectStarted, halt.stopped, took);
  return attempt?.said ? { ...end, said: attempt.said, took } : end;
}
