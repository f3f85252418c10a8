import type { Logger } from "pino";
import type { Usage } from "../capability/model.ts";
import type { Registry } from "../capability/registry.ts";
import type { Journal } from "../journal/journal.ts";
import { BY, type RunLimits } from "../limits.ts";
import { type Rule, type Rules, rule } from "../options.ts";
import type { Answer, Resolution } from "../scheduler/decisions.ts";
import type { Ending } from "../scheduler/ending.ts";
import type { Checkpoint } from "../scheduler/scheduler.ts";
import type { Pending, Question } from "../scheduler/status.ts";
import type { Envelope } from "../state/envelope.ts";
import { DECISIONS, NEW_RUN, STORED_RUN } from "../stored/run-rules.ts";
import type { Clock } from "../time.ts";
import type { RunEvent } from "../visit/events.ts";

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
  /** Visits of nodes that run code, over the whole run. Default 1,000,000. A resume keeps it, unless given another. */
  maxSteps?: number;
  /** No model is called once the run has spent this many tokens. A resume keeps it, unless given another. */
  maxTokens?: number;
  /** A resume keeps each of them, unless given another. */
  limits?: Partial<RunLimits>;
  /** Stored with the run, and shown in listings. A resume may repeat them, and its `thread`, but not change them. */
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

const toResume = rule.unusable("Give it to resume.");
const toClient = rule.unusable("A client takes it: see journalRuns.");

export const EXECUTE = {
  ...NEW_RUN,
  answers: toResume,
  resolutions: toResume,
  takeOver: toResume,
  migrate: toResume,
  delay: toClient,
  whenBusy: toClient,
} satisfies Rules<ResumeOptions & { delay: unknown; whenBusy: unknown }>;

export const MIGRATION: Rule = rule.nested<Migration>({
  nodes: rule.recordOf(rule.any),
  keys: rule.recordOf(rule.any),
  by: BY,
});

export const RESUME: Rules<ResumeOptions> = { ...STORED_RUN, ...DECISIONS, takeOver: rule.flag, migrate: MIGRATION };
