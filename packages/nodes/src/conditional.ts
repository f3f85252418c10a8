import { type KeyRef, type Node, node, type State, type Values } from "pactgraph";
import { checkSpec, rule, synchronous } from "pactgraph/authoring";

/**
 * A node that picks an outcome from the state. It is synchronous, and unable to write.
 *
 * @example
 * const size = conditional(state, {
 *   reads: ["amount"],
 *   outcomes: ["small", "large"],
 *   decide: ({ amount }) => (amount > 100 ? "large" : "small"),
 * });
 * @throws `contract_invalid` for an unknown option, or without `decide`. `seal` reports any other mistake.
 */
export function conditional<S extends State, O extends string, R extends KeyRef<S> = never>(
  state: S,
  spec: {
    reads?: readonly R[];
    outcomes: readonly [O, ...O[]];
    decide: (state: Readonly<Values<S, R>>) => NoInfer<O>;
  },
): NoInfer<Node<Values<S, R>, {}, O>> {
  checkSpec("A conditional node", spec, rule.known("reads", "outcomes", "decide"));
  const { decide: _, ...boundary } = spec;
  const decide = synchronous("A conditional node", "decide", spec.decide);
  return node<S, R, never, O>(state, {
    ...boundary,
    kind: "conditional",
    run: (values, { exit }) => (exit[decide(values)] as () => never)(),
  });
}
