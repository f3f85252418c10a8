// Makes each edit that the text asks for, in a copy of the solution, and expects the output that the text shows.
import { resume } from "pactgraph";
import { expect, test } from "vitest";
import { chapter } from "../../runner/text.ts";
import { demo } from "../demo.ts";
import * as work from "../solution/pipeline.ts";
import { onStage } from "../stage.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);
const lines = (output: string, from: number, to?: number) => output.split("\n").slice(from, to).join("\n");

test("the text shows the transcript", () => expectShown(transcript()));

test("a killed process keeps its lease", () =>
  onStage(work, async ({ sealed, stored, crash }) => {
    crash("after");

    await expect(resume(sealed, stored)).rejects.toMatchObject({ code: "run_busy" });
  }));

test("a process killed before the post leaves the same doubt", async () => {
  expectShown(lines(await demo(work, ["--early"]), 2, 7));
});

test("a publisher that claims to be replay-safe posts twice, and the crash helper catches it", async () => {
  expectShown(
    lines(
      await demo(
        await solutionWith("contract: SINGLE_SHOT", 'contract: { ...SINGLE_SHOT, idempotency: "replay-safe" }'),
        [],
      ),
      3,
    ),
  );
});
