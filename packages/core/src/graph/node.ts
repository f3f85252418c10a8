import type { ContractSpec } from "../contract/contract.ts";
import type { types } from "../phantom.ts";
import type { KeyRef, State, Values } from "../state/key.ts";
import type { Schema } from "../state/schema.ts";
import type { Apply, Context } from "./context.ts";
import { define, type Retry, type VisitSpec } from "./definition.ts";
import type { Exit } from "./exit.ts";

/** Remembers only the keys it touches, so it fits any graph whose state has them. */
export interface Node<Reads = unknown, Writes = unknown, Outcome extends string = string> {
  readonly [types]: { reads: Reads; writes: Writes; outcome: Outcome };
}
export type ReadsOf<N extends Node> = N[typeof types]["reads"];
export type WritesOf<N extends Node> = N[typeof types]["writes"];
export type OutcomeOf<N extends Node> = N[typeof types]["outcome"];

// Callbacks are properties, never methods: method parameters are bivariant,
// which would let an annotation widen a node's reads.

/** What every node declares. */
export interface Boundary<R, W, O> {
  reads?: readonly R[];
  writes?: readonly W[];
  /** Default `["done"]`. */
  outcomes?: readonly [O, ...O[]];
  contract?: ContractSpec;
  /** Bounds each try. */
  timeoutMs?: number;
  retry?: Retry;
}

/** Declares a node that runs your code. */
export function node<
  S extends State,
  R extends KeyRef<S> = never,
  W extends KeyRef<S> = never,
  O extends string = "done",
>(
  state: S,
  spec: Boundary<R, W, O> & {
    /** Default "system". */
    kind?: "system" | "observation" | "conditional" | "tool" | "stream";
    run: (state: Readonly<Values<S, R>>, context: Context<O, Values<S, R>, Values<S, W>>) => Exit | Promise<Exit>;
  },
): NoInfer<Node<Values<S, R>, Values<S, W>, O>> {
  return define({ type: "visit", state, asks: false, spec: { ...spec } as unknown as VisitSpec });
}

/**
 * Declares a node that asks a person, and the only source of the origin `user`.
 * The run waits between `ask` and `apply`, so no code is entered twice.
 */
export function question<
  S extends State,
  Answer,
  R extends KeyRef<S> = never,
  W extends KeyRef<S> = never,
  O extends string = "done",
>(
  state: S,
  spec: Omit<Boundary<R, W, O>, "retry" | "timeoutMs"> & {
    ask: (state: Readonly<Values<S, R>>) => string;
    answer: Schema<unknown, Answer>;
    apply: Apply<Answer, O, Values<S, R>, Values<S, W>>;
  },
): NoInfer<Node<Values<S, R>, Values<S, W>, O>> {
  return define({ type: "visit", state, asks: true, spec: { ...spec } as unknown as VisitSpec });
}
