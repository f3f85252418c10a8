// What the client, the workflow and the workers say to one another. Stored histories hold all but the queries.
import { type GraphPlan, PactError, type ResumeOptions, type RunLimits, type Waiting } from "pactgraph";
import type {
  CancelRequest,
  JobResult,
  Message,
  Order,
  Phase,
  Report,
  RunReference,
  RunSettings,
  RunSnapshot,
  StoredError,
  Transition,
} from "pactgraph/internal";

export const WORKFLOW = "pactgraph";
export const RESUMING_WORKFLOW = "pactgraphResume";
/** The patch in the history of a run that was first offered to the worker which held its workflow. A worker may decline it. */
export const ADMITS_HERE = "admits-here";

/** The arguments of the Updates `decide` and `send`, and of the signals `cancel` and `called`. */
export interface Calls {
  decide: DecideRequest;
  send: SendRequest;
  cancel: CancelRequest;
  /** A worker puts a tool call on record. `identity` names the visit. */
  called: { readonly identity: string; readonly call: Omit<Extract<Transition, { type: "called" }>, "type"> };
}

/** What each query gives. */
export interface Queries {
  progress: Progress;
  waiting: Waiting[];
  phase: Phase;
  plan: GraphPlan;
  carryover: Carryover;
}

export function wireName(name: keyof Calls | keyof Queries | ActivityName): string {
  return `pactgraph.${name}`;
}

/** What a client can learn of a run while no worker is up. Formats 1 and 2 have no `limits` here. */
export type Memo = { readonly graph: string; readonly fingerprint: string; readonly limits?: RunLimits };

/** `listsCalls` is absent in a run that was started in format 1. */
export type Settings = RunSettings & { readonly listsCalls?: true };

export interface DecideRequest extends Pick<ResumeOptions, "answers" | "resolutions"> {
  readonly bounds?: Pick<ResumeOptions, "maxSteps" | "maxTokens">;
  readonly withResume?: boolean;
  /** The client has checked the schemas as far as it could. A worker still does. */
  readonly isChecked?: boolean;
}

/**
 * Why a validator has turned an Update away, where that is no error for the client's caller:
 * - `stopping`: the run has yet to end. Send it again.
 * - `repeated`: the run has this message already.
 * - `unchecked`: the run has few Updates left. Check the schemas, and send it again.
 */
export const TURNED_AWAY = ["stopping", "repeated", "unchecked"] as const;
export type TurnedAway = (typeof TURNED_AWAY)[number];

export function outOfUpdates(): PactError {
  const problem = "Temporal limits the Updates in one history, and this run has none left for this call.";
  const remedy = "Try again when its running visits have ended, since it then gets a new history.";
  return new PactError("limit_exceeded", `${problem} Nothing was recorded. ${remedy}`);
}

/** A message that the client has checked. */
export interface SendRequest {
  readonly topic: string;
  readonly payload: unknown;
  /** A short hash of the sender's id, since a run carries thousands of them. */
  readonly id: string | undefined;
  /** By the sender's clock, since an Update may have to wait for a worker. */
  readonly sentAt: number;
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
  readonly choices: RunReference["choices"];
  readonly tuning: Tuning;
}

/** A worker's reply to `admit`. It adds its own plan if the run is outdated. */
export interface Admitted extends Admission {
  readonly moveTo?: Required<Pick<RunSettings, "plan" | "trust">> | undefined;
}

/** The messages that a run has not taken, and the ids of those that it was sent. */
export interface SavedInbox {
  readonly unread: readonly Message[];
  readonly ids: readonly string[];
  readonly sent: number;
}

/** All that a run needs to go on in another execution. Histories know its settings as `charter`. */
export interface Carryover {
  readonly charter: Settings;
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
      readonly charter: Settings;
      readonly input: readonly (readonly [key: string, value: unknown])[];
      readonly delayMs?: number | undefined;
    }
  | (Carryover & Additions)
);

type Result<Field extends string> = Extract<JobResult, Record<Field, unknown>>[Field];

/** The activities: everything that takes the user's code. */
export interface Activities {
  admit(job: null): Admitted;
  visit(job: Order["visit"]): Result<"visit">;
  ask(job: Order["ask"]): Result<"opening">;
  route(job: Order["route"]): number;
  merge(job: Order["merge"]): Result<"changes">;
  check(job: Order["check"]): Transition[][];
}

export type ActivityName = keyof Activities;
export type JobOf<Name extends ActivityName> = Parameters<Activities[Name]>[0];
export type ResultOf<Name extends ActivityName> = ReturnType<Activities[Name]>;

/** An activity's first argument. Histories know the reference to the run as `ticket`. */
export type Request<Name extends ActivityName> = { readonly ticket: RunReference; readonly job: JobOf<Name> };

/** An activity's second argument. One that was scheduled in format 1 has none. */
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
  /** It could, once the run has moved to its plan. */
  readonly isOutdated?: boolean;
  /** No worker has had the job before. */
  readonly isUntried?: boolean;
}

export interface Progress {
  readonly questions: readonly Waiting[];
  /** When the next timer or deadline is due. */
  readonly dueAt: number;
  /** It has failed or been cancelled, although effects may still be under way. */
  readonly stopped: boolean;
  readonly isShortOfUpdates: boolean;
  /** Set while nothing is left but waiting. */
  readonly suspended: Report | undefined;
  /** Set while workers keep turning a job down. `count` grows each time. */
  readonly refusal: { readonly error: StoredError; readonly count: number } | undefined;
}
