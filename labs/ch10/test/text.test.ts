// Makes each edit that the text asks for, in a copy of the solution, and expects the output that the text shows.
import { expect, test } from "vitest";
import { chapter } from "../../runner/text.ts";
import { demo } from "../demo.ts";
import * as work from "../solution/pipeline.ts";
import { newOffice } from "../stage.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);

test("the text shows the transcript", () => expectShown(transcript()));

test("without bind, the model chooses the author", async () => {
  const output = await demo(await solutionWith('bind: { author: "author" }, ', ""), []);

  expectShown(output.match(/^a post by .*$/m)?.[0] ?? output);
});

test("a run waits for a worker that has its graph", async () => {
  expectShown((await demo(work, ["--changed"])).split("\n").slice(-4).join("\n"));
});

test("by default, a person is asked before the tool is called", async () => {
  const { runs, chat, withWorker, question } = newOffice(await solutionWith(", approve: false", ""));
  await work.say(runs, chat, "ana", "Draft: Monads.");
  const runId = await work.say(runs, chat, "ana", "Submit it.");

  expect((await withWorker(() => question(runId))).data).toMatchObject({ tool: "submit" });
});

test("by default, a message that comes during a turn is refused", async () => {
  const { say } = await solutionWith(', whenBusy: "queue"', "");
  const { runs, chat } = newOffice(work);
  await say(runs, chat, "ana", "One");

  await expect(say(runs, chat, "ana", "Two")).rejects.toMatchObject({ code: "thread_busy" });
});
