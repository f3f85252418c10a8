import type { ContractSpec } from "../contract/contract.ts";
import type { StatedOrSynchronous } from "../contract/stated.ts";
import { PactError } from "../errors.ts";
import type { messages, types } from "../phantom.ts";
import type { KeyRef, State, Values } from "../state/key.ts";
import type { Context } from "./context.ts";
import { define, type Retry, type VisitDefinition, type VisitSpec } from "./definition.ts";
import type { Exit } from "./exit.ts";
import type { Warnings } from "./warnings.ts";

/** Remembers only the keys it touches, so it fits any graph whose state has them. */
export interface Node<Reads = unknown, Writes = unknown, Outcome extends string = string, Messages = unknown> {
  readonly [types]: { reads: Reads; writes: Writes; outcome: Outcome };
  readonly [messages]?: Messages;
}
export type ReadsOf<N extends Node> = N[typeof types]["reads"];
export type WritesOf<N extends Node> = N[typeof types]["writes"];
/** The `{ topic, payload }` of each receive node in it. A node whose type does not say adds nothing. */
export type MessagesOf<N> = N extends { readonly [messages]?: infer M } ? (unknown extends M ? never : M) : never;
/** The type of `Node` that says nothing, for a node with no receive node in it. */
export type OrUnknown<M> = [M] extends [never] ? unknown : M;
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

/**
 * Declares a node that runs your code. If `run` can return a promise, the node must say whether it is safe to repeat.
 *
 * @example
 * const count = node(state, {
 *   reads: ["draft"],
 *   writes: ["words"],
 *   run: ({ draft }, { exit }) => exit.done({ words: draft.split(" ").length }),
 * });
 */
export function node<
  S extends State,
  R extends KeyRef<S> = never,
  W extends KeyRef<S> = never,
  O extends string = "done",
  Field extends keyof ContractSpec = never,
>(
  state: S,
  spec: Boundary<R, W, O> & {
    // A contract whose type leaves its `idempotency` open, as `ContractSpec` does, is left for `seal` to judge.
    contract?: { [K in Field]?: unknown };
    /** Default "system". */
    kind?: "system" | "observation" | "conditional" | "tool" | "stream";
    /** What `preflight` should report of this node. An issue blocks the run only with `blocking: true`. */
    warnings?: Warnings;
    run: (state: Readonly<Values<S, R>>, context: Context<O, Values<S, R>, Values<S, W>>) => Exit | Promise<Exit>;
  } & ("idempotency" extends Field ? unknown : StatedOrSynchronous<Exit>),
): NoInfer<Node<Values<S, R>, Values<S, W>, O>> {
  return define({ type: "visit", state, spec: { ...spec } as unknown as VisitSpec });
}

/**
 * Declares a node that waits, for a builder such as `human`, `sleep` or `receive`. `spec` is that builder's, with the
 * longest wait given apart. `seal` checks it, so the type is the builder's to state.
 *
 * @example
 * const pause: Node<{}, {}, "done"> = waitingNode("sleep", {}, {}, 60_000);
 */
export function waitingNode<Typed extends Node>(
  waits: NonNullable<VisitDefinition["waits"]>,
  state: State,
  spec: object,
  waitMs?: number,
): Typed {
  if (!["human", "sleep", "receive"].includes(waits)) {
    throw new PactError("contract_invalid", 'A waiting node is of the kind "human", "sleep" or "receive".');
  }
  return define({ type: "visit", state, waits, waitMs, spec: { ...spec } });
}
