// Everything that can happen to a frame. The driver makes these, the scheduler applies them, the journal stores them.
import type { Usage } from "../capability/model.ts";
import { type ErrorDetails, PactError } from "../errors.ts";
import type { CheckpointRequest } from "../graph/context.ts";
import type { Patch } from "../state/patch.ts";

/** An error as plain data. A live `PactError` has this shape too. */
export interface StoredError {
  readonly code: string;
  readonly message: string;
  readonly node?: string;
  readonly details?: ErrorDetails;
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
}

/** How a person settled a visit that was in doubt. */
export type ResolutionAction = "retry" | "complete" | "fail";

/** Something that happened to one visit, fork or subgraph. */
export type Transition =
  /** A node that is not replay-safe is about to start. Until more is known, its visit is in doubt. */
  | { readonly type: "intended"; readonly id: string; readonly idempotencyKey: string }
  /** The run stopped between the intent and the start. */
  | { readonly type: "withdrawn" }
  | { readonly type: "doubted"; readonly cause: StoredError }
  | { readonly type: "resolved"; readonly id: string; readonly action: ResolutionAction; readonly by?: string }
  | { readonly type: "asked"; readonly id: string; readonly prompt: string }
  | {
      readonly type: "answered";
      readonly id: string;
      readonly prompt: string;
      readonly value: unknown;
      readonly by?: string;
    }
  | { readonly type: "used"; readonly usage: Usage }
  | {
      readonly type: "finished";
      readonly outcome: string;
      readonly changes: readonly Change[];
      readonly checkpoints?: readonly CheckpointRequest[];
    }
  /** A fork's or subgraph's writes reached its graph. `changes` has those that a reducer or schema worked on. */
  | { readonly type: "merged"; readonly changes: readonly Change[] }
  /** The edge conditions chose the target at this place in their list. */
  | { readonly type: "routed"; readonly choice: number }
  | { readonly type: "failed"; readonly error: StoredError }
  /** The graph took the node's `onError` route. */
  | { readonly type: "caught"; readonly error: StoredError };

export type TransitionOf<Type extends Transition["type"]> = Extract<Transition, { type: Type }>;
