import type { Choice } from "../graph/placement.ts";
import type { GraphPlan } from "../graph/plan.ts";
import type { StoredError, Transition } from "../scheduler/transition.ts";

/** Names come in pairs and not as the fields of an object, so that any string is a safe name. */
export type Pairs<Value> = readonly (readonly [name: string, value: Value])[];

/** How a call of `execute` or `resume` can end. */
export type EndStatus = "completed" | "suspended" | "failed" | "cancelled";

export interface Started {
  readonly type: "started";
  readonly plan: GraphPlan;
  readonly fingerprint: string;
  /** Random, so that a run id that is used again does not bring its idempotency keys back. */
  readonly token: string;
  readonly input: Pairs<unknown>;
  readonly choices: readonly Choice[];
  readonly maxTokens?: number;
}

/** The run goes on under another plan. */
export interface Migrated {
  readonly type: "migrated";
  readonly plan: GraphPlan;
  readonly fingerprint: string;
  /** From a node's path in the plan before, to its new name. */
  readonly nodes: Pairs<string>;
  /** From a key's name before, to its new one; null where it is dropped. */
  readonly keys: Pairs<string | null>;
  readonly choices: readonly Choice[];
  readonly by?: string;
}

/** The records before this one are a copy of another run's. */
export interface Forked {
  readonly type: "forked";
  readonly parent: string;
  readonly step: number;
  readonly token: string;
  readonly edits: Pairs<unknown>;
  /** The lineages of the nodes whose effects the parent went on to start. */
  readonly repeats: readonly string[];
  readonly by?: string;
}

/** Something that happened to the run as a whole. */
export type Milestone =
  | Started
  | Migrated
  | Forked
  | { readonly type: "resumed"; readonly maxTokens?: number }
  | { readonly type: "ended"; readonly status: EndStatus; readonly error?: StoredError };

/** One entry of a run's log. `at` is in epoch milliseconds; `node` is a path, and is absent for the root graph. */
export type JournalRecord = { readonly at: number } & (Milestone | (Transition & { readonly node?: string }));
