import { graph, key } from "pactgraph";
import { applyProposal, checkProposal, proposalNode, ReasoningGraph } from "pactgraph/proposals";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

const state = { known: key(ReasoningGraph), proposal: key(z.unknown()), note: key(z.string()) };

test("a graph keeps its own type", () => {
  interface Mine {
    readonly nodes: readonly { id: string; status: string; value: number | null; label: string }[];
    readonly edges: readonly { id: string; from: string; to: string }[];
  }
  expectTypeOf(applyProposal({} as Mine, {})).toEqualTypeOf<Mine>();
});

test("a rejection has a code", () => {
  const result = checkProposal({});
  if (!result.accepted) expectTypeOf(result.code).toExtend<string>();
});

test("the node takes keys of the right types, and all its outcomes need routes", () => {
  // @ts-expect-error: text is no graph
  proposalNode(state, { graph: "note", proposal: "proposal" });
  // @ts-expect-error: nor is it a report
  proposalNode(state, { graph: "known", proposal: "proposal", report: "note" });
  const update = proposalNode(state, { graph: "known", proposal: "proposal" });
  graph(state, {
    name: "g",
    nodes: { update },
    start: "update",
    // @ts-expect-error: rejected has no route
    edges: { update: { applied: "done", unchanged: "done" } },
  });
});
