// Makes each edit that the text asks for, in a copy of the solution, and expects the output that the text shows.
import { seal } from "pactgraph";
import { expect, test } from "vitest";
import { chapter, withIssue } from "../../runner/text.ts";
import { demo } from "../demo.ts";
import { pipeline } from "../solution/pipeline.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);

test("the text shows the transcript", () => expectShown(transcript()));

test("without a reducer, the fork is refused", async () => {
  const edited = await solutionWith(", reduce: (all, more) => void all.push(...more)", "");

  expect(() => seal(edited.pipeline)).toThrow(withIssue("write_conflict"));
});

test("a critic that reads the task is refused", async () => {
  const edited = await solutionWith('reads: ["draft"]', 'reads: ["draft", "task"]');

  expect(() => seal(edited.pipeline)).toThrow(withIssue("read_before_write"));
});

test("one critic at a time changes the order of the replies, and nothing else", async () => {
  const edited = await solutionWith('criticOf("brevity"),\n}', 'criticOf("brevity"),\n}, { concurrency: 1 }');
  const inTurn = "replied: accuracy, clarity, brevity";

  expect(await demo(edited.pipeline, [])).toBe(transcript().replace(/^replied: .*/gm, inTurn));
  expectShown(inTurn);
});

test("a critic that fails leaves no verdict", async () => {
  expectShown(await demo(pipeline, ["--fail", "clarity"]));
});
