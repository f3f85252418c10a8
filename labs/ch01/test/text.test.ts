import { seal } from "pactgraph";
import { expect, test } from "vitest";
import { chapter, withIssue } from "../../runner/text.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);

test("the text shows the transcript", () => expectShown(transcript()));

test("seal refuses a path on which the reviser comes before the critic", async () => {
  const { pipeline } = await solutionWith('drafter: "critic"', 'drafter: "revise"');

  expect(() => seal(pipeline)).toThrow(withIssue("read_before_write"));
});

test("a reviser that changes nothing meets the visit cap", async () => {
  const { write } = await solutionWith("draft: cut(draft, findings[0])", "draft");

  await expect(write("Explain monads")).rejects.toMatchObject({ code: "visit_cap_exceeded" });
});
