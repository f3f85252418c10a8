import fc from "fast-check";
import { PactError } from "pactgraph";
import { applyProposal, checkProposal, hasMeaningfulChange, Proposal } from "pactgraph/proposals";
import { expect, test } from "vitest";
import { sampleGraph } from "./sample.ts";

const RUNS = { seed: 6, numRuns: 1000 };
const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 2, size: "xsmall" });
const nodeId = fc.constantFrom("a", "b", "c");
const edgeId = fc.constantFrom("e", "f");
const status = fc.constantFrom("open", "resolved", null, undefined);
const value = fc.constantFrom(1, 2, null, undefined);
const update = fc.record({ nodeId, previousStatus: status, newStatus: status, previousValue: value, newValue: value });
const sometimes = <T>(some: fc.Arbitrary<T>) => fc.oneof(fc.constant(undefined), some);
const proposals = fc.record({
  addedNodes: sometimes(few(fc.record({ id: nodeId }))),
  updatedNodes: sometimes(few(update)),
  addedEdges: sometimes(few(fc.record({ id: edgeId, from: nodeId, to: nodeId }))),
  removedEdgeIds: sometimes(few(edgeId)),
  selectedQuestion: sometimes(nodeId),
  structuralActionRequired: fc.constantFrom(true, false, null, undefined),
});
const words = fc.oneof(fc.string({ unit: "grapheme" }), fc.constantFrom("no change", "resolved", "add a node"));
const meanings = fc.record({
  userSupportedMeaning: words.filter((text) => text.trim() !== ""),
  possibleInference: fc.option(words),
  resolutionGuidance: fc.option(words),
  supportCategory: fc.oneof(words, fc.anything()),
});

test("neither the wording of the meaning nor supportCategory changes the result", () => {
  const property = fc.property(proposals, meanings, (proposal, meaning) => {
    const given = (answerMeaning: unknown) => checkProposal({ ...proposal, answerMeaning });
    expect(given(meaning)).toEqual(given({ userSupportedMeaning: "x" }));
    expect(given({ ...meaning, userSupportedMeaning: " " })).toEqual(given(null));
  });
  fc.assert(property, RUNS);
});

test("a refused proposal leaves the graph as it was, and an applied one leaves it sound", () => {
  const seen = new Set<string>();
  const property = fc.property(proposals, (proposal) => {
    const graph = sampleGraph();
    try {
      const next = applyProposal(graph, proposal);
      const ids = new Set(next.nodes.map(({ id }) => id));
      expect(checkProposal(proposal).accepted).toBe(true);
      expect(next !== graph).toBe(hasMeaningfulChange(proposal));
      expect(ids.size).toBe(next.nodes.length);
      expect(new Set(next.edges.map(({ id }) => id)).size).toBe(next.edges.length);
      expect(next.edges.filter(({ from, to }) => !ids.has(from) || !ids.has(to))).toEqual([]);
      seen.add(next === graph ? "unchanged" : "applied");
    } catch (error) {
      if (!(error instanceof PactError)) throw error;
      seen.add(error.code);
    }
    expect(graph).toEqual(sampleGraph());
  });
  fc.assert(property, RUNS);
  expect([...seen]).toEqual(
    expect.arrayContaining([
      "applied",
      "unchanged",
      "id_duplicate",
      "id_unknown",
      "edge_dangling",
      "previous_mismatch",
    ]),
  );
});

test("the checker takes any value in any field, and explains each rejection", () => {
  const scrambled = fc.dictionary(fc.constantFrom(...Object.keys(Proposal.shape)), fc.anything({ withBigInt: true }));
  const property = fc.property(fc.oneof(scrambled, fc.anything()), (data) => {
    const { accepted, code, diagnostics } = checkProposal(data);
    expect(code).toBe(accepted ? undefined : diagnostics[0]?.code);
    expect(accepted).toBe(code === undefined);
  });
  fc.assert(property, RUNS);
});
