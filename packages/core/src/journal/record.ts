import type { Choice, GraphPlan } from "../graph/plan.ts";
import type { Bounds, End, Resumption } from "../scheduler/scheduler.ts";
import type { Change, Pairs, Transition } from "../scheduler/transition.ts";
import type { Entry } from "../state/envelope.ts";
import type { TraceContext } from "../trace-context.ts";

export interface Started {
  readonly type: "started";
  readonly plan: GraphPlan;
  readonly fingerprint: string;
  /** Random, so that a run id that is used again does not bring its idempotency keys back. */
  readonly token: string;
  readonly input: Pairs<unknown>;
  readonly choices: readonly Choice[];
  readonly maxTokens?: number;
  readonly bounds?: Bounds;
  readonly trace?: TraceContext;
  /** In a turn: the thread keys whose input is only the default of their schema. */
  readonly filled?: readonly string[];
}

/** A turn of a thread begins. */
export interface Carried {
  readonly type: "carried";
  /** Of the thread's values. */
  readonly version: number;
  /** The keys that start from the thread's value. */
  readonly keys: readonly string[];
  /** Their entries. Only a copy of a turn stores them; the turn itself reads them from its thread. */
  readonly entries?: Pairs<Entry>;
  /** What reducers made of the input. With neither a value nor patches, the input was appended as it is. */
  readonly folded: readonly Change[];
  /** The untrusted sources that keys bring along from earlier turns. */
  readonly sources?: Pairs<readonly string[]>;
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
  /** The two plans differ only in what they say of untrusted content, so nobody had to ask for this. */
  readonly isSameGraph?: true;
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
  /** Every other effect waits for a person too. */
  readonly holdsEffects?: true;
  readonly by?: string;
}

/** Something that happened to the run as a whole. */
export type Milestone =
  | Started
  | Carried
  | Migrated
  | Forked
  /** Only in format 2: the run was about to be deleted, from a journal that could not do that under its lease. */
  | { readonly type: "deleted" }
  | ({ readonly type: "resumed" } & Resumption)
  | ({ readonly type: "ended" } & End);

/** Bytes that stand in an earlier record. This one has null at `path` in their place. */
export interface SharedBytes {
  readonly path: readonly (string | number)[];
  readonly length: number;
  readonly sha256: string;
}

/** One entry of a run's log. `at` is in epoch milliseconds; `node` is a path, and is absent for the root graph. */
export type JournalRecord = {
  readonly at: number;
  readonly shared?: readonly SharedBytes[];
  /** The message of a tool in this record has an empty `content`, which stands for the text under this key. */
  readonly resultFrom?: string;
} & (Milestone | (Transition & { readonly node?: string }));
