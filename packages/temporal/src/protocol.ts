// What the client, the workflow and the workers say to one another. Stored histories hold all of it.
import type { Answer, Checkpoint, Entry, Question, Resolution, Waiting } from "pactgraph";
import type {
  Change,
  Choice,
  Decisions,
  GraphPlan,
  Pairs,
  RunLimits,
  Snapshot,
  StoredError,
  Transition,
  Usage,
  Write,
} from "pactgraph/internal/scheduler";

export const WORKFLOW = "pactgraph";
export const RESUMING_WORKFLOW = "pactgraphResume";
export const DECIDE = "pactgraph.decide";
export const PROGRESS = "pactgraph.progress";
export const WAITING = "pactgraph.waiting";
export const PLAN = "pactgraph.plan";
export const REMAINS = "pactgraph.remains";

/** What a run starts with. Only its `Bounds` can change. */
export interface Charter {
  readonly plan: GraphPlan;
  readonly fingerprint: string;
  /** Random, and the root of every idempotency key. */
  readonly token: string;
  readonly limits: RunLimits;
  readonly maxSteps: number;
  readonly maxTokens: number | undefined;
}

export type Bounds = Partial<Pick<Charter, "maxSteps" | "maxTokens">>;

/** The Update's argument. */
export interface Amendment extends Decisions {
  readonly bounds?: Bounds;
}

export interface Tuning {
  /** How long a worker may be silent before it counts as lost. Default 15,000. */
  readonly heartbeatTimeoutMs: number;
  /** How many workers a replay-safe visit may lose before it fails with `worker_lost`. Default 5. */
  readonly maxLostWorkers: number;
  /** A run continues as new at this many events, or sooner if the server suggests it. Default 10,000. */
  readonly historyEvents: number;
  /** The same for the size of its history. Default 16 MiB. */
  readonly historyBytes: number;
}

export const DEFAULT_TUNING: Tuning = {
  heartbeatTimeoutMs: 15_000,
  maxLostWorkers: 5,
  historyEvents: 10_000,
  historyBytes: 16 * 1024 * 1024,
};

/** What the first worker to accept a run settles for it. */
export interface Admission {
  readonly choices: readonly Choice[];
  readonly tuning: Tuning;
}

/** All that a run needs to go on in another execution. */
export interface Remains {
  readonly charter: Charter;
  readonly admission: Admission | undefined;
  readonly snapshot: Snapshot;
}

/** The workflow's argument: a new run, or one that has continued as new or been resumed. */
export type Opening = { readonly cancelled?: boolean } & (
  | { readonly charter: Charter; readonly input: Pairs<unknown> }
  | (Remains & { readonly decided?: Decided })
);

/** Answers and resolutions that have been checked, by id. */
export type Decided = Pairs<readonly Transition[]>;

/** Which run a job belongs to. */
export interface Ticket {
  readonly graph: string;
  readonly fingerprint: string;
  readonly limits: RunLimits;
  readonly choices: readonly Choice[];
}

/** A place in a run, with the only entries that a job there may see. */
export interface Place {
  /** The path in the plan. Positions would not do: the same fingerprint allows another order of declaration. */
  readonly node: string;
  readonly path: string;
  readonly parent: "graph" | "fork";
  readonly entries: Pairs<Entry>;
  readonly caught: StoredError | undefined;
}

export interface VisitJob {
  readonly place: Place;
  readonly identity: string;
  readonly answer: { readonly value: unknown } | undefined;
  readonly spent: Usage;
  readonly maxTokens: number | undefined;
}

export interface VisitEnd {
  /** Nothing if the visit was stopped and has left no trace, so that it may start again. */
  readonly transition: Extract<Transition, { type: "finished" | "failed" | "doubted" }> | undefined;
  /** Whether the code of a node that is not replay-safe was called. */
  readonly effectStarted: boolean;
  readonly usage: Usage;
  /** A failure of the whole run. */
  readonly fatal: StoredError | undefined;
}

export type Decision = { readonly place: Place } & (
  | { readonly question: Question; readonly answer: Answer }
  | { readonly id: string; readonly resolution: Resolution }
);

/** The activities: everything that takes the user's code. `graph` is the path in the plan of the enclosing graph. */
export interface Jobs {
  admit(job: null): Admission;
  visit(job: VisitJob): VisitEnd;
  ask(job: Place): string;
  route(job: { readonly graph: string; readonly place: Place; readonly outcome: string }): number;
  merge(job: { readonly graph: string; readonly place: Place; readonly writes: readonly Write[] }): Change[];
  check(job: readonly Decision[]): Transition[][];
}

export type JobName = keyof Jobs;
export type JobOf<Name extends JobName> = Parameters<Jobs[Name]>[0];
export type ResultOf<Name extends JobName> = ReturnType<Jobs[Name]>;

export interface Request<Name extends JobName> {
  readonly ticket: Ticket;
  readonly job: JobOf<Name>;
}

export type Outcome<Value> = { readonly value: Value } | { readonly error: StoredError };

/**
 * An activity always returns, so whatever Temporal reports as a failure is a lost worker.
 * `refused` comes from a worker that cannot serve the run, and has run none of its code.
 */
export type Reply<Value> = Outcome<Value> | { readonly refused: StoredError };

export function activityName(name: JobName): string {
  return `pactgraph.${name}`;
}

/** A `Run` as plain data. In it, and in every other `Waiting` here, an `idempotencyKey` is still to be hashed. */
export interface Report {
  readonly entries: Pairs<Entry>;
  readonly visits: ReadonlyMap<string, number>;
  readonly checkpoints: readonly Checkpoint[];
  readonly usage: Usage;
  readonly ending:
    | { readonly status: "completed"; readonly outcome: string; readonly output: unknown }
    | { readonly status: "suspended"; readonly waiting: readonly Waiting[] }
    | { readonly status: "failed" | "refused"; readonly error: StoredError }
    | { readonly status: "cancelled" };
}

export interface Progress {
  readonly questions: readonly Question[];
  /** Set while nothing is left but waiting. */
  readonly suspended: Report | undefined;
  /** Set while workers keep turning a job down. `count` grows each time. */
  readonly refusal: { readonly error: StoredError; readonly count: number } | undefined;
}
