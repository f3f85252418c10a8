import { applyProposal } from "pactgraph/proposals";
import { expect, test } from "vitest";
import { RESOLVE_A, sampleGraph } from "./sample.ts";

test("applies every part, keeps other fields, shares what is untouched, and alters no argument", () => {
  const graph = sampleGraph();
  const proposal = {
    addedNodes: [{ id: "__proto__", status: "open", label: "Sound" }],
    updatedNodes: [RESOLVE_A, { nodeId: "__proto__", newValue: false }],
    removedEdgeIds: ["e"],
    addedEdges: [{ id: "e", from: "a", to: "__proto__", weight: 2 }],
    resolvedUnknownNodeIds: ["a"],
    selectedQuestion: "__proto__",
  };
  const before = structuredClone(proposal);
  const next = applyProposal(graph, proposal);
  expect(next).toEqual({
    title: "Workshop",
    nodes: [
      { id: "a", status: "resolved", value: 40, label: "Guests" },
      graph.nodes[1],
      { id: "__proto__", status: "open", value: false, label: "Sound" },
    ],
    edges: proposal.addedEdges,
  });
  expect(next.nodes[1]).toBe(graph.nodes[1]);
  expect(Object.isFrozen(graph.nodes[1])).toBe(false);
  expect([graph, proposal]).toEqual([sampleGraph(), before]);
});

test("a deliberate no-op gives the same graph", () => {
  const graph = sampleGraph();
  expect(applyProposal(graph, { structuralActionRequired: false, resolvedUnknownNodeIds: ["a"] })).toBe(graph);
});

test("a change is applied although the flag is false", () => {
  expect(applyProposal(sampleGraph(), { structuralActionRequired: false, removedEdgeIds: ["e"] }).edges).toEqual([]);
});

const edge = (id: string, from = "a", to = "b") => ({ id, from, to });

test.each([
  ["action_without_change", { updatedNodes: [] }],
  ["proposal_malformed", { structuralActionRequired: "true" }],
  ["id_duplicate", { addedNodes: [{ id: "b" }] }],
  ["id_duplicate", { addedNodes: [{ id: "c" }, { id: "c" }] }],
  ["id_duplicate", { addedEdges: [edge("e")] }],
  ["id_duplicate", { addedEdges: [edge("f"), edge("f")] }],
  ["id_duplicate", { updatedNodes: [RESOLVE_A, RESOLVE_A] }],
  ["id_duplicate", { removedEdgeIds: ["e", "e"] }],
  ["id_unknown", { updatedNodes: [{ nodeId: "constructor", newValue: 1 }] }],
  ["id_unknown", { removedEdgeIds: ["a"] }],
  ["id_unknown", { resolvedUnknownNodeIds: ["x"] }],
  ["id_unknown", { affectedNodeIds: ["x"] }],
  ["id_unknown", { selectedQuestion: "x" }],
  ["edge_dangling", { addedEdges: [edge("f", "x")] }],
  ["edge_dangling", { addedEdges: [edge("f", "a", "x")] }],
  ["previous_mismatch", { updatedNodes: [{ ...RESOLVE_A, previousStatus: "Open" }] }],
  ["previous_mismatch", { updatedNodes: [{ ...RESOLVE_A, previousStatus: "resolved" }] }],
  ["previous_mismatch", { updatedNodes: [{ ...RESOLVE_A, previousStatus: null }] }],
  ["previous_mismatch", { updatedNodes: [{ nodeId: "b", previousValue: "1", newValue: 2 }] }],
  ["previous_mismatch", { updatedNodes: [{ nodeId: "b", newValue: 2 }] }],
  ["added_node_invalid", { addedNodes: [{ id: "c", value: [1] }] }],
])("refuses with %s, and applies no part: %j", (code, fault) => {
  const graph = sampleGraph();
  const proposal = { structuralActionRequired: true, updatedNodes: [RESOLVE_A], ...fault };
  expect(() => applyProposal(graph, proposal)).toThrow(expect.objectContaining({ name: "PactError", code }));
  expect(graph).toEqual(sampleGraph());
});

test("a refusal lists every fault", () => {
  expect(() => applyProposal(sampleGraph(), { addedEdges: [edge("e", "x")] })).toThrow(
    expect.objectContaining({
      message: expect.stringContaining('addedEdges[0].id repeats the id "e"'),
      issues: ["id_duplicate", "edge_dangling"].map((code) => expect.objectContaining({ code })),
    }),
  );
});
