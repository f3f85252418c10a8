import { createRegistry, defineModel, execute, memoryJournal } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test, vi } from "vitest";
import { criticPipeline } from "../src/pipeline.ts";

const finding = { line: 1, quote: "first", replacement: "better", reason: "too plain" };
const ISSUES = JSON.stringify({ verdict: "issues", findings: [finding] });
const CLEAN = JSON.stringify({ verdict: "clean", findings: [] });

async function runWith({
  drafter = fakeModel("drafter", ["a first draft"]) as ReturnType<typeof defineModel>,
  critic = fakeModel("critic", [ISSUES, CLEAN]),
  revision = "a better draft",
  approves = true,
  bound = undefined as number | undefined,
} = {}) {
  const reviser = fakeModel("reviser", () => revision);
  const onQuestion = vi.fn((_: { prompt: string }) => ({ value: approves }));
  const registry = createRegistry([drafter, critic, reviser]);
  const input = { task: "Explain monads", source: "Notes on burritos" };
  const run = await execute(criticPipeline(bound), input, { registry, journal: memoryJournal(), onQuestion });
  return { run, critic, reviser, onQuestion };
}

describe("an approved revision", () => {
  test("is made once, reviewed again and ends clean", async () => {
    const { run, critic, reviser } = await runWith();
    expect(run).toMatchObject({ status: "completed", output: { revisions: 1, verdict: "clean" } });
    expect(critic.calls).toHaveLength(2);
    expect(reviser.calls).toHaveLength(1);
  });

  test("leaves the model's draft, the user's approval and a checkpoint", async () => {
    const { run } = await runWith();
    expect(run.envelope.get("draft")).toMatchObject({ value: "a better draft", origin: "llm", writer: "revise" });
    expect(run.envelope.get("approval")).toMatchObject({ value: "approved", origin: "user" });
    expect(run.checkpoints).toContainEqual(expect.objectContaining({ node: "revise", reason: "revised" }));
  });

  test("shows the findings to the person and to the reviser", async () => {
    const { reviser, onQuestion } = await runWith();
    expect(onQuestion.mock.calls[0]?.[0].prompt).toContain('line 1: "first" → "better" (too plain)');
    expect(reviser.calls[0]?.messages[0]?.content).toContain(JSON.stringify(finding));
    expect(reviser.calls[0]?.messages[0]?.content).toContain("a first draft");
  });
});

test("a denial completes the run without a revision", async () => {
  const { run, reviser } = await runWith({ approves: false });
  expect(run).toMatchObject({ status: "completed", output: { draft: "a first draft", approval: "denied" } });
  expect(reviser.calls).toHaveLength(0);
  expect(run.envelope.keys()).not.toContain("revisions");
});

test("a clean first draft asks nobody", async () => {
  const { run, onQuestion } = await runWith({ critic: fakeModel("critic", [CLEAN]) });
  expect(run.status).toBe("completed");
  expect(onQuestion).not.toHaveBeenCalled();
});

describe("a critic that never passes", () => {
  test("gets two revisions", async () => {
    const { run, critic } = await runWith({ critic: fakeModel("critic", () => ISSUES) });
    expect(run).toMatchObject({ status: "completed", output: { revisions: 2, verdict: "issues" } });
    expect(critic.calls).toHaveLength(3);
  });

  test("is stopped by the visit cap when the bound is 99", async () => {
    const { run, critic } = await runWith({ critic: fakeModel("critic", () => ISSUES), bound: 99 });
    expect(run).toMatchObject({ status: "failed", error: { code: "visit_cap_exceeded", node: "critic" } });
    expect(critic.calls).toHaveLength(8);
  });
});

test("the critic sees nothing of the drafter's prompt or reasoning", async () => {
  const secrets = ["Explain monads", "Notes on burritos", "You write first drafts", "I will bluff"];
  let drafterSaw = "";
  const drafter = defineModel({
    name: "drafter",
    async *stream(request) {
      drafterSaw = JSON.stringify(request);
      yield { type: "reasoning", text: "I will bluff" };
      yield { type: "text", text: "a first draft" };
    },
  });
  const { critic } = await runWith({ drafter });

  expect(critic.calls.map(({ messages }) => messages)).toEqual([
    [{ role: "user", content: "a first draft" }],
    [{ role: "user", content: "a better draft" }],
  ]);
  for (const secret of secrets.slice(0, -1)) expect(drafterSaw).toContain(secret);
  for (const secret of secrets) expect(JSON.stringify(critic.calls)).not.toContain(secret);
});

test("a critic that answers in prose fails the run and keeps the draft", async () => {
  const { run } = await runWith({ critic: fakeModel("critic", ["Looks fine to me!"]) });
  expect(run).toMatchObject({ status: "failed", error: { code: "model_output_invalid" } });
  expect(run.envelope.get("draft")?.value).toBe("a first draft");
});

test.each(["", "\nCOMMITMENT REPORTS: []"])(
  "a reviser that answers %j fails the run and keeps the draft",
  async (revision) => {
    const { run } = await runWith({ revision });
    expect(run).toMatchObject({ status: "failed", error: { code: "model_output_invalid" } });
    expect(run.envelope.get("draft")?.value).toBe("a first draft");
  },
);
