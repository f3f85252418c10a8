import type { Apply, Boundary, KeyRef, Node, Selector, State, Tool, Values } from "pactgraph";
import { DefiniteError, node } from "pactgraph";
import { checkSpec, rule, type SpecRules, synchronous } from "pactgraph/authoring";
import { BOUNDARY, requiring } from "./spec.ts";

const FIELDS: SpecRules<typeof tool> = { ...BOUNDARY, ...rule.known("capability", "args", "apply") };

/**
 * A node that calls one tool. Given the tool itself, it takes its contract from the tool's effects.
 *
 * @example
 * const pay = tool(state, {
 *   reads: ["amount"],
 *   writes: ["receipt"],
 *   capability: refund,
 *   args: ({ amount }) => ({ amount }),
 *   apply: (receipt, { exit }) => exit.done({ receipt }),
 * });
 * @throws `contract_invalid` for an unknown option, or without `args` or `apply`. `seal` reports any other mistake.
 */
export function tool<
  S extends State,
  Args,
  Result,
  R extends KeyRef<S> = never,
  W extends KeyRef<S> = never,
  O extends string = "done",
>(
  state: S,
  spec: Boundary<R, W, O> & {
    capability: Selector<Tool<Args, Result>>;
    args: (state: Readonly<Values<S, R>>) => NoInfer<Args>;
    apply: Apply<Result, O, Values<S, R>, Values<S, W>>;
  },
): NoInfer<Node<Values<S, R>, Values<S, W>, O>> {
  checkSpec("A tool node", spec, FIELDS);
  const { capability, args: _, apply: __, ...boundary } = spec;
  const args = synchronous("A tool node", "args", spec.args);
  const apply = synchronous("A tool node", "apply", spec.apply);
  return node<S, R, W, O>(state, {
    ...boundary,
    kind: "tool",
    // Without a capability, seal says that the node declares none.
    contract: capability === undefined ? { ...spec.contract } : requiring(spec.contract, capability),
    run: async (values, context) => {
      let call: () => Promise<Result>;
      try {
        call = context.use(capability).bind(undefined, args(values));
      } catch (cause) {
        const reason = cause instanceof Error ? cause.message : String(cause);
        throw new DefiniteError(`its tool was not called: ${reason}`, { cause });
      }
      return apply(await call(), context);
    },
  });
}
