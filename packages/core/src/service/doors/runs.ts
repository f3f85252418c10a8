import { programOf, type Sealed } from "../../graph/seal.ts";
import type { Journal } from "../../journal/journal.ts";
import { checkOptions, rule } from "../../options.ts";
import { NEW_RUN } from "../../stored/run-rules.ts";
import type { Clock } from "../../time.ts";
import { cancel } from "../cancel.ts";
import { look, stillWaiting } from "../current-run.ts";
import { decide } from "../decide.ts";
import { resumeByWorkers } from "../requeue.ts";
import { sendMessage } from "../send.ts";
import { POLL_MS, serviceOf } from "../service.ts";
import { startQueued } from "../start.ts";
import { attendRun, untilEnded } from "../wait.ts";
import { watch } from "../watch.ts";
import { type Backend, checkedRuns } from "./checked-runs.ts";
import type { Runs, StartOptions } from "./runs-types.ts";

/** What a client needs besides its journal. */
export interface JournalRunsOptions {
  /** Older versions of graphs, whose schemas check the answers and messages for the runs that still follow them. */
  graphs?: readonly Sealed[];
  /** Replaces time. Give the workers the same one. */
  clock?: Clock;
  /** The longest that a call which waits goes without looking at its run. Default 250. */
  pollMs?: number;
}

const IN_JOURNAL = {
  labels: NEW_RUN.labels,
  thread: NEW_RUN.thread,
  whenBusy: rule.oneOf(["reject", "queue", "interrupt"]),
  isRepeat: rule.function,
};

/**
 * The client of the runs that `journalWorker` drives. It runs no node, and holds nothing that needs closing.
 *
 * @example
 * const runs = journalRuns(journal);
 * const runId = await runs.start(desk, { ticket });
 * const run = await runs.result(desk, runId);
 * @throws `options_invalid` or `graph_invalid`.
 */
export function journalRuns(journal: Journal, options: JournalRunsOptions = {}): Runs {
  checkOptions(options, { graphs: rule.listOf(rule.any), clock: NEW_RUN.clock, pollMs: POLL_MS });
  const service = serviceOf(journal, options);
  for (const sealed of service.graphs) programOf(sealed);

  const backend: Backend<StartOptions> = {
    start: (sealed, input, given) => startQueued(service, sealed, input, given),
    async execute(sealed, input, given) {
      // A run whose signal has been aborted already must not start.
      const held = given.signal?.aborted ? { ...given, delay: "1d" as const } : given;
      return attendRun(service, sealed, await startQueued(service, sealed, input, held), given);
    },
    async resume(sealed, given) {
      await resumeByWorkers(service, sealed, given);
      return attendRun(service, sealed, given.runId, given);
    },
    answer: async (sealed, given) => decide(service, sealed, await look(service, given.runId, sealed), given),
    send: (sealed, message) => sendMessage(service, sealed, message),
    cancel: (runId, request) => cancel(service, runId, request),
    result: (sealed, runId, signal) => untilEnded(service, sealed, runId, signal),
    waiting: async (runId) => stillWaiting(await look(service, runId)),
  };
  return { ...checkedRuns(backend, IN_JOURNAL), journal, watch: (runId, given) => watch(service, runId, given) };
}
