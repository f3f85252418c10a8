import { edit, type Node, node, PactError, type State, type Values } from "pactgraph";
import { checkSpec, type KeyHolding, rule } from "pactgraph/authoring";
import { recipeFor } from "./apply.ts";
import { hasMeaningfulChange } from "./check.ts";
import { judgeAgainst } from "./fit.ts";
import type { ProposalReport } from "./report.ts";
import type { GraphShape } from "./schema.ts";

const OUTCOMES = ["applied", "unchanged", "rejected"] as const;
type Outcome = (typeof OUTCOMES)[number];

/**
 * A node that checks a proposal and applies it to a graph. It logs each diagnostic as a warning.
 *
 * @example
 * const update = proposalNode(state, { graph: "reasoning", proposal: "proposal", report: "report" });
 * @throws `contract_invalid` for an unknown option, or without `graph` or `proposal`.
 * `seal` reports any other mistake.
 */
export function proposalNode<
  S extends State,
  G extends KeyHolding<S, GraphShape>,
  P extends keyof S & string,
  R extends KeyHolding<S, ProposalReport> = never,
>(
  state: S,
  spec: {
    /** The key of the reasoning graph. It is written only when the outcome is `applied`. */
    graph: G;
    /** The key of the proposal. Give it the schema `z.unknown()`, so that a malformed one reaches the checker. */
    proposal: P;
    /** A key for the `ProposalReport`, written on every outcome. */
    report?: R;
  },
): NoInfer<Node<Values<S, G | P>, Values<S, `${G}?` | R>, Outcome>> {
  checkSpec("A proposal node", spec, { graph: rule.any, proposal: rule.any, report: rule.string });
  const { graph, proposal, report } = spec;
  if (typeof graph !== "string" || typeof proposal !== "string") {
    throw new PactError("contract_invalid", "A proposal node needs the names of two keys: graph and proposal.");
  }
  const reported = (value: ProposalReport): Record<string, unknown> => (report ? { [report]: value } : {});

  return node<State, string, string, Outcome>(state, {
    reads: [graph, proposal],
    writes: report ? [`${graph}?`, report] : [`${graph}?`],
    outcomes: OUTCOMES,
    run(values, context) {
      const { exit } = context;
      const current = values[graph] as GraphShape;
      const judgement = judgeAgainst(current, values[proposal]);
      const { diagnostics } = judgement;
      // The message may quote the model's ids, and logs hold nothing of a reply.
      for (const { code, path, remedy } of diagnostics) context.log.warn({ code, path }, remedy);
      if (!judgement.accepted) return exit.rejected(reported({ ...judgement, selectedQuestion: null }));

      const { selectedQuestion = null } = judgement.proposal;
      const writes = reported({ accepted: true, diagnostics, selectedQuestion });
      if (!hasMeaningfulChange(judgement.proposal)) return exit.unchanged(writes);
      return exit.applied({ ...writes, [graph]: edit<GraphShape>(recipeFor(current, judgement.proposal)) });
    },
  }) as Node<never, never, Outcome>;
}
