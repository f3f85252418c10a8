import { execute, graph, key, memoryJournal, readRun, seal } from "pactgraph";
import { ProposalReport, proposalNode, ReasoningGraph } from "pactgraph/proposals";
import { crashAtEveryWrite } from "pactgraph/testing";
import { pino } from "pino";
import { expect, test } from "vitest";
import { z } from "zod";
import { RESOLVE_A, sampleGraph } from "./sample.ts";

const state = { known: key(ReasoningGraph), proposal: key(z.unknown()), report: key(ProposalReport) };
const updating = seal(
  graph(state, {
    name: "updating",
    input: ["known", "proposal"],
    output: ["known", "report"],
    outcomes: ["applied", "unchanged", "rejected"],
    nodes: { update: proposalNode(state, { graph: "known", proposal: "proposal", report: "report" }) },
    start: "update",
    edges: { update: { applied: "applied", unchanged: "unchanged", rejected: "rejected" } },
  }),
);

test.each([
  ["applied", [], { structuralActionRequired: true, updatedNodes: [RESOLVE_A] }],
  ["applied", ["change_without_action"], { structuralActionRequired: false, updatedNodes: [RESOLVE_A] }],
  ["unchanged", [], { structuralActionRequired: false }],
  ["rejected", ["action_without_change"], { structuralActionRequired: true }],
  ["rejected", ["proposal_malformed"], { structuralActionRequired: "yes" }],
  ["rejected", ["id_unknown"], { updatedNodes: [RESOLVE_A], removedEdgeIds: ["private"] }],
])("exits with %s, and warns of %j", async (outcome, codes, fields) => {
  const lines: string[] = [];
  const logger = pino({ level: "warn" }, { write: (line) => void lines.push(line) });
  const journal = memoryJournal();
  const proposal = { ...fields, selectedQuestion: "b" };
  const run = await execute(updating, { known: sampleGraph(), proposal }, { logger, journal });

  const known = sampleGraph();
  if (outcome === "applied") Object.assign(known.nodes[0] ?? {}, { status: "resolved", value: 40 });
  const accepted = outcome !== "rejected";
  const report = { accepted, diagnostics: codes.map((code) => ({ code })), selectedQuestion: accepted ? "b" : null };
  expect(run).toMatchObject({ status: "completed", outcome, output: { known, report } });
  expect((await readRun(journal, run.runId)).envelope.get("known")?.value).toEqual(known);
  expect(lines.map((line) => JSON.parse(line))).toMatchObject(
    codes.map((code) => ({ level: 40, node: "update", code })),
  );
  expect(lines.join()).not.toContain("private");
});

test("applies a proposal once, wherever the run crashes", async () => {
  const proposal = { addedNodes: [{ id: "c" }], addedEdges: [{ id: "f", from: "a", to: "c" }], removedEdgeIds: ["e"] };
  const report = await crashAtEveryWrite(() => ({ graph: updating, input: { known: sampleGraph(), proposal } }));
  expect(report).toMatchObject({ unbroken: { outcome: "applied" }, inDoubt: 0 });
});

test("plain JavaScript is told of a missing key name", () => {
  expect(() => proposalNode(state, { graph: "known" } as never)).toThrow("needs the names of two keys");
});
