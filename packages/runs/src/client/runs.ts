import type { Clock, Journal, RunOptions, Sealed } from "pactgraph";
import { SYSTEM_CLOCK, unknownFields } from "pactgraph/internal/runs";
import { quote } from "pactgraph/internal/scheduler";
import { checkOptions, type MessageFor, programOf, refuseOptions } from "pactgraph/internal/visit";
import { checkRunId, DEFAULT_POLL_MS, notAPause, withQueue } from "../store.ts";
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

const STARTING = ["runId", "labels", "delay", "thread", "whenBusy", "maxSteps", "maxTokens", "limits"];
const ANSWERING = ["runId", "answers", "resolutions"];
const ATTENDING = ["signal", "onQuestion"];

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
  const { graphs = [], clock = SYSTEM_CLOCK, pollMs = DEFAULT_POLL_MS } = options;
  const client: Client = { journal: withQueue(journal), graphs, clock, pollMs };
  checkOptions({ clock });
  refuseOptions([
    ...unknownFields("option", options, ["graphs", "clock", "pollMs"]),
    ...(Array.isArray(graphs) ? [] : ["invalid graphs option. Use a list of sealed graphs."]),
    ...notAPause("pollMs", pollMs),
  ]);
  for (const sealed of graphs) programOf(sealed);

  const runs = {
    journal,
    async start(sealed: Sealed, input: unknown, given: StartOptions = {}) {
      check(sealed, given, STARTING);
      return start(client, sealed, input, given);
    },
    async execute(sealed: Sealed, input: unknown, given: StartOptions & Attending = {}) {
      check(sealed, given, [...STARTING, ...ATTENDING]);
      // A run whose signal has been aborted already must not start.
      const options = given.signal?.aborted ? { ...given, delay: "1d" as const } : given;
      return attend(client, sealed, await start(client, sealed, input, options), given);
    },
    async resume(sealed: Sealed, given: GoOnOptions) {
      check(sealed, given, [...ANSWERING, ...ATTENDING, "maxSteps", "maxTokens"]);
      return resume(client, sealed, { ...given });
    },
    async answer(sealed: Sealed, given: AnswerOptions) {
      check(sealed, given, ANSWERING);
      return answer(client, sealed, { ...given });
    },
    async send(sealed: Sealed, message: { runId: string } & MessageFor<unknown>) {
      programOf(sealed);
      return send(client, sealed, { ...message });
    },
    async cancel(runId: string, given: CancelOptions = {}) {
      refuseOptions([
        ...unknownFields("option", given, ["final", "by"]),
        ...(typeof (given.final ?? false) === "boolean" ? [] : ["invalid final. Use true or false."]),
        ...(typeof (given.by ?? "") === "string" ? [] : ["invalid by. Use a string."]),
      ]);
      const { final = false, by } = given;
      return cancel(client, runId, { final, ...(by !== undefined && { by }) });
    },
    async result(sealed: Sealed, runId: string, given: { signal?: AbortSignal } = {}) {
      check(sealed, given, ["signal"]);
      checkRunId(runId);
      return result(client, sealed, runId, given.signal);
    },
    waiting: async (runId: string) => stillWaiting(await look(client, runId)),
    watch: (runId: string, given?: Parameters<Runs["watch"]>[1]) => watch(client, runId, given),
  };
  return runs as Runs;
}

/** An option that a call cannot use is refused, since it would silently do nothing. */
function check(sealed: Sealed, options: RunOptions | undefined, usable: readonly string[]): void {
  programOf(sealed);
  checkOptions(options ?? {});
  const given = Object.entries(options ?? {}).filter(([name, value]) => value !== undefined && !usable.includes(name));
  const remedy = `It takes ${usable.join(", ")}. A worker takes registry, logger, onEvent and migrate.`;
  refuseOptions(given.map(([name]) => `option ${quote(name)} that this call cannot use. ${remedy}`));
}
