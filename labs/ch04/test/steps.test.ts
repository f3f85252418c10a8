import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Capability, createRegistry, defineTool, execute, resolveNodeContract, seal } from "pactgraph";
import { expect, onTestFinished } from "vitest";
import { z } from "zod";
import { fakes } from "../../ch03/fakes.ts";
import { step } from "../../runner/step.ts";
import { withIssue } from "../../runner/text.ts";
import { visit } from "../../runner/visit.ts";
import { web } from "../library.ts";
import { glossary, obstacles, pipeline, publish, research, saveFile, state } from "../solution/pipeline.ts";

const task = "Explain monads";
const researchWith = (...tools: Capability[]) =>
  visit(state, { research }, { task }, { registry: createRegistry(tools) });

function freshPath() {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-lab-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, "draft.txt");
}

step(
  "1. The research node takes notes with any search tool",
  'Use tool() with selectTool<string, string[]>({ tags: ["search"] }). `args` returns the task; `apply` writes notes.',
  async () => {
    const echo = defineTool({
      name: "echo",
      tags: ["search"],
      effects: [],
      input: z.string(),
      call: (query) => [query],
    });

    expect((await researchWith(echo)).envelope.get("notes")).toMatchObject({ value: [task], origin: "tool" });
    expect((await researchWith(glossary)).envelope.get("notes")?.value).toEqual(["A monad chains computations."]);
  },
);

step(
  "2. Research refuses a tool that uses the network",
  'Give research a `contract` with maxRiskClass: "read-only".',
  async () => {
    await expect(researchWith(web), "research with only the web").rejects.toEqual(
      withIssue("capability_constraints_unsatisfied"),
    );
  },
);

step("2. Research may be repeated", "Spread PURE into its contract.", () => {
  expect(resolveNodeContract(research)).toMatchObject({
    maxRiskClass: "read-only",
    sideEffectClass: "none",
    idempotency: "replay-safe",
  });
});

step("3. saveFile declares its effect", 'Give the tool effects: ["filesystem-mutation"].', () => {
  expect(saveFile.effects, "its effects").toEqual(["filesystem-mutation"]);
});

step(
  "3. The publish node saves the draft",
  "Use tool() with capability: saveFile. Read path and draft; `args` returns { path, text: draft }.",
  async () => {
    const path = freshPath();
    await visit(state, { publish }, { path, draft: "Tides turn." }, { registry: createRegistry([saveFile]) });

    expect(readFileSync(path, "utf8"), "the file").toBe("Tides turn.");
    expect(resolveNodeContract(publish)).toMatchObject({ sideEffectClass: "external", maxRiskClass: "destructive" });
  },
);

step(
  "4. The pipeline starts with research, and ends by publishing",
  'Add both nodes and their edges, start at "research", and route the outcome "clean" to "publish".',
  async () => {
    const path = freshPath();
    const run = await execute(
      seal(pipeline),
      { task, path },
      { registry: createRegistry([...fakes(), glossary, saveFile]) },
    );
    if (run.status === "failed") throw run.error;

    expect(run.visits, "the visits").toEqual({ research: 1, drafter: 1, critic: 2, revise: 1, publish: 1 });
    expect(readFileSync(path, "utf8"), "the file").toBe("Monads chain computations.");
  },
);

step(
  "4. The drafter is given the notes",
  'Add "notes" to the drafter\'s reads, and put them in its prompt. Then give publish the waiver that seal suggests.',
  async () => {
    const models = fakes();
    const registry = createRegistry([...models, glossary, saveFile]);
    await execute(seal(pipeline), { task, path: freshPath() }, { registry });
    const prompt = JSON.stringify(models[0]?.calls);

    expect(prompt, "the prompt").toContain(task);
    expect(prompt, "the prompt").toContain("A monad chains computations.");
  },
);

step(
  "5. obstacles() lists what would stop a run, and calls no model",
  "Take the issues of preflight(seal(pipeline), { registry }), keep the blocking ones, and join each code to its message.",
  () => {
    const models = fakes();

    expect(obstacles(createRegistry([...models, glossary, saveFile])), "with every tool").toEqual([]);
    expect(obstacles(createRegistry([...models, web])), "with only the web").toEqual([
      expect.stringMatching(/^capability_\w+: node "(research|publish)"/),
      expect.stringMatching(/^capability_\w+: node "(research|publish)"/),
    ]);
    expect(
      models.flatMap((fake) => fake.calls),
      "calls to models",
    ).toEqual([]);
  },
);
