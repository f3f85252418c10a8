import type { Capability } from "../capability/capability.ts";
import { DefiniteError, messageOf, PactError } from "../errors.ts";
import type { CheckpointRequest } from "../graph/context.ts";
import { hasEffect } from "../graph/plan.ts";
import type { VisitHost, VisitSite } from "./host.ts";
import type { Reservation } from "./reservation.ts";
import { VisitTaint } from "./visit-taint.ts";

/** A call of a tool or model. */
export interface AttemptCall {
  readonly capability: Capability;
  readonly number: number;
  /** Does nothing unless the call is under way. */
  abandon(reason: unknown): void;
}

/** One try of a visit: the runtime's side of it, which the node never sees. */
export class Attempt {
  readonly host: VisitHost;
  readonly site: VisitSite;
  readonly reserved: Reservation | undefined;
  /** Which try of its visit this is, from 1. A request that a model repeats by itself counts as a try too. */
  number: number;
  readonly #isFirst: boolean;
  /** How many calls of tools that change something have started. */
  effects = 0;
  /** What its model has said so far, in a reply that its user may be reading. */
  said = "";
  /** This try of an effect, or an earlier one, has failed with no definite result. */
  #mayHaveActed = false;
  /** The calls that failed for certain, each with whether it counts among `effects`. */
  definiteCalls: Map<unknown, boolean> | undefined = undefined;
  checkpoints: CheckpointRequest[] | undefined = undefined;
  /** Set once its result no longer counts. What is left of the node may then call nothing. */
  over = false;
  #taint: VisitTaint | undefined;
  #controller: AbortController | undefined;
  #aborted: { reason: unknown } | undefined;
  readonly #calls: AttemptCall[] = [];

  constructor(host: VisitHost, site: VisitSite, reserved: Reservation | undefined, number: number) {
    this.number = number;
    this.#isFirst = number === 1;
    this.reserved = reserved;
    this.host = host;
    this.site = site;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#aborted) this.#controller.abort(this.#aborted.reason);
    return this.#controller.signal;
  }

  get taint(): VisitTaint {
    this.#taint ??= new VisitTaint(this.host, this.site);
    return this.#taint;
  }

  /** See `VisitTaint.took`. In a plan that tracks no taint, most visits have no `VisitTaint`. */
  get took(): readonly string[] | undefined {
    return (this.site.node.flow ? this.taint : this.#taint)?.took;
  }

  next(): Attempt {
    const next = new Attempt(this.host, this.site, this.reserved, this.number + 1);
    next.#mayHaveActed = this.#mayHaveActed;
    return next;
  }

  abort(reason: unknown): void {
    this.#aborted ??= { reason };
    this.#controller?.abort(reason);
  }

  mayRepeatCall(): boolean {
    if (this.#isFirst) this.number++;
    return this.#isFirst;
  }

  /** Ends the try, and with it each call that the node has left open. */
  end(): void {
    this.over = true;
    for (const call of this.#calls) call.abandon(this.#aborted?.reason);
  }

  throwIfEnded(): void {
    if (this.#aborted) throw this.#aborted.reason;
    if (this.over)
      throw new PactError("boundary_violation", "A capability was used after its visit had ended. Await the call.");
  }

  /**
   * A `DefiniteError` says only that its own call had no effect. If another call or an earlier try may have had one,
   * the visit fails with a plain error, which puts it in doubt.
   */
  asVisitFailure(thrown: unknown): unknown {
    const counted = this.definiteCalls?.get(thrown);
    const isDefinite = thrown instanceof DefiniteError;
    const hasOthers = counted !== undefined && this.effects > Number(counted);
    this.#mayHaveActed ||= hasOthers || (!isDefinite && hasEffect(this.site.node));
    if (!isDefinite || !this.#mayHaveActed) return thrown;
    const other = hasOthers ? "another call in this visit had already started" : "an earlier try may have taken effect";
    return new Error(`${messageOf(thrown)} (${other})`, { cause: thrown });
  }

  /** Adds a call, and gives its number among the calls of its capability, from 1. */
  enlist(call: AttemptCall): number {
    const previous = this.#calls.findLast(({ capability }) => capability === call.capability);
    this.#calls.push(call);
    return (previous?.number ?? 0) + 1;
  }
}
