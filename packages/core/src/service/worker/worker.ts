import { randomUUID } from "node:crypto";
import { setTimeout as pause } from "node:timers/promises";
import type { RunOptions } from "../../driver/options.ts";
import type { Sealed } from "../../graph/seal.ts";
import type { Journal } from "../../journal/journal.ts";
import { LONGEST_PAUSE_MS } from "../../journal/outage.ts";
import { withJournal } from "../../journal/recorder.ts";
import { checkOptions, type Rules, rule } from "../../options.ts";
import { NEW_RUN, WORKER } from "../../stored/run-rules.ts";
import { forLog } from "../../thrown.ts";
import { withNoContext } from "../../visit/async-context.ts";
import { Alarm } from "../alarm.ts";
import { POLL_MS, serviceOf } from "../service.ts";
import { Capacity, defaultMaxBytes } from "./capacity.ts";
import { Graphs, type HeldGraph } from "./graphs.ts";
import { giveBack, serve, type Workplace } from "./serve.ts";

const DEFAULT_CONCURRENCY = 16;
/** A worker says this often what it serves, and counts as gone after three times as long. */
const REGISTER_MS = 20_000;

/** What a worker serves, and with what. */
export interface JournalWorkerOptions extends Pick<RunOptions, "registry" | "logger" | "onEvent" | "clock"> {
  journal: Journal;
  /** Every version whose runs it is to serve. `{ graph, migrate }` also adopts the runs of lower versions. */
  graphs: readonly (Sealed | HeldGraph)[];
  /** How many runs it drives at once. A run that only waits takes no place. Default 16. */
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
  const { journal, graphs: held, concurrency = DEFAULT_CONCURRENCY, storeRequests = false, ...rest } = given;
  const { clock: injected, pollMs: _, maxBytes = defaultMaxBytes(), ...options } = rest;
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
    if (room.limit === 0) return;
    const claims = await queue.claim({ worker, serves: graphs.serves, now: clock.now(), ...room });
    const taken = capacity.take(claims);
    if (taken.size < claims.length) {
      // Before any run starts: one that killed this worker would have these blamed with it.
      await Promise.all(claims.filter((claim) => !taken.has(claim)).map((claim) => giveBack(place, claim)));
      // With less room, the next poll reaches the small runs behind them.
      alarm.ring();
    }
    for (const [claim, load] of taken) {
      const served = withNoContext(() => serve(place, claim, load)).then(() => {
        capacity.free(claim);
        serving.delete(served);
        alarm.ring();
      });
      serving.add(served);
    }
  }

  async function work(): Promise<void> {
    logger?.info({ worker, graphs: graphs.serves.map(({ graph }) => graph), concurrency }, "Worker started");
    const stopListening = queue.listen(undefined, alarm.ring);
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
