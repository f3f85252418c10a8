// Decides what a worker takes on, so that no run, however large or deadly, keeps it from the others.
import { getHeapStatistics } from "node:v8";
import type { Claim, ClaimQuery } from "../../journal/queue.ts";
import { SUSPECT_DEATHS } from "./deaths.ts";

/** The longest that a worker takes no other work for a suspect's sake: once before it starts, and once after. */
const PATIENCE_MS = 10_000;
/** How long a run may go from one message to the next while others may be waiting for its place. */
const SLICE_MS = 2000;
/** What a worker reckons for a run of which it knows nothing yet, in stored bytes. */
const BYTES_PER_PLACE = 65_536;
/** The places that a worker has by default however strained its process is. */
const LEAST_PLACES = 16;
/** Suspects are tried one at a time. So a worker takes only so many runs that its own death would make suspects. */
const MOST_NEAR_SUSPECTS = 16;
/** A poll that takes longer shows an event loop, or a store, that has enough to do. */
const SLOW_POLL_MS = 250;
/** A worker takes a backlog in parts, so that it notices a strain in time, and other workers get their share. */
const MOST_PER_POLL = 64;

/** While a run is decoded and stored again, it takes several times its stored size. */
function defaultMaxBytes(): number {
  return Math.floor(getHeapStatistics().heap_size_limit / 16);
}

/** What one run takes up on a worker. It is kept up to date while the run goes on. */
export interface Load {
  readonly since: number;
  bytes: number;
  /** How many workers in a row have died with it. It is 0 again once it has finished a step. */
  deaths: number;
}

/**
 * The runs that one worker is driving. They are bounded in number and in bytes, and a suspect is tried alone, so that
 * if the worker dies, no other run is blamed.
 */
export class Capacity {
  readonly concurrency: number;
  /** Whether the user has left the number of places to the worker. */
  readonly #adapts: boolean;
  readonly #maxBytes: number;
  readonly #loads = new Map<string, Load>();
  /** While it lets its runs come to rest, to make way for a suspect: when it will try that one beside them after all. */
  #drainsUntil: number | undefined;
  #aloneUntil = 0;
  #isSlow = false;

  constructor(concurrency: number | undefined, maxBytes = defaultMaxBytes()) {
    this.concurrency = concurrency ?? Math.max(LEAST_PLACES, Math.floor(maxBytes / BYTES_PER_PLACE));
    this.#adapts = concurrency === undefined;
    this.#maxBytes = maxBytes;
  }

  /** What the worker may ask the queue for now. */
  room(): Pick<ClaimQuery, "limit" | "except" | "maxBytes" | "maxAttempts"> {
    // Only a poll can show that polls are quick again, so after a slow one it still asks for one run at a time.
    const free = this.#freePlaces() || Math.min(1, this.#freePlaces(false));
    return {
      limit: Math.min(free, MOST_PER_POLL),
      except: [...this.#loads.keys()],
      maxBytes: this.#largestRun(),
      maxAttempts: this.#mostDeaths(),
    };
  }

  /** Keeps a place for a run that is about to be stored, if there is room. */
  reserve(runId: string, bytes: number): Load | undefined {
    if (this.#loads.has(runId) || this.#freePlaces() === 0 || bytes > this.#largestRun()) return undefined;
    const load = { since: performance.now(), bytes, deaths: 0 };
    this.#loads.set(runId, load);
    return load;
  }

  /** Takes on those claims of a poll that it has room for, in their order. The others must be given back. */
  take(claims: readonly Claim[], pollMs: number): Map<Claim, Load> {
    this.#isSlow = pollMs > SLOW_POLL_MS;
    const taken = new Map<Claim, Load>();
    for (const claim of this.#withSuspectAlone(claims)) {
      if (claim.bytes > this.#largestRun() || this.#loads.size >= this.concurrency) continue;
      if (this.#loads.has(claim.entry.runId) || (claim.attempts > 0 && claim.attempts > this.#mostDeaths())) continue;
      const load = { since: performance.now(), bytes: claim.bytes, deaths: claim.attempts };
      this.#loads.set(claim.entry.runId, load);
      taken.set(claim, load);
    }
    return taken;
  }

  /** Whether a run that could as well go on later should go to the back of the line. */
  mustMakeWay({ since }: Load): boolean {
    const isCrowded = this.#loads.size >= this.#places() || this.#drainsUntil !== undefined;
    return isCrowded && performance.now() - since > SLICE_MS;
  }

  free(runId: string): void {
    this.#loads.delete(runId);
  }

  #freePlaces(isSlow = this.#isSlow): number {
    const pausedUntil = this.#hasSuspect() ? this.#aloneUntil : (this.#drainsUntil ?? 0);
    const isPaused = this.#loads.size > 0 && performance.now() < pausedUntil;
    return isPaused ? 0 : Math.max(0, this.#places(isSlow) - this.#loads.size);
  }

  /** A run may hold far more than it has stored, or keep the event loop busy, and only the process can tell. */
  #places(isSlow = this.#isSlow): number {
    if (!this.#adapts) return this.concurrency;
    const { used_heap_size: used, heap_size_limit: limit } = getHeapStatistics();
    return isSlow || used > limit / 2 ? LEAST_PLACES : this.concurrency;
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
    return [...this.#loads.values()].some(({ deaths }) => deaths >= SUSPECT_DEATHS);
  }

  /** The most deaths that a run may have on its count, to be taken now. */
  #mostDeaths(): number {
    const near = [...this.#loads.values()].filter(({ deaths }) => deaths === SUSPECT_DEATHS - 1);
    if (near.length >= MOST_NEAR_SUSPECTS) return SUSPECT_DEATHS - 2;
    return this.#hasSuspect() ? SUSPECT_DEATHS - 1 : Number.MAX_SAFE_INTEGER;
  }

  /**
   * Below its bound, a worker takes a run of any size, or the largest would never get a turn. Above it, it still takes
   * those that are no larger than one place's share, or a large run that lasts would shut out all others.
   */
  #largestRun(): number {
    let bytes = 0;
    for (const load of this.#loads.values()) bytes += load.bytes;
    return bytes < this.#maxBytes ? Number.MAX_SAFE_INTEGER : Math.floor(this.#maxBytes / this.concurrency);
  }
}

function isSuspect({ attempts }: Claim): boolean {
  return attempts >= SUSPECT_DEATHS;
}
