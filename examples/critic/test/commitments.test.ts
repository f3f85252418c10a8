import { createRegistry, execute, memoryJournal } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { criticPipeline } from "../src/pipeline.ts";
import { parseRevised, REPORTS } from "../src/prompts.ts";
import { standIns } from "../src/stand-ins/models.ts";

test("the approval shows the commitments, and the reviser accounts for each", async () => {
  const findings = ["cat", "cow"].map((quote) => ({ line: 1, quote, replacement: "dog", reason: "wrong pet" }));
  const critic = fakeModel("critic", [JSON.stringify({ verdict: "issues", findings }), '{"verdict":"clean"}']);
  const registry = createRegistry([standIns.drafter, critic, standIns.reviser]);
  let asked = "";
  const onQuestion = ({ prompt }: { prompt: string }) => {
    asked = prompt;
    return { value: true };
  };
  const run = await execute(criticPipeline(), { task: "a cat\n" }, { registry, journal: memoryJournal(), onQuestion });

  expect(asked).toContain('R1-2  line 1: "cow" → "dog"');
  const missed = { fulfillment_status: "not-fulfilled", unfulfilled_rationale: expect.stringContaining("line 1") };
  const ledger = [{ commitment_extracted: [{ fulfillment_status: "fulfilled" }] }, { commitment_extracted: [missed] }];
  expect(run).toMatchObject({ output: { draft: "a dog\n", ledger } });
});

test("a draft's own line is not taken for the reports", () => {
  const draft = `Text\n${REPORTS} mine\n`;
  expect(parseRevised(draft, draft)).toEqual({ draft, reports: [] });
  expect(parseRevised(`${draft}\n\n${REPORTS} []\n`, draft)).toEqual({ draft, reports: [] });
});

test("reports that are not JSON fail the revision, and never reach the draft", () => {
  expect(() => parseRevised(`Text\n${REPORTS} all done`, "Text")).toThrow("not a JSON list");
});
