// Everything that can happen to a frame. The driver makes these, the scheduler applies them, the journal stores them.
import type { Usage } from "../capability/model.ts";
import { type ErrorDetails, PactError } from "../errors.ts";
import type { CheckpointRequest } from "../graph/context.ts";
import type { Write } from "../state/envelope.ts";
import type { Patch } from "../state/patch.ts";

/** Names come in pairs and not as the fields of an object, so that any string is a safe name. */
export type Pairs<Value> = readonly (readonly [name: string, value: Value])[];

/** An error as plain data. A live `PactError` has this shape too. */
export interface StoredError {
  readonly code: string;
  readonly message: string;
  readonly node?: string;
  readonly details?: ErrorDetails;
  readonly definite?: true;
}

export function reviveError(error: StoredError): PactError {
  return error instanceof PactError ? error : new PactError(error.code, error.message, { ...error });
}

/** What one step did to one key. */
export interface Change {
  readonly key: string;
  /** The key's new value, unless there are `patches`, or there is only an `update` that a join has yet to fold. */
  readonly value?: unknown;
  /** Turns the key's previous value into its new one. */
  readonly patches?: readonly Patch[];
  /** For a key with a reducer: what the node wrote. */
  readonly update?: unknown;
  /** Only where sources are followed: the node edited the previous value. */
  readonly edited?: true;
}

/** A call of a tool, recorded just before it was made. */
export interface RecordedCall {
  /** The tool's id. */
  readonly capability: string;
  /** What the tool was given. Arguments that cannot be stored stand here as text. */
  readonly args: unknown;
  /** The key that the tool was given. */
  readonly idempotencyKey: string;
}

/** What was sent to a run. `seq` orders the messages of one run. */
export interface Message {
  readonly topic: string;
  readonly seq: number;
  readonly sentAt: number;
  readonly payload: unknown;
}

interface Took {
  /** The sources that a node has brought in, where those are not just the tools that it declares. */
  readonly took?: readonly string[];
}

/** How a person settled a visit that was in doubt. */
export type ResolutionAction = "retry" | "complete" | "fail";

/** Something that happened to one visit, fork or subgraph. */
export type Transition =
  /** An effect is about to start. Until more is known its visit is in doubt, or unsettled if it is `repeatable`. */
  | {
      readonly type: "intended";
      readonly id: string;
      readonly idempotencyKey: string;
      readonly listsCalls?: true;
      readonly repeatable?: true;
    }
  /** The visit tries again what the one at this place may have done, and so takes its idempotency keys. */
  | { readonly type: "repeats"; readonly place: string }
  /** A visit ended in the middle of a reply, of which its user has seen this much. */
  | ({ readonly type: "said"; readonly text: string } & Took)
  /** That node is about to call a tool. */
  | ({ readonly type: "called" } & RecordedCall)
  /** The run stopped between the intent and the start. */
  | { readonly type: "withdrawn" }
  | { readonly type: "doubted"; readonly cause: StoredError }
  | { readonly type: "resolved"; readonly id: string; readonly action: ResolutionAction; readonly by?: string }
  /** A question is open. Times are in epoch milliseconds. */
  | {
      readonly type: "asked";
      readonly at: number;
      readonly id: string;
      readonly prompt: string;
      readonly data?: unknown;
      readonly dueAt?: number;
    }
  /** A sleep or a receive node has begun to wait. */
  | { readonly type: "waited"; readonly at: number; readonly id: string; readonly dueAt?: number }
  | ({ readonly type: "received" } & Message)
  | {
      readonly type: "answered";
      readonly at: number;
      readonly id: string;
      readonly prompt: string;
      readonly value: unknown;
      readonly by?: string;
    }
  | { readonly type: "used"; readonly usage: Usage }
  | ({
      readonly type: "finished";
      readonly outcome: string;
      readonly changes: readonly Change[];
      readonly checkpoints?: readonly CheckpointRequest[];
    } & Took)
  /** A fork's or subgraph's writes reached its graph. `changes` has those that a reducer or schema worked on. */
  | ({ readonly type: "merged"; readonly changes: readonly Change[] } & Took)
  /** The edge conditions chose the target at this place in their list. */
  | { readonly type: "routed"; readonly choice: number }
  | ({ readonly type: "failed"; readonly error: StoredError } & Took)
  /** The graph took the node's `onError` route. `kept` has the messages that outlive what is dropped. */
  | { readonly type: "caught"; readonly error: StoredError; readonly kept?: readonly Write[] }
  /** A graph that has failed with this error begins to undo its visits, or a race those of its losers. */
  | { readonly type: "undoing"; readonly error?: StoredError; readonly kept?: readonly Write[] }
  /** Someone outside has cancelled the run. */
  | { readonly type: "cancelled"; readonly final: boolean; readonly by?: string };

export type TransitionOf<Type extends Transition["type"]> = Extract<Transition, { type: Type }>;
