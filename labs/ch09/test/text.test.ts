// Makes each edit that the text asks for, in a copy of the solution, and expects the output that the text shows.
import { send } from "pactgraph";
import { expect, test } from "vitest";
import { chapter, withIssue } from "../../runner/text.ts";
import { demo } from "../demo.ts";
import * as work from "../solution/pipeline.ts";
import { onMonday } from "../stage.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);
const lastLines = (output: string, count: number) => output.split("\n").slice(-count).join("\n");

test("the text shows the transcript", () => expectShown(transcript()));

test("an outcome `expired` with no edge is refused", async () => {
  await expect(onMonday(await solutionWith(', expired: "abandon"', ""))).rejects.toThrow(withIssue("unrouted_outcome"));
});

test("a race that nobody watched is won by what came first", async () => {
  expectShown(lastLines(await demo(work, ["--object-on", "Wed"]), 4));
  expectShown(lastLines(await demo(work, ["--object-on", "Sat"]), 3));
});

test("a graph that completes undoes nothing", async () => {
  expectShown(lastLines(await demo(await solutionWith('expired: "abandon"', 'expired: "done"'), []), 2));
});

test("an objection that comes before the editor's yes is kept", async () => {
  const { site, sealed, stored, answer } = await onMonday(work);
  await send(sealed, { ...stored, topic: "objection", payload: { reason: "Early." } });

  expect(await answer(true)).toMatchObject({ status: "failed", undone: ["book"] });
  expect(site.posts()).toEqual([]);
});

test("a run that has been undone does not go forward again", async () => {
  const { page, answer, wake } = await onMonday(work);
  await answer(false);

  expect(await wake()).toMatchObject({ status: "failed", undone: ["book"] });
  expect(page.booked()).toEqual([]);
});
