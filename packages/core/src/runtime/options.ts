import type { Logger } from "pino";
import type { Usage } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import type { PactError } from "../errors.ts";
import type { Journal } from "../journal/journal.ts";
import { type RunLimits, refuseOptions } from "../limits.ts";
import type { Checkpoint } from "../scheduler/scheduler.ts";
import type { Question, Waiting } from "../scheduler/status.ts";
import type { Envelope } from "../state/envelope.ts";
import { notACount, quote } from "../wording.ts";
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

export function checkOptions({ runId, maxSteps, maxTokens, labels, journal }: RunOptions): void {
  const problems = [...notACount("maxSteps", maxSteps), ...notACount("maxTokens", maxTokens)];
  if (runId !== undefined && typeof runId !== "string") problems.push(`invalid runId ${quote(runId)}. Use a string.`);
  if (labels && Object.values(labels).some((label) => typeof label !== "string")) {
    problems.push("invalid label. Use strings.");
  }
  if (journal !== undefined && typeof journal?.create !== "function") {
    problems.push("invalid journal. Use memoryJournal(), or one for a database.");
  }
  refuseOptions(problems);
}
