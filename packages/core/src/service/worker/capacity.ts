// Decides what a worker takes on, so that no run, however large or deadly, keeps it from the others.
import { getHeapStatistics } from "node:v8";
import type { Claim, ClaimQuery } from "../../journal/queue.ts";
import { SUSPECT_DEATHS } from "./deaths.ts";

/** The longest that a worker takes no other work for a suspect's sake: once before it starts, and once after. */
const PATIENCE_MS = 10_000;
/** How long a run may go from one message to the next while others may be waiting for its place. */
const SLICE_MS = 2000;

/** While a run is decoded and stored again, it takes several times its stored size. */
export function defaultMaxBytes(): number {
  return Math.floor(getHeapStatistics().heap_size_limit / 16);
}

/** What one run takes up on a worker. It is kept up to date while the run goes on. */
export interface Load {
  readonly since: number;
  bytes: number;
  /** Several workers in a row have died with it, and it has finished no step since. */
  isSuspect: boolean;
}

/**
 * The runs that one worker is driving. They are bounded in number and in bytes, and a suspect is tried alone, so that
 * if the worker dies, no other run is blamed.
 */
export class Capacity {
  readonly #concurrency: number;
  readonly #maxBytes: number;
  readonly #loads = new Map<string, Load>();
  /** While it lets its runs come to rest, to make way for a suspect: when it will try that one beside them after all. */
  #drainsUntil: number | undefined;
  #aloneUntil = 0;

  constructor(concurrency: number, maxBytes: number) {
    this.#concurrency = concurrency;
    this.#maxBytes = maxBytes;
  }

  /** What the worker may ask the queue for now. */
  room(): Pick<ClaimQuery, "limit" | "except" | "maxBytes" | "maxAttempts"> {
    const hasSuspect = this.#hasSuspect();
    const pausedUntil = hasSuspect ? this.#aloneUntil : (this.#drainsUntil ?? 0);
    const isPaused = this.#loads.size > 0 && performance.now() < pausedUntil;
    return {
      limit: isPaused ? 0 : this.#concurrency - this.#loads.size,
      except: [...this.#loads.keys()],
      maxBytes: this.#largestRun(),
      maxAttempts: hasSuspect ? SUSPECT_DEATHS - 1 : Number.MAX_SAFE_INTEGER,
    };
  }

  /** Takes on those claims that it has room for, in their order. The others must be given back. */
  take(claims: readonly Claim[]): Map<Claim, Load> {
    const taken = new Map<Claim, Load>();
    for (const claim of this.#withSuspectAlone(claims)) {
      if (claim.bytes > this.#largestRun()) continue;
      const load = { since: performance.now(), bytes: claim.bytes, isSuspect: isSuspect(claim) };
      this.#loads.set(claim.entry.runId, load);
      taken.set(claim, load);
    }
    return taken;
  }

  /** Whether a run that could as well go on later should go to the back of the line. */
  mustMakeWay({ since }: Load): boolean {
    const isCrowded = this.#loads.size >= this.#concurrency || this.#drainsUntil !== undefined;
    return isCrowded && performance.now() - since > SLICE_MS;
  }

  free({ entry }: Claim): void {
    this.#loads.delete(entry.runId);
  }

  #withSuspectAlone(claims: readonly Claim[]): readonly Claim[] {
    const now = performance.now();
    const suspect = claims.find(isSuspect);
    const drainsUntil = this.#drainsUntil ?? now + PATIENCE_MS;
    const mustDrain = suspect !== undefined && this.#loads.size > 0 && now < drainsUntil;
    this.#drainsUntil = mustDrain ? drainsUntil : undefined;
    if (suspect === undefined) return claims;
    this.#aloneUntil = now + PATIENCE_MS;
    return mustDrain ? [] : [suspect];
  }

  #hasSuspect(): boolean {
    return [...this.#loads.values()].some((load) => load.isSuspect);
  }

  /**
   * Below its bound, a worker takes a run of any size, or the largest would never get a turn. Above it, it still takes
   * those that are no larger than one place's share, or a large run that lasts would shut out all others.
   */
  #largestRun(): number {
    let bytes = 0;
    for (const load of this.#loads.values()) bytes += load.bytes;
    return bytes < this.#maxBytes ? Number.MAX_SAFE_INTEGER : Math.floor(this.#maxBytes / this.#concurrency);
  }
}

function isSuspect({ attempts }: Claim): boolean {
  return attempts >= SUSPECT_DEATHS;
}
