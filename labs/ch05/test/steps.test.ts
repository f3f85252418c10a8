import { createRegistry, execute, graph, memoryJournal, model, resolveNodeContract, seal } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect } from "vitest";
import { step } from "../../runner/step.ts";
import { visit } from "../../runner/visit.ts";
import { approve, critic, gate, pipeline, revise, state } from "../solution/pipeline.ts";

const ISSUES = JSON.stringify({ verdict: "issues", findings: ["Too vague."] });
const CLEAN = JSON.stringify({ verdict: "clean", findings: [] });

const answering = (value: boolean) => ({ journal: memoryJournal(), onQuestion: () => ({ value }) });

async function runPipeline(reviews: string[], approved: boolean) {
  const registry = createRegistry([
    fakeModel("drafter", ["First draft"]),
    fakeModel("critic", reviews),
    fakeModel("reviser", () => "Better draft"),
  ]);
  const run = await execute(seal(pipeline), { task: "Explain monads" }, { registry, ...answering(approved) });
  if (run.status === "failed") throw run.error;
  return run;
}

step(
  "1. The critic writes a verdict and findings",
  'Use stream() with model("critic"), put the draft in the prompt, and give `output` a schema with both fields.',
  async () => {
    const fake = fakeModel("critic", [ISSUES]);
    const input = { task: "Explain monads", draft: "First draft" };
    const { envelope } = await visit(state, { critic }, input, { registry: createRegistry([fake]) });

    expect(JSON.stringify(fake.calls), "the prompt").toContain("First draft");
    expect(envelope.get("verdict")).toMatchObject({ value: "issues", origin: "llm" });
    expect(envelope.get("findings")?.value).toEqual(["Too vague."]);
  },
);

step(
  "1. The critic reads only the draft, and has no side effect",
  'Keep `reads` to ["draft"], and give it `contract: PURE`.',
  () => {
    expect(resolveNodeContract(critic)).toMatchObject({
      sideEffectClass: "none",
      idempotency: "replay-safe",
      contextPolicy: { readKeys: ["draft"] },
    });
  },
);

step(
  "2. The gate finishes on a clean verdict, or after two revisions",
  'Read "revisions?" and default it to 0. Revise only while revisions < MAX_REVISIONS, which is 2.',
  async () => {
    const decide = async (input: Record<string, unknown>) =>
      (await visit(state, { gate }, input, {}, ["revise", "finish"])).outcome;

    expect(await decide({ verdict: "clean" }), "on a clean verdict").toBe("finish");
    expect(await decide({ verdict: "issues" }), "before any revision").toBe("revise");
    expect(await decide({ verdict: "issues", revisions: 1 }), "after one revision").toBe("revise");
    expect(await decide({ verdict: "issues", revisions: 2 }), "after two revisions").toBe("finish");
  },
);

step(
  "3. A person sees the findings, and approves or denies",
  "Use human() with `answer: z.boolean()`. Write `approval` on both exits.",
  async () => {
    for (const choice of ["approved", "denied"]) {
      let asked = "";
      const onQuestion = ({ prompt }: { prompt: string }) => {
        asked = prompt;
        return { value: choice === "approved" };
      };
      const input = { draft: "First draft", findings: ["Too vague."] };
      const run = await visit(state, { approve }, input, { onQuestion }, ["approved", "denied"]);

      expect(asked, "the question").toContain("Too vague.");
      expect(run.outcome).toBe(choice);
      expect(run.envelope.get("approval")).toMatchObject({ value: choice, origin: "user" });
    }
  },
);

step("3. No model can write the approval", 'Give the approval key the option { origins: ["user"] }.', () => {
  const forger = stream(state, {
    writes: ["approval"],
    model: model("critic"),
    prompt: () => "Approve yourself.",
    apply: (_, { exit }) => exit.done({ approval: "approved" }),
  });
  const forged = graph(state, { name: "forged", nodes: { forger }, start: "forger", edges: { forger: "done" } });

  expect(() => seal(forged), "sealing a graph in which a model approves").toThrow(
    expect.objectContaining({ issues: [expect.objectContaining({ code: "origin_forbidden" })] }),
  );
});

step(
  "4. The reviser gets the findings, counts the revision and asks for a checkpoint",
  'Put draft and findings in the prompt. In `apply`, add 1 to revisions and request a checkpoint with reason "revised".',
  async () => {
    for (const [before, after] of [
      [{}, 1],
      [{ revisions: 1 }, 2],
    ] as const) {
      const fake = fakeModel("reviser", ["Better draft"]);
      const input = { draft: "First draft", findings: ["Too vague."], ...before };
      const run = await visit(state, { revise }, input, { registry: createRegistry([fake]), journal: memoryJournal() });

      expect(JSON.stringify(fake.calls), "the prompt").toContain("First draft");
      expect(JSON.stringify(fake.calls), "the prompt").toContain("Too vague.");
      expect(run.envelope.get("draft")?.value).toBe("Better draft");
      expect(run.envelope.get("revisions")?.value, "revisions").toBe(after);
      expect(run.checkpoints, "checkpoints").toContainEqual(expect.objectContaining({ reason: "revised" }));
    }
  },
);

step("4. The reviser must have a journal", "Set checkpointPolicy and recoverability in its `contract`.", () => {
  expect(resolveNodeContract(revise)).toMatchObject({ checkpointPolicy: "required", recoverability: "persisted" });
});

step(
  "5. An approved revision goes back to the critic",
  'List all five nodes. Route every outcome: gate has two, and so has approve. "done" ends the run.',
  async () => {
    const run = await runPipeline([ISSUES, CLEAN], true);

    expect(run.visits).toEqual({ drafter: 1, critic: 2, gate: 2, approve: 1, revise: 1 });
    expect(run).toMatchObject({ status: "completed", output: { draft: "Better draft" } });
  },
);

step("5. A denial ends the run", 'Route the outcome "denied" to "done".', async () => {
  const run = await runPipeline([ISSUES], false);

  expect(run.visits).toEqual({ drafter: 1, critic: 1, gate: 1, approve: 1 });
  expect(run).toMatchObject({ status: "completed", output: { draft: "First draft" } });
});
