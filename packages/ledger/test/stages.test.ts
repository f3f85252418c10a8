import { createRegistry, execute, graph, key, model, seal } from "pactgraph";
import {
  Advisories,
  type CommitmentReport,
  extractCommitments,
  Ledger,
  openCommitments,
  recordReports,
  recordRevision,
  trackingTable,
  verifyCommitments,
} from "pactgraph/ledger";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { commitment, ledgerOf } from "./fixtures.ts";

const [a, b, c] = ["a", "b", "c"].map((commitment_text) => commitment({ commitment_text }));
const ledger = Ledger.parse(ledgerOf([a, b, c]));
const [idA = "", idB = ""] = openCommitments(ledger).map(({ id }) => id);

test("a report finds its commitment in any order, and silence is not fulfilment", () => {
  const stray = { id: "R9", status: "fulfilled" } as const;
  const reports: CommitmentReport[] = [
    { id: idA, status: "fulfilled", rationale: "Easy." },
    stray,
    { id: idB, status: "partial", rationale: "Half." },
  ];
  expect(recordReports(Ledger.parse(ledgerOf([c, b, a])), reports)).toStrictEqual({
    ledger: ledgerOf([
      { ...c, fulfillment_status: "not-fulfilled" },
      { ...b, fulfillment_status: "partial", unfulfilled_rationale: "Half." },
      { ...a, fulfillment_status: "fulfilled" },
    ]),
    ignored: [stray],
  });
});

test("of two reports on one id the lesser claim counts, and a recorded status is final", () => {
  const claim = { id: idA, status: "fulfilled" } as const;
  const doubt = { id: idA, status: "partial", rationale: " " } as const;
  const first = recordReports(ledger, [claim, doubt]).ledger;
  expect(first[0]?.commitment_extracted[0]).toStrictEqual({ ...a, fulfillment_status: "partial" });
  expect(recordReports(ledger, [doubt, claim]).ledger).toEqual(first);
  expect(recordReports(first, [claim])).toEqual({ ledger: first, ignored: [claim] });
});

test("the three nodes add a round to a ledger, and a dropped commitment is an advisory", async () => {
  const state = { review: key(z.string()), draft: key(z.string()), ledger: key(Ledger), advisories: key(Advisories) };
  const nodes = {
    extract: extractCommitments(state, { review: "review", ledger: "ledger", model: model("extractor") }),
    revise: recordRevision(state, { draft: "draft", ledger: "ledger", model: model("reviser") }),
    verify: verifyCommitments(state, { ledger: "ledger", into: "advisories" }),
  };
  // @ts-expect-error A key of text cannot hold the ledger.
  verifyCommitments(state, { ledger: "draft", into: "advisories" });
  const stages = graph(state, {
    name: "stages",
    input: ["review", "draft", "ledger?"],
    output: ["draft", "ledger", "advisories"],
    nodes,
    start: "extract",
    edges: { extract: "revise", revise: "verify", verify: "done" },
  });
  const registry = createRegistry([
    fakeModel("extractor", [
      JSON.stringify({
        concerns: [{ summary: "Thin.", commitments: [{ ...a, fulfillment_status: "fulfilled" }, a, b] }],
      }),
    ]),
    fakeModel("reviser", ({ messages }) => {
      const { id } = JSON.parse(messages[0]?.content ?? "").commitments.at(-1);
      return JSON.stringify({ draft: "new", reports: [{ id, status: "fulfilled", rationale: null }] });
    }),
  ]);
  const earlier = Ledger.parse(ledgerOf([{ ...c, fulfillment_status: "fulfilled" }], { mine: 1 }));
  const run = await execute(seal(stages), { review: "Too thin.", draft: "old", ledger: earlier }, { registry });

  const recorded = [
    { ...a, fulfillment_status: "not-fulfilled" },
    { ...b, fulfillment_status: "fulfilled" },
  ];
  expect(run).toMatchObject({
    status: "completed",
    output: {
      draft: "new",
      ledger: [...earlier, { concern_id: "R2-1", commitment_extracted: recorded }],
      advisories: [{ code: "COMMITMENT_GAP", path: "[1].commitment_extracted[0]" }],
    },
  });
});

test("pipes, line breaks, HTML and links stay text in the table", () => {
  const text = "a|b\\|\r\n<b>&amp;\n[x](y) `_c_`\x1b";
  const rows = trackingTable(
    Ledger.parse([...ledgerOf([commitment({ commitment_text: text })]), ...ledgerOf([])]),
  ).split("\n");
  expect(rows.slice(2)).toEqual([
    "| R1-1 | a\\|b\\\\\\|<br>&lt;b&gt;&amp;amp;<br>\\[x\\](y) \\`\\_c\\_\\`&#27; | add_citation | new_citation | (open) |  |",
    "| R1-1 | (none) |  |  |  |  |",
  ]);
});
