import { setImmediate } from "node:timers/promises";
import { createRegistry, defineModel, execute, type ModelRequest, memoryJournal } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { expect, test, vi } from "vitest";
import { ensemblePipeline } from "../src/pipeline.ts";

const LENSES = ["logic", "tone", "facts"];
const CLEAN = JSON.stringify({ verdict: "clean" });
const finding = (lens: string) => ({ line: 1, quote: "first", replacement: `fix-${lens}`, reason: "weak" });
const objection = (lens: string) => JSON.stringify({ verdict: "issues", findings: [finding(lens)] });
const lensOf = ({ system = "" }: ModelRequest) => system.slice(system.lastIndexOf(" ") + 1);

async function runWith(
  reply: (lens: string, draft?: string) => string | Promise<string>,
  { approves = false, concurrency = 64, lenses = LENSES } = {},
) {
  const requests: ModelRequest[] = [];
  const critic = defineModel({
    name: "critic",
    concurrency,
    async *stream(request) {
      requests.push(request);
      yield { type: "text", text: await reply(lensOf(request), request.messages[0]?.content) };
    },
  });
  const reviser = fakeModel("reviser", () => "a better draft");
  const registry = createRegistry([fakeModel("drafter", ["a first draft"]), critic, reviser]);
  const onQuestion = vi.fn(() => ({ value: approves }));
  const input = { task: "Explain monads", lenses };
  const run = await execute(ensemblePipeline(), input, { registry, journal: memoryJournal(), onQuestion });
  return { run, requests, reviser, onQuestion };
}

test("no critic sees the task or any findings, even one that starts after the others end", async () => {
  const { run, requests } = await runWith(objection, { approves: true, concurrency: 1 });
  expect(run).toMatchObject({ status: "completed", output: { revisions: 2, verdict: "issues" } });
  expect(requests.map(lensOf)).toEqual([...LENSES, ...LENSES, ...LENSES]);
  expect(JSON.stringify(requests)).not.toMatch(/fix-|monads/);
});

test.each(["logic tone facts", "facts tone logic", "tone facts logic"])(
  "findings merge in the order of the lenses when critics finish as %s",
  async (order) => {
    const finished: string[] = [];
    const { run } = await runWith(async (lens) => {
      do await setImmediate();
      while (order.split(" ")[finished.length] !== lens);
      finished.push(lens);
      return objection(lens);
    });
    expect(finished.join(" ")).toBe(order);
    expect(run).toMatchObject({ status: "completed", output: { findings: LENSES.map(finding) } });
  },
);

test("a fix that every critic proposes is listed once", async () => {
  const { run } = await runWith(() => objection("all"));
  expect(run).toMatchObject({ output: { findings: [finding("all")], approval: "denied" } });
});

test("one objection brings a revision, and the next round starts with no findings", async () => {
  const { run, reviser } = await runWith(
    (lens, draft) => (lens === "tone" && draft === "a first draft" ? objection(lens) : CLEAN),
    { approves: true },
  );
  expect(reviser.calls[0]?.messages[0]?.content).toContain("fix-tone");
  expect(run).toMatchObject({ output: { draft: "a better draft", verdict: "clean", findings: [], revisions: 1 } });
});

test("one failing critic fails the run by its path, merges nothing and keeps the draft", async () => {
  const { run, onQuestion } = await runWith((lens) =>
    lens === "tone" ? Promise.reject(new Error("overloaded")) : objection(lens),
  );
  expect(run).toMatchObject({
    status: "failed",
    error: { node: expect.stringMatching(/^panel.critics.1/), message: expect.stringContaining("overloaded") },
  });
  expect(run.envelope.keys()).not.toContain("findings");
  expect(run.envelope.get("draft")?.value).toBe("a first draft");
  expect(onQuestion).not.toHaveBeenCalled();
});

test("twenty critics keep to their model's concurrency limit", async () => {
  let [running, most] = [0, 0];
  const reply = async () => {
    most = Math.max(most, ++running);
    await setImmediate();
    running--;
    return CLEAN;
  };
  const { requests } = await runWith(reply, { concurrency: 2, lenses: Array.from({ length: 20 }, (_, at) => `${at}`) });
  expect({ calls: requests.length, most }).toEqual({ calls: 20, most: 2 });
});

test("a panel with no lenses is refused", async () => {
  await expect(runWith(objection, { lenses: [] })).rejects.toMatchObject({ code: "input_invalid" });
});
