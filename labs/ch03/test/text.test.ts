import { createRegistry } from "pactgraph";
import { expect, test } from "vitest";
import { chapter, withIssue } from "../../runner/text.ts";
import { fakes } from "../fakes.ts";
import { watch } from "../solution/pipeline.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);

test("the text shows the transcript", () => expectShown(transcript()));

test("a model is found by its own name, and not by its node's", async () => {
  const misnamed = await solutionWith('model("reviser")', 'model("revise")');

  await expect(misnamed.watch("Explain monads", createRegistry(fakes()), () => {})).rejects.toEqual(
    withIssue("capability_missing"),
  );
});

test("a second run with the same fakes fails", async () => {
  const registry = createRegistry(fakes());
  await watch("Explain monads", registry, () => {});

  expect(await watch("Explain monads", registry, () => {})).toMatchObject({
    status: "failed",
    error: { message: expect.stringContaining("has run out") },
  });
});
