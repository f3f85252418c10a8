import type { defaults, types } from "../phantom.ts";
import type { DefaultedKeys, KeyRef, State, Values } from "../state/key.ts";
import { define, type GraphSpec } from "./definition.ts";
import type { MessagesOf, Node, OrUnknown, OutcomeOf, ReadsOf, WritesOf } from "./node.ts";

type Misread<S extends State, R> = {
  [K in keyof R & string]: K extends keyof S
    ? S[K][typeof types] extends R[K]
      ? never
      : `reads ${K} as another type than this state`
    : `reads ${K}, which this state lacks`;
}[keyof R & string];
type Miswrite<S extends State, W> = {
  [K in keyof W & string]: K extends keyof S
    ? Required<W>[K] extends S[K][typeof types]
      ? never
      : `writes ${K} as another type than this state`
    : `writes ${K}, which this state lacks`;
}[keyof W & string];
type Unless<Problem, T> = [Problem] extends [never] ? T : Problem;
type Fitting<S extends State, N extends Record<string, Node>, End> = {
  [K in keyof N]: Unless<
    | Misread<S, ReadsOf<N[K]>>
    | Miswrite<S, WritesOf<N[K]>>
    | (K extends End ? `${K & string} is also an outcome of this graph` : never),
    N[K]
  >;
};

/** A condition sees only keys its source node declared, after that node's writes. */
export interface Guard<Seen, To> {
  when: (state: Seen) => boolean;
  to: To;
}
/** The first true guard wins. The closing bare target means a route always exists. */
type Route<Seen, To> = To | readonly [...Guard<Seen, To>[], To];
type Seen<S extends State, N extends Node> = {
  readonly [K in keyof (ReadsOf<N> & WritesOf<N>)]: S[K & string][typeof types];
} & {};
type EdgesFrom<O extends string, R> = string extends O
  ? R | Readonly<Record<string, R>>
  : [O] extends ["done"]
    ? R
    : { readonly [K in O]: R };
type Edges<S extends State, N extends Record<string, Node>, To> = {
  readonly [K in keyof N]: EdgesFrom<OutcomeOf<N[K]>, Route<Seen<S, N[K]>, To>>;
} & {};

type Unwritten<S> = { readonly [K in keyof S]?: never };

/** A graph is a node. Its type forgets its insides, so nesting costs tsc nothing. */
export interface Graph<Input, Output, Outcome extends string, Defaulted = never, Messages = unknown>
  extends Node<Input, Output, Outcome, Messages> {
  readonly name: string;
  readonly [defaults]?: (input: Defaulted) => void;
}

/**
 * Joins nodes by their outcomes. A graph is a node too, so graphs nest.
 *
 * @example
 * const article = graph(state, {
 *   name: "article",
 *   input: ["topic"],
 *   output: ["draft"],
 *   nodes: { write, review },
 *   start: "write",
 *   edges: { write: "review", review: { pass: "done", revise: "write" } },
 * });
 */
export function graph<
  S extends State,
  N extends Record<string, Node>,
  In extends KeyRef<S> = never,
  Out extends KeyRef<S> = never,
  End extends string = "done",
>(
  state: S,
  spec: {
    name: string;
    /** A whole number, 1 by default. A run can migrate to the same or a higher version, and never to a lower one. */
    version?: number;
    input?: readonly In[];
    /** The inputs that an outsider can shape. Even an empty list makes `seal` check that no such content causes an effect. */
    untrusted?: readonly NoInfer<keyof Values<S, In> & string>[];
    output?: readonly Out[];
    /** The terminals. Edges name them like nodes, and a parent graph routes on them. */
    outcomes?: readonly [End, ...End[]];
    nodes: N extends Fitting<S, N, NoInfer<End>> ? N : Fitting<S, N, NoInfer<End>>;
    start: NoInfer<keyof N & string>;
    edges: Edges<NoInfer<S>, NoInfer<N>, NoInfer<(keyof N & string) | End>>;
    /** Where the run goes when a node has failed for good, in place of failing. */
    onError?: { readonly [K in keyof NoInfer<N>]?: NoInfer<(keyof N & string) | End> };
    /** For a node, the node that reverses it if this graph fails. That one writes nothing, and has no edges. */
    undo?: {
      readonly [K in keyof NoInfer<N>]?: Node<
        Partial<Values<NoInfer<S>, keyof S & string>>,
        Unwritten<NoInfer<S>>,
        "done"
      >;
    };
    /** How often any one node may be visited in one entry to this graph. Default 1,024. */
    maxVisits?: number;
    visitCaps?: { readonly [K in keyof NoInfer<N>]?: number };
  },
): NoInfer<Graph<Values<S, In>, Values<S, Out>, End, DefaultedKeys<S, In>, OrUnknown<MessagesOf<N[keyof N]>>>> {
  return define({ type: "graph", state, spec: { ...spec } as unknown as GraphSpec });
}
