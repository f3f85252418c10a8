import type { Logger } from "pino";
import type { Usage } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import type { Journal } from "../journal/journal.ts";
import { type RunLimits, refuseOptions } from "../limits.ts";
import type { Answer, Resolution } from "../scheduler/decisions.ts";
import type { Ending } from "../scheduler/ending.ts";
import type { Bounds, Checkpoint } from "../scheduler/scheduler.ts";
import type { Pending, Question } from "../scheduler/status.ts";
import { isPlainObject } from "../state/containers.ts";
import type { Envelope } from "../state/envelope.ts";
import type { Clock } from "../time.ts";
import type { RunEvent } from "../visit/events.ts";
import { didYouMean, notACount, quote } from "../wording.ts";

/** Accepts a changed graph for a stored run. `{}` is enough where nothing was renamed or dropped. */
export interface Migration {
  /** From a node's old path to its new name. */
  nodes?: Readonly<Record<string, string>>;
  /** From a key's old name to its new one, or to null to drop its value. */
  keys?: Readonly<Record<string, string | null>>;
  by?: string;
}

/** What a run is given besides its input. */
export interface RunOptions {
  /** Default: a random UUID. */
  runId?: string;
  registry?: Registry;
  journal?: Journal;
  signal?: AbortSignal;
  logger?: Logger;
  /** Replaces time, for sleeps, deadlines, timeouts, retries and records. Leases keep to real time. */
  clock?: Clock;
  /** Visits of nodes that run code, over the whole run. Default 1,000,000. */
  maxSteps?: number;
  /** No model is called once the run has spent this many tokens. A resume keeps it, unless given another. */
  maxTokens?: number;
  limits?: Partial<RunLimits>;
  /** Stored with the run, and shown in listings. */
  labels?: Readonly<Record<string, string>>;
  /** Makes the run the next turn of this thread, whose values its `thread` keys start from. It needs a journal. */
  thread?: string;
  /** Answers human nodes in this process. Without it, or when it returns nothing, the run suspends. */
  onQuestion?: (
    question: Question,
    options: { signal: AbortSignal },
  ) => Answer | undefined | Promise<Answer | undefined>;
  onEvent?: (event: RunEvent) => void;
}

/** What `resume` is given. */
export interface ResumeOptions extends RunOptions {
  runId: string;
  journal: Journal;
  /** By question id. */
  answers?: Record<string, Answer>;
  /** By the id of the doubt. */
  resolutions?: Record<string, Resolution>;
  /** Takes the run from an owner whose lease has not run out, and fences that owner. */
  takeOver?: boolean;
  /** Lets the run go on although its graph has changed, or a capability that it chose has left the registry. */
  migrate?: Migration;
}

/** Where a run stands when `execute` or `resume` returns. */
export type Run<Output = unknown, Outcome = string> = {
  runId: string;
  envelope: Envelope;
  /** By node path. */
  visits: Readonly<Record<string, number>>;
  checkpoints: readonly Checkpoint[];
  usage: Usage;
  /** The timers and topics that it waits for. */
  pending: readonly Pending[];
  /** The paths of the visits that were undone, in that order. */
  undone: readonly string[];
} & Ending<Output, Outcome>;

const OPTIONS: ReadonlySet<string> = new Set<keyof ResumeOptions>([
  "runId",
  "registry",
  "journal",
  "signal",
  "logger",
  "clock",
  "maxSteps",
  "maxTokens",
  "limits",
  "labels",
  "onQuestion",
  "onEvent",
  "answers",
  "resolutions",
  "takeOver",
  "migrate",
]);

export function checkOptions(options: RunOptions): void {
  const { runId, maxSteps, maxTokens, labels, journal, signal, logger, clock, onQuestion, onEvent } = options;
  const problems = [...notACount("maxSteps", maxSteps), ...notACount("maxTokens", maxTokens)];
  const demand = (given: unknown, fine: boolean, what: string, remedy: string): void => {
    if (given !== undefined && !fine) problems.push(`invalid ${what}. Use ${remedy}.`);
  };
  demand(runId, typeof runId === "string", "runId", "a string");
  demand(labels, !!labels && Object.values(labels).every((label) => typeof label === "string"), "label", "strings");
  demand(journal, typeof journal?.create === "function", "journal", "memoryJournal(), or one for a database");
  demand(signal, typeof signal?.addEventListener === "function", "signal", "an AbortSignal");
  demand(logger, typeof logger?.child === "function", "logger", "a pino logger");
  demand(
    clock,
    typeof clock?.now === "function" && typeof clock.setTimer === "function",
    "clock",
    "fakeClock(), or a Clock of your own",
  );
  demand(onQuestion, typeof onQuestion === "function", "onQuestion", "a function");
  demand(onEvent, typeof onEvent === "function", "onEvent", "a function");
  const { answers, resolutions, migrate } = options as ResumeOptions;
  demand(answers, isPlainObject(answers), "answers option", "a plain object, by question id");
  demand(resolutions, isPlainObject(resolutions), "resolutions option", "a plain object, by the id of the doubt");
  demand(migrate, isPlainObject(migrate), "migrate option", "a plain object; {} accepts the change");
  for (const name in options) {
    // A caller's own settings may ride along. A misspelled `journal` would silently cost durability.
    const hint = OPTIONS.has(name) ? "" : didYouMean(name, OPTIONS);
    if (hint) problems.push(`unknown option ${quote(name)}.${hint}`);
  }
  refuseOptions(problems);
}

/** The fields of a record that keep these options with the run. */
export function keptOptions({ maxTokens, maxSteps, limits }: RunOptions): { maxTokens?: number; bounds?: Bounds } {
  const bounds = (maxSteps || limits) && { ...(maxSteps && { maxSteps }), ...(limits && { limits: { ...limits } }) };
  return { ...(maxTokens && { maxTokens }), ...(bounds && { bounds }) };
}
