import type { Logger } from "pino";
import type { Usage } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import type { PactError } from "../errors.ts";
import type { Journal } from "../journal/journal.ts";
import { type RunLimits, refuseOptions } from "../limits.ts";
import type { Checkpoint } from "../scheduler/scheduler.ts";
import type { Question, Waiting } from "../scheduler/status.ts";
import { isPlainObject } from "../state/containers.ts";
import type { Envelope } from "../state/envelope.ts";
import { didYouMean, notACount, quote } from "../wording.ts";
import type { RunEvent } from "./events.ts";

/** A person's answer. `by` is recorded as given, so take it from your own sign-in. */
export interface Answer {
  value: unknown;
  by?: string;
}

/** Settles a visit that is in doubt: run it again, give it up, or record what it is known to have done. */
export type Resolution = { by?: string } & (
  | { action: "retry" }
  | { action: "fail" }
  | { action: "complete"; outcome?: string; writes?: Record<string, unknown> }
);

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
  /** Visits of nodes that run code, over the whole run. Default 1,000,000. */
  maxSteps?: number;
  /** No model is called once the run has spent this many tokens. A resume keeps it, unless given another. */
  maxTokens?: number;
  limits?: Partial<RunLimits>;
  /** Stored with the run, and shown in listings. */
  labels?: Readonly<Record<string, string>>;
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
  /** Lets the run go on although its graph has changed. Ignored if it has not. */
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
} & Ending<Output, Outcome>;

export type Ending<Output = unknown, Outcome = string> =
  | { status: "completed"; outcome: Outcome; output: Output }
  | { status: "suspended"; waiting: readonly Waiting[] }
  | { status: "failed"; error: PactError }
  | { status: "cancelled" };

const OPTIONS: ReadonlySet<string> = new Set<keyof ResumeOptions>([
  "runId",
  "registry",
  "journal",
  "signal",
  "logger",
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
  const { runId, maxSteps, maxTokens, labels, journal, signal, logger, onQuestion, onEvent } = options;
  const problems = [...notACount("maxSteps", maxSteps), ...notACount("maxTokens", maxTokens)];
  const demand = (given: unknown, fine: boolean, what: string, remedy: string): void => {
    if (given !== undefined && !fine) problems.push(`invalid ${what}. Use ${remedy}.`);
  };
  demand(runId, typeof runId === "string", "runId", "a string");
  demand(labels, !!labels && Object.values(labels).every((label) => typeof label === "string"), "label", "strings");
  demand(journal, typeof journal?.create === "function", "journal", "memoryJournal(), or one for a database");
  demand(signal, typeof signal?.addEventListener === "function", "signal", "an AbortSignal");
  demand(logger, typeof logger?.child === "function", "logger", "a pino logger");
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
