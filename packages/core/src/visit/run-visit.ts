// One visit from its reads to its result, by the same code in a single process and on a distant worker.

import { AsyncResource } from "node:async_hooks";
import type { Awaitable } from "../awaitable.ts";
import { isThenable, STATE_A_CONTRACT, UnannouncedPromise } from "../contract/stated.ts";
import { blame } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import type { AnyContext } from "../graph/definition.ts";
import { changesOutside } from "../graph/plan.ts";
import type { VisitEnd } from "../scheduler/job.ts";
import { endByThrowing } from "../scheduler/results.ts";
import type { Change, TransitionOf } from "../scheduler/transition.ts";
import type { Fields } from "../state/containers.ts";
import { Attempt } from "./attempt.ts";
import { type Body, VisitContext } from "./context.ts";
import { finishing } from "./finish.ts";
import type { Halt } from "./halt.ts";
import type { VisitHost, VisitSite } from "./host.ts";
import { inOwnContext } from "./own-context.ts";
import { readAgain, readsOf } from "./reads.ts";
import { type Reservation, reserveSlot } from "./reservation.ts";
import { onlyInSight } from "./route.ts";
import { awaitRetry, supervise } from "./tries.ts";
import { applying } from "./waits.ts";
import { checkExit, checkWrites } from "./writes.ts";

/** It never throws: whatever happens is in the `VisitEnd`. */
export function runVisit(host: VisitHost, site: VisitSite, code: VisitCode, halt: Halt): Promise<VisitEnd> {
  return new Promise((resolve) => new Visit(host, site, code, halt, resolve).start());
}

/**
 * The steps of a visit, in their order. Each calls the next, and waits only if it has to: as one async function,
 * they would make a quick visit a tenth slower.
 */
export class Visit {
  readonly #host: VisitHost;
  readonly #site: VisitSite;
  readonly #code: VisitCode;
  readonly #halt: Halt;
  readonly #onEnd: (end: VisitEnd) => void;
  /** The async context of whoever started it. Set once `start` has returned, unless it has ended by then. */
  #outside: AsyncResource | undefined;
  #earlyEnd: VisitEnd | undefined;
  #effectStarted = false;
  #reserved: Reservation | undefined;

  /** `onEnd` is called once, and never before `start` has returned. */
  constructor(host: VisitHost, site: VisitSite, code: VisitCode, halt: Halt, onEnd: (end: VisitEnd) => void) {
    this.#host = host;
    this.#site = site;
    this.#code = code;
    this.#halt = halt;
    this.#onEnd = onEnd;
  }

  /** The next visit starts from `onEnd`, which therefore must not inherit an async context that this one enters. */
  start(): void {
    inOwnContext(() => this.#read());
    if (this.#earlyEnd) void Promise.resolve(this.#earlyEnd).then(this.#onEnd);
    else this.#outside = new AsyncResource("pactgraph.run");
  }

  #read(): void {
    try {
      const reading = readsOf(this.#code, this.#site, this.#host.limits);
      if (reading instanceof Promise || changesOutside(this.#site.node)) void this.#prepare(reading);
      else this.#begin(reading);
    } catch (thrown) {
      this.#fail(thrown);
    }
  }

  async #prepare(reading: Awaitable<Fields>): Promise<void> {
    let state: Fields;
    try {
      state = reading instanceof Promise ? await reading : reading;
      if (changesOutside(this.#site.node)) {
        const reserving = reserveSlot(this.#host, this.#site, this.#halt);
        this.#reserved = reserving && (await reserving);
        if (!this.#halt.stopped) await this.#host.recordIntent(this.#site);
      }
    } catch (thrown) {
      return this.#fail(thrown);
    }
    this.#begin(state);
  }

  /** Nothing may be awaited between this check and the node's start, or a stop could slip in. */
  #begin(state: Fields): void {
    if (this.#halt.stopped) return this.#end({ transition: undefined, effectStarted: false });
    this.#effectStarted = changesOutside(this.#site.node);
    this.#try(new Attempt(this.#host, this.#site, this.#reserved, 1), state);
  }

  #try(attempt: Attempt, state: Fields): void {
    const { node, answer } = this.#site;
    const code = this.#code;
    const body = answer ? applying(code, answer.value) : (code.spec.run as Body);
    let returned: unknown;
    try {
      const values = node.kind === "conditional" ? onlyInSight(state, node) : state;
      returned = body(values, new VisitContext(attempt, code, state) as AnyContext);
      if (isThenable(returned)) {
        if (!code.isStated && !answer) throw new UnannouncedPromise(returned, "run", STATE_A_CONTRACT);
        const check = (exit: unknown): void => this.#check(attempt, state, exit);
        const retry = (thrown: unknown): void => void this.#retry(attempt, state, thrown);
        const supervised = this.#halt.live || node.timeoutMs !== undefined;
        if (supervised) return supervise(returned, attempt, this.#halt, check, retry);
        return void Promise.resolve(returned).then(check, retry);
      }
    } catch (thrown) {
      return void this.#retry(attempt, state, thrown);
    }
    this.#check(attempt, state, returned);
  }

  #check(attempt: Attempt, state: Fields, returned: unknown): void {
    let outcome: string;
    let changes: Awaitable<Change[]>;
    try {
      attempt.end();
      const exit = checkExit(this.#site.node, returned);
      outcome = exit.outcome;
      const materials = { view: this.#site.view, state, attempt };
      changes = checkWrites(this.#code, materials, exit.writes, this.#host.limits);
    } catch (thrown) {
      return void this.#retry(attempt, state, thrown);
    }
    if (Array.isArray(changes)) return this.#finish(attempt, outcome, changes);
    void changes.then(
      (checked) => this.#finish(attempt, outcome, checked),
      (thrown) => this.#retry(attempt, state, thrown),
    );
  }

  async #retry(attempt: Attempt, state: Fields, thrown: unknown): Promise<void> {
    try {
      if (thrown instanceof UnannouncedPromise) attempt.abort(thrown);
      attempt.end();
      if (thrown instanceof UnannouncedPromise) throw thrown;
      await awaitRetry(attempt, this.#code, this.#halt, thrown);
    } catch (last) {
      return this.#fail(last, attempt);
    }
    this.#try(attempt.next(), readAgain(state));
  }

  #finish(attempt: Attempt, outcome: string, changes: Change[]): void {
    const { limits, isRecorded } = this.#host;
    const { checkpoints } = attempt;
    let transition: TransitionOf<"finished">;
    try {
      transition = finishing(this.#code, this.#site, { outcome, changes, checkpoints }, limits, isRecorded);
      if (this.#site.node.flow) attempt.intake.beforeWriting(transition.changes);
    } catch (thrown) {
      return this.#fail(thrown, attempt);
    }
    const { took } = attempt;
    this.#end({ transition: took ? { ...transition, took } : transition, effectStarted: this.#effectStarted });
  }

  #fail(thrown: unknown, attempt?: Attempt): void {
    if (thrown instanceof UnannouncedPromise && !this.#effectStarted) {
      return this.#end({ transition: undefined, effectStarted: false, fatal: blame(this.#site.path, thrown) });
    }
    const took = attempt?.took;
    const end = endByThrowing(this.#site, thrown, this.#effectStarted, this.#halt.stopped, took);
    this.#end({ ...end, ...(attempt?.said && { said: attempt.said, took }) });
  }

  #end(end: VisitEnd): void {
    this.#reserved?.free?.();
    if (this.#outside) this.#outside.runInAsyncScope(this.#onEnd, undefined, end);
    else this.#earlyEnd = end;
  }
}
