import { isOptions } from "../options.ts";
import type { Flat, types } from "../phantom.ts";
import type { State, Values } from "../state/key.ts";
import { define } from "./definition.ts";
import type { MessagesOf, Node, OrUnknown, ReadsOf, WritesOf } from "./node.ts";

type All<Union> = (Union extends unknown ? (part: Union) => void : never) extends (all: infer T) => void
  ? Flat<T>
  : never;
type Merged<N extends Node, Of extends "reads" | "writes"> = All<N[typeof types][Of]>;
type Unnumbered<B> = {
  [K in keyof B]: K extends number | `${number}` ? "JavaScript reorders numeric branch names" : unknown;
};

/**
 * Every branch sees one snapshot; their writes merge in the order written here.
 *
 * @example
 * const reviews = parallel({ style, facts });
 */
export function parallel<B extends Record<string, Node<unknown, unknown, "done">>>(
  branches: B & Unnumbered<B>,
  options?: { concurrency?: number },
): NoInfer<Node<Merged<B[keyof B], "reads">, Merged<B[keyof B], "writes">, "done", OrUnknown<MessagesOf<B[keyof B]>>>> {
  return define({
    type: "parallel",
    branches: { ...branches },
    spec: isOptions(options) ? { ...options } : (options ?? {}),
  });
}

/**
 * Runs branches until the first has finished. Only its writes merge, and its name is the outcome.
 * The others are stopped, their waits are withdrawn, and their finished visits are undone.
 *
 * @example
 * const first = race({ paid: receive(state, payment), late: sleep(state, { for: "3d" }) });
 * // edges: { first: { paid: "ship", late: "remind" } }
 */
export function race<B extends Record<string, Node<unknown, unknown, "done">>>(
  branches: B & Unnumbered<B>,
  noOptions?: never,
): NoInfer<
  Node<
    Merged<B[keyof B], "reads">,
    Partial<Merged<B[keyof B], "writes">>,
    keyof B & string,
    OrUnknown<MessagesOf<B[keyof B]>>
  >
> {
  return define({ type: "race", branches: { ...branches }, spec: noOptions ?? {} });
}

type ListsOf<S extends State, Item> = {
  [K in keyof S]: S[K][typeof types] extends readonly Item[] ? K : never;
}[keyof S] &
  string;

/**
 * Runs `each` once per item of `over`, bound to `as`; writes merge in list order.
 *
 * @example
 * const checkAll = map(state, { each: check, as: "claim", over: "claims", concurrency: 4 });
 */
export function map<
  S extends State,
  N extends Node<unknown, unknown, "done">,
  As extends keyof ReadsOf<N> & string,
  Over extends ListsOf<S, ReadsOf<N>[As]>,
>(
  state: S,
  spec: { each: N; as: As; over: Over; concurrency?: number },
): NoInfer<Node<Flat<Omit<ReadsOf<N>, As> & Values<S, Over>>, Partial<WritesOf<N>>, "done", OrUnknown<MessagesOf<N>>>> {
  return define({ type: "map", state, spec: { ...spec } });
}
