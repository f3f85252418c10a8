import { CLIENT } from "../../driver/client-rules.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import type { Journal } from "../../journal/journal.ts";
import { checkOptions, rule } from "../../options.ts";
import { NEW_RUN } from "../../stored/run-rules.ts";
import { type Clock, SYSTEM_CLOCK } from "../../time.ts";
import type { MessageFor } from "../../visit/messages.ts";
import { checkRunId, DEFAULT_POLL_MS, POLL_MS, withQueue } from "../store.ts";
import type { AnswerOptions, Attending, CancelOptions, GoOnOptions, Runs, StartOptions } from "../types.ts";
import { answer, stillWaiting } from "./answer.ts";
import { cancel } from "./cancel.ts";
import { type Client, look } from "./client.ts";
import { resume } from "./resume.ts";
import { send } from "./send.ts";
import { start } from "./start.ts";
import { attend, result } from "./wait.ts";
import { watch } from "./watch.ts";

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
};
const START = { ...CLIENT.start, ...IN_JOURNAL };
const EXECUTE = { ...CLIENT.execute, ...IN_JOURNAL };

/**
 * The client of the runs that `journalWorker` drives. It runs no node, and holds nothing that needs closing.
 *
 * @example
 * const runs = journalRuns(journal);
 * const runId = await runs.start(desk, { ticket });
 * const run = await runs.result(desk, runId);
 * @throws `options_invalid`, `graph_invalid`, or `queue_required` for a journal that has no queue.
 */
export function journalRuns(journal: Journal, options: JournalRunsOptions = {}): Runs {
  checkOptions(options, { graphs: rule.listOf(rule.any), clock: NEW_RUN.clock, pollMs: POLL_MS });
  const { graphs = [], clock = SYSTEM_CLOCK, pollMs = DEFAULT_POLL_MS } = options;
  const client: Client = { journal: withQueue(journal), graphs, clock, pollMs };
  for (const sealed of graphs) programOf(sealed);

  const runs = {
    journal,
    async start(sealed: Sealed, input: unknown, given: StartOptions = {}) {
      checkOptions(given, START);
      return start(client, sealed, input, given);
    },
    async execute(sealed: Sealed, input: unknown, given: StartOptions & Attending = {}) {
      checkOptions(given, EXECUTE);
      // A run whose signal has been aborted already must not start.
      const options = given.signal?.aborted ? { ...given, delay: "1d" as const } : given;
      return attend(client, sealed, await start(client, sealed, input, options), given);
    },
    async resume(sealed: Sealed, given: GoOnOptions) {
      programOf(sealed);
      checkOptions(given, CLIENT.resume, ["runId"]);
      return resume(client, sealed, { ...given });
    },
    async answer(sealed: Sealed, given: AnswerOptions) {
      programOf(sealed);
      checkOptions(given, CLIENT.answer, ["runId"]);
      return answer(client, sealed, { ...given });
    },
    async send(sealed: Sealed, message: { runId: string } & MessageFor<unknown>) {
      programOf(sealed);
      checkOptions(message, CLIENT.send, ["runId"]);
      return send(client, sealed, { ...message });
    },
    async cancel(runId: string, given: CancelOptions = {}) {
      checkOptions(given, CLIENT.cancel);
      const { final = false, by } = given;
      return cancel(client, runId, { final, ...(by !== undefined && { by }) });
    },
    async result(sealed: Sealed, runId: string, given: { signal?: AbortSignal } = {}) {
      programOf(sealed);
      checkOptions(given, CLIENT.result);
      checkRunId(runId);
      return result(client, sealed, runId, given.signal);
    },
    waiting: async (runId: string) => stillWaiting(await look(client, runId)),
    watch: (runId: string, given?: Parameters<Runs["watch"]>[1]) => watch(client, runId, given),
  };
  return runs as Runs;
}
