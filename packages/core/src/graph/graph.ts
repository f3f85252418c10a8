import type { types } from "../phantom.ts";
import type { KeyRef, State, Values } from "../state/key.ts";
import { define, type GraphSpec } from "./definition.ts";
import type { Node, OutcomeOf, ReadsOf, WritesOf } from "./node.ts";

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

/** A graph is a node. Its type forgets its insides, so nesting costs tsc nothing. */
export interface Graph<Input, Output, Outcome extends string> extends Node<Input, Output, Outcome> {
  readonly name: string;
}

/** A graph made at run time is the same call with wide records; `seal` checks what tsc no longer can. */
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
    input?: readonly In[];
    output?: readonly Out[];
    /** The terminals. Edges name them like nodes, and a parent graph routes on them. */
    outcomes?: readonly [End, ...End[]];
    nodes: N extends Fitting<S, N, NoInfer<End>> ? N : Fitting<S, N, NoInfer<End>>;
    start: NoInfer<keyof N & string>;
    edges: Edges<NoInfer<S>, NoInfer<N>, NoInfer<(keyof N & string) | End>>;
    /** Where the run goes when a node has failed for good, in place of failing. */
    onError?: { readonly [K in keyof NoInfer<N>]?: NoInfer<(keyof N & string) | End> };
    /** How often any one node may be visited in one entry to this graph. Default 1,024. */
    maxVisits?: number;
    visitCaps?: { readonly [K in keyof NoInfer<N>]?: number };
  },
): NoInfer<Graph<Values<S, In>, Values<S, Out>, End>> {
  return define({ type: "graph", state, spec: { ...spec } as unknown as GraphSpec });
}
