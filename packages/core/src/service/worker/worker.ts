import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import { withNoContext } from "../../async-context.ts";
import type { RunOptions } from "../../driver/options.ts";
import type { Sealed } from "../../graph/seal.ts";
import type { Journal } from "../../journal/journal.ts";
import { LONGEST_PAUSE_MS } from "../../journal/outage.ts";
import { withJournal } from "../../journal/recorder.ts";
import { checkOptions, type Rules, rule } from "../../options.ts";
import { NEW_RUN, WORKER } from "../../stored/run-rules.ts";
import { forLog } from "../../thrown.ts";
import { Alarm } from "../alarm.ts";
import { POLL_MS, serviceOf } from "../service.ts";
import { beginTurn, type OfferedTurn } from "./begin-turn.ts";
import { Capacity } from "./capacity.ts";
import { Graphs, type HeldGraph } from "./graphs.ts";
import { takeTurns } from "./nearby.ts";
import { giveBack, serve, type Workplace } from "./serve.ts";

/** A worker says this often what it serves, and counts as gone after three times as long. */
const REGISTER_MS = 20_000;

/** What a worker serves, and with what. */
export interface JournalWorkerOptions extends Pick<RunOptions, "registry" | "logger" | "onEvent" | "clock"> {
  journal: Journal;
  /** Every version whose runs it is to serve. `{ graph, migrate }` also adopts the runs of lower versions. */
  graphs: readonly (Sealed | HeldGraph)[];
  /**
   * How many runs it drives at once. A run that only waits takes no place. By default there is one place for each
   * 64 KiB of `maxBytes`, but only 16 while the heap is half full. While its polls are slow, it takes one run at a
   * time beyond those.
   */
  concurrency?: number;
  /**
   * Once the runs that it drives hold this many stored bytes, it takes only small ones. Default: a sixteenth of the
   * process's heap limit.
   */
  maxBytes?: number;
  /** How often it looks for work when nothing has told it of any. Default 250. */
  pollMs?: number;
  /** Stores all that calls were sent and gave with the run's events: requests, arguments and results. Default false. */
  storeRequests?: boolean;
}

/** Takes runs from a journal, and drives them. */
export interface JournalWorker {
  /** Works until `shutdown`, and resolves once it has drained. No run and no outage makes it reject. */
  run(): Promise<void>;
  /** Takes no more work, lets running effects finish, and hands its runs over. It resolves when `run` does. */
  shutdown(): Promise<void>;
}

const OPTIONS: Rules<JournalWorkerOptions> = {
  ...WORKER,
  journal: NEW_RUN.journal,
  clock: NEW_RUN.clock,
  concurrency: rule.count,
  maxBytes: rule.count,
  pollMs: POLL_MS,
  storeRequests: rule.flag,
};

/**
 * A worker for the runs of a journal that are queued, due, answered, sent to or interrupted. Any number may share one.
 *
 * @example
 * const worker = await journalWorker({ journal, graphs: [desk], registry });
 * process.once("SIGTERM", () => worker.shutdown());
 * await worker.run();
 * @throws `options_invalid`, `graph_invalid`, `preflight_failed`, `upgrade_required`, or
 * `journal_failed` if the database cannot be reached at the start.
 */
export async function journalWorker(given: JournalWorkerOptions): Promise<JournalWorker> {
  checkOptions(given, OPTIONS, ["journal", "graphs"]);
  const { journal, graphs: held, concurrency, storeRequests = false, ...rest } = given;
  const { clock: injected, pollMs: _, maxBytes, ...options } = rest;
  const service = serviceOf(journal, { ...rest, graphs: [] });
  const { clock, pollMs } = service;
  const graphs = new Graphs(held, { ...options, journal, clock });
  const { queue } = journal;
  const { logger } = options;
  const worker = randomUUID();
  const stop = new AbortController();
  const capacity = new Capacity(concurrency, maxBytes);
  const place: Workplace = { service, graphs, options, storeRequests, capacity, drain: stop.signal };
  const alarm = new Alarm();
  const serving = new Set<Promise<void>>();
  /** Whether its last poll may have left runs that are due, and how many hints of work it has heard. */
  let isBehind = true;
  let hints = 0;
  let registeredAt = 0;
  let failingSince: number | undefined;
  let running: Promise<void> | undefined;

  async function register(forMs: number): Promise<void> {
    await withJournal(() => queue.register(worker, graphs.serves, forMs));
    registeredAt = performance.now();
  }

  async function poll(): Promise<void> {
    if (failingSince !== undefined || performance.now() - registeredAt > REGISTER_MS) await register(3 * REGISTER_MS);
    // The store is back, and the leases of live owners may have run out. They get a head start, to store their results.
    if (failingSince !== undefined) await pause(Math.min(performance.now() - failingSince, 2 * LONGEST_PAUSE_MS));
    const room = capacity.room();
    isBehind ||= room.limit === 0;
    if (room.limit === 0) return;
    const askedAt = performance.now();
    const claims = await queue.claim({ worker, serves: graphs.serves, now: clock.now(), ...room });
    const taken = capacity.take(claims, performance.now() - askedAt);
    isBehind = claims.length === room.limit || taken.size < claims.length;
    if (taken.size < claims.length) {
      // Before any run starts: one that killed this worker would have these blamed with it.
      await Promise.all(claims.filter((claim) => !taken.has(claim)).map((claim) => giveBack(place, claim)));
    }
    // With less room, the next poll also reaches the small runs behind those that were given back.
    if (isBehind) alarm.ring();
    for (const [claim, load] of taken)
      occupy(
        claim.entry.runId,
        withNoContext(() => serve(place, claim, load)),
        () => true,
      );
  }

  /** Begins a turn at once, unless runs that were due before it are waiting. */
  function takeTurn(offered: OfferedTurn): Promise<boolean> | undefined {
    const { runId } = offered.turn;
    const isReady = !isBehind && failingSince === undefined && !stop.signal.aborted && graphs.holds(offered.sealed);
    const load = isReady && capacity.reserve(runId, offered.before.cost);
    if (!load) return undefined;
    return withNoContext(async () => {
      const heard = hints;
      const beginning = beginTurn(place, worker, offered);
      const served = beginning.then(
        (begun) => begun && serve(place, begun.claim, load, begun.work),
        () => {},
      );
      // No turn stood behind it at first, and one that has come since was announced, as mail is.
      occupy(runId, served, () => isBehind || hints !== heard);
      return (await beginning) !== undefined;
    });
  }

  /** Frees a run's place once it has been served. That may have made work due, which a poll then finds. */
  function occupy(runId: string, served: Promise<unknown>, mayLeaveWork: () => boolean): void {
    const freed = served.then(() => {
      capacity.free(runId);
      serving.delete(freed);
      if (mayLeaveWork()) alarm.ring();
    });
    serving.add(freed);
  }

  async function work(): Promise<void> {
    logger?.info(
      { worker, graphs: graphs.serves.map(({ graph }) => graph), concurrency: capacity.concurrency },
      "Worker started",
    );
    const stopListening = queue.listen(undefined, () => {
      hints++;
      alarm.ring();
    });
    const stopTaking = takeTurns(journal, takeTurn);
    while (!stop.signal.aborted) {
      // A test that moves its clock on need not wait for a poll in real time.
      const cancelTimer = injected?.setTimer(alarm.ring, 1);
      try {
        await poll();
        if (failingSince !== undefined) logger?.info({ worker }, "The journal is back");
        failingSince = undefined;
      } catch (err) {
        if (failingSince === undefined)
          logger?.error({ worker, err: forLog(err) }, "The journal has failed, and the worker will keep trying");
        failingSince ??= performance.now();
      }
      await alarm.sleep(pollMs);
      cancelTimer?.();
    }
    stopListening();
    stopTaking();
    await Promise.all(serving);
    await register(0).catch(() => {});
    logger?.info({ worker }, "Worker stopped");
  }

  await withJournal(() => journal.open());
  await register(3 * REGISTER_MS);
  // Whoever starts or stops the worker may be in one user's request, and the worker serves everyone.
  const run = (): Promise<void> => (running ??= withNoContext(work));
  return {
    run,
    shutdown() {
      withNoContext(() => stop.abort());
      alarm.ring();
      return run();
    },
  };
}
