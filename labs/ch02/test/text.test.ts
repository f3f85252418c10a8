import { execute, seal } from "pactgraph";
import { expect, test } from "vitest";
import { chapter, withIssue } from "../../runner/text.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);

async function runWith(before: string, after: string) {
  const { pipeline } = await solutionWith(before, after);
  return execute(seal(pipeline), { task: "Explain monads" });
}

test("the text shows the transcript", () => expectShown(transcript()));

test("seal refuses a mandatory read of the count", async () => {
  await expect(runWith('"revisions?"', '"revisions"')).rejects.toEqual(withIssue("read_before_write"));
});

test("a node cannot change a value that it reads", async () => {
  const run = await runWith("findings[0]", "findings.shift()");

  expect(run).toMatchObject({ status: "failed", error: { cause: expect.any(TypeError) } });
});

test("one bad write keeps the visit's other writes out", async () => {
  const { status, envelope } = await runWith("revisions + 1", "revisions + 0.5");

  expect(status).toBe("failed");
  expect(envelope.get("draft")?.writer).toBe("drafter");
  expect(envelope.get("history")?.value).toEqual([]);
});
