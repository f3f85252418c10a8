// The rules for the options of a run. Every call that starts a run, goes on with one or sends to one picks from them.
import { isRegistry } from "../capability/registry.ts";
import type { Journal } from "../journal/journal.ts";
import { withJournal } from "../journal/recorder.ts";
import { ANY_LABELS, ID, LABELS, RUN_LIMIT_RULES } from "../limits.ts";
import { refuseOptions, rule } from "../options.ts";
import { ANSWER, RESOLUTION } from "../visit/decision-rules.ts";

export const NEW_RUN = {
  runId: ID,
  registry: rule.such(isRegistry, "createRegistry([…])"),
  journal: rule.having(["create"], "memoryJournal(), or one for a database"),
  signal: rule.signal,
  logger: rule.having(["child"], "a pino logger"),
  clock: rule.having(["now", "setTimer"], "fakeClock(), or a Clock of your own"),
  maxSteps: rule.count,
  maxTokens: rule.count,
  limits: rule.nested(RUN_LIMIT_RULES),
  labels: LABELS,
  thread: ID,
  onQuestion: rule.function,
  onEvent: rule.function,
};

/** What a run was started with may be given again. Earlier releases stored ids and labels of any length. */
export const STORED_RUN = { ...NEW_RUN, runId: rule.string, labels: ANY_LABELS };

/** The rules for the options that every worker takes, in a journal and on Temporal alike. */
export const WORKER = {
  graphs: rule.such((graphs) => Array.isArray(graphs) && graphs.length > 0, "a list of sealed graphs"),
  registry: NEW_RUN.registry,
  logger: NEW_RUN.logger,
  onEvent: NEW_RUN.onEvent,
};

export const DECISIONS = { answers: rule.recordOf(ANSWER), resolutions: rule.recordOf(RESOLUTION) };

/** A stored run's thread and labels cannot change, so options may only repeat them. */
export async function refuseOtherRun(
  journal: Journal,
  runId: string,
  given: { thread?: string | undefined; labels?: Readonly<Record<string, string>> },
): Promise<void> {
  if (given.thread === undefined && given.labels === undefined) return;
  const run = await withJournal(() => journal.summary(runId));
  const { thread = run.thread, labels = {} } = given;
  const remedy = "A run keeps the thread and the labels that it was started with.";
  if (thread !== run.thread) refuseOptions([`option "thread" that is not this run's thread. ${remedy}`]);
  if (Object.entries(labels).some(([name, label]) => run.labels[name] !== label)) {
    refuseOptions([`option "labels" with a label that this run lacks. ${remedy}`]);
  }
}
