import type { Capability } from "../capability/capability.ts";
import { messageOf, PactError } from "../errors.ts";
import type { CheckpointRequest } from "../graph/context.ts";
import type { VisitHost, VisitSite } from "./host.ts";
import type { Reservation } from "./reservation.ts";

/** A call of a tool or model that has started and has not ended. */
export interface OpenCall {
  abandon(reason: unknown): void;
}

/** One try of a visit: the runtime's side of it, which the node never sees. */
export class Attempt {
  readonly host: VisitHost;
  readonly site: VisitSite;
  readonly reserved: Reservation | undefined;
  /** How many calls of tools that are not replay-safe have started. */
  effects = 0;
  /** The calls that failed for certain, each with whether it counts among `effects`. */
  definiteCalls: Map<unknown, boolean> | undefined = undefined;
  checkpoints: CheckpointRequest[] | undefined = undefined;
  /** Set once its result no longer counts. What is left of the node may then call nothing. */
  over = false;
  openCalls: Set<OpenCall> | undefined = undefined;
  #controller: AbortController | undefined;
  #aborted: { reason: unknown } | undefined;
  #calls: Map<Capability, number> | undefined;

  constructor(host: VisitHost, site: VisitSite, reserved: Reservation | undefined) {
    this.reserved = reserved;
    this.host = host;
    this.site = site;
  }

  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#aborted) this.#controller.abort(this.#aborted.reason);
    return this.#controller.signal;
  }

  abort(reason: unknown): void {
    this.#aborted ??= { reason };
    this.#controller?.abort(reason);
  }

  /** Ends the try, and with it each call that the node has left open. */
  end(): void {
    this.over = true;
    if (this.openCalls) for (const call of this.openCalls) call.abandon(this.#aborted?.reason);
  }

  throwIfEnded(): void {
    if (this.#aborted) throw this.#aborted.reason;
    if (this.over)
      throw new PactError("boundary_violation", "A capability was used after its visit had ended. Await the call.");
  }

  /** One call's certain failure says nothing of the visit's other effects. With any of those, the visit is in doubt. */
  asVisitFailure(thrown: unknown): unknown {
    const counted = this.definiteCalls?.get(thrown);
    if (counted === undefined || this.effects === Number(counted)) return thrown;
    return new Error(`${messageOf(thrown)} (another call in this visit had already started)`, { cause: thrown });
  }

  /** Numbers the calls of each capability from 1. */
  countCall(capability: Capability): number {
    this.#calls ??= new Map();
    const number = (this.#calls.get(capability) ?? 0) + 1;
    this.#calls.set(capability, number);
    return number;
  }
}
