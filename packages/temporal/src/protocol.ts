// What the client, the workflow and the workers say to one another. Stored histories hold all of it.
import type { GraphPlan, Question, RunLimits } from "pactgraph";
import type {
  Choice,
  Decision,
  Decisions,
  JobResult,
  Message,
  Order,
  Place,
  RecordedCall,
  Report,
  RunSnapshot,
  StoredError,
  Transition,
  VisitEnd,
  WaitOpening,
} from "pactgraph/internal";

export const WORKFLOW = "pactgraph";
export const RESUMING_WORKFLOW = "pactgraphResume";
export const DECIDE = "pactgraph.decide";
export const SEND = "pactgraph.send";
export const CANCEL = "pactgraph.cancel";
export const CALLED = "pactgraph.called";
export const PROGRESS = "pactgraph.progress";
export const WAITING = "pactgraph.waiting";
export const PLAN = "pactgraph.plan";
export const CARRYOVER = "pactgraph.remains";

/** What a run starts with. Only its `Bounds` can change, and its plan where a worker has it outdated. */
export interface RunSettings {
  readonly plan: GraphPlan;
  readonly fingerprint: string;
  /** The plan's `trustOf`, which the workflow has no means to work out. Absent in a plan of format 1 or 2. */
  readonly trust?: string;
  /** Random, and the root of every idempotency key. */
  readonly token: string;
  readonly limits: RunLimits;
  readonly maxSteps: number;
  readonly maxTokens: number | undefined;
  /** Absent in a run that was started when calls were not recorded. */
  readonly listsCalls?: true;
}

export type Bounds = Partial<Pick<RunSettings, "maxSteps" | "maxTokens">>;

/** The argument of the Update that answers and resolves. */
export interface DecideRequest extends Decisions {
  readonly bounds?: Bounds;
}

/** The argument of the Update that sends a message. The client has checked it. */
export interface SendRequest {
  readonly topic: string;
  readonly payload: unknown;
  /** A short hash of the sender's id, since a run carries thousands of them. */
  readonly id: string | undefined;
  /** By the sender's clock, since an Update may have to wait for a worker. */
  readonly sentAt: number;
}

/** The argument of the signal that cancels a run. */
export interface CancelRequest {
  readonly final: boolean;
  readonly by?: string;
}

/** The signal by which a worker puts a call on record. `identity` names the visit. */
export interface Called {
  readonly identity: string;
  readonly call: RecordedCall;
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

/** A worker's word on a run. It adds its own plan if the run is outdated, and has then made the choices for that. */
export interface Admitted extends Admission {
  readonly moveTo?: Required<Pick<RunSettings, "plan" | "trust">>;
}

/** The messages that a run has not taken, and the ids of those that it was sent. */
export interface SavedInbox {
  readonly unread: readonly Message[];
  readonly ids: readonly string[];
  readonly sent: number;
}

/** All that a run needs to go on in another execution. Histories know its settings as `charter`. */
export interface Carryover {
  readonly charter: RunSettings;
  readonly admission: Admission | undefined;
  readonly snapshot: RunSnapshot;
  readonly inbox?: SavedInbox;
  /** When a run that was started with a delay may begin. */
  readonly startAt?: number | undefined;
}

/** What a client adds when it starts the successor of an execution that has ended. */
export interface Additions {
  readonly decided?: readonly (readonly [id: string, transitions: readonly Transition[]])[];
  readonly cancel?: CancelRequest;
  /** The client's graph says something else of untrusted content than the run's plan. */
  readonly isOutdated?: boolean;
  /** A message does not revive a run. The successor stores it, and ends as the last execution did. */
  readonly onlyStores?: { readonly message: SendRequest; readonly ending: Report["ending"] };
}

/** The workflow's argument: a new run, or one that has continued as new or been resumed. */
export type WorkflowInput = { readonly cancelled?: boolean } & (
  | {
      readonly charter: RunSettings;
      readonly input: readonly (readonly [key: string, value: unknown])[];
      readonly delayMs?: number | undefined;
    }
  | (Carryover & Additions)
);

/** Which run a job belongs to. */
export interface RunReference {
  readonly graph: string;
  /**
   * Followed by a space and the plan's `trust`, if it has any. A worker of an earlier release, which could not keep to
   * such a plan, takes that for a graph that it does not hold.
   */
  readonly fingerprint: string;
  readonly limits: RunLimits;
  readonly choices: readonly Choice[];
}

/** The activities: everything that takes the user's code. */
export interface Activities {
  admit(job: null): Admitted;
  visit(job: Order["visit"]): VisitEnd;
  /** A plain question is its prompt alone. */
  ask(job: Order["ask"]): WaitOpening | string;
  route(job: Order["route"]): number;
  merge(job: Order["merge"]): Extract<JobResult, { changes: unknown }>["changes"];
  check(job: readonly (Decision & { readonly place: Place })[]): Transition[][];
}

export type ActivityName = keyof Activities;
export type JobOf<Name extends ActivityName> = Parameters<Activities[Name]>[0];
export type ResultOf<Name extends ActivityName> = ReturnType<Activities[Name]>;

export interface Request<Name extends ActivityName> {
  readonly ticket: RunReference;
  readonly job: JobOf<Name>;
}

/** An activity's second argument. A worker of the first release ignores it, and its workflow sends none. */
export interface Extras {
  /** For a visit: the path in the plan of the graph whose edge conditions the worker should evaluate too. */
  readonly routeIn?: string | undefined;
  /** A result of more than `freeBytes` must claim room in the history, which may grow to `ceiling`. */
  readonly room?: { readonly freeBytes: number; readonly ceiling: number };
}

export type Outcome<Value> = { readonly value: Value } | { readonly error: StoredError };

/** From a worker that cannot serve the run, and has run none of its code. */
export interface Refusal {
  readonly refused: StoredError;
  /** It could, once the run has moved to its plan. A workflow of an earlier release just offers the job again. */
  readonly isOutdated?: boolean;
  /** No worker has had the job before. */
  readonly isUntried?: boolean;
}

/** An activity always returns, so whatever Temporal reports as a failure is a lost worker. */
export type Reply<Value> = Outcome<Value> | Refusal;

export function activityName(name: ActivityName): string {
  return `pactgraph.${name}`;
}

export interface Progress {
  readonly questions: readonly Question[];
  /** When the next timer or deadline is due. */
  readonly dueAt?: number;
  /** Set once it has failed or been cancelled, although effects may still be under way. */
  readonly stopped?: boolean;
  /** Set while nothing is left but waiting. */
  readonly suspended: Report | undefined;
  /** Set while workers keep turning a job down. `count` grows each time. */
  readonly refusal: { readonly error: StoredError; readonly count: number } | undefined;
}
