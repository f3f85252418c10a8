import { createRegistry, execute, memoryJournal, node, parallel, resolveNodeContract, seal } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { expect } from "vitest";
import { state } from "../../ch05/solution/pipeline.ts";
import { step } from "../../runner/step.ts";
import { visit } from "../../runner/visit.ts";
import { fakes } from "../fakes.ts";
import { criticOf, critics, panel, panelState, pipeline, tally } from "../solution/pipeline.ts";

const draft = "Monads are burritos.";
const CLEAN = { verdict: "clean" as const, findings: [] };
const issues = (...findings: string[]) => ({ verdict: "issues" as const, findings });

step(
  "1. Two branches can add to the reviews",
  "Give the reviews key `default: []` and a `reduce` that appends the update to the current list.",
  async () => {
    const adding = (finding: string) =>
      node(panelState, { writes: ["reviews"], run: (_, { exit }) => exit.done({ reviews: [issues(finding)] }) });
    const { envelope } = await visit(panelState, { both: parallel({ a: adding("A"), b: adding("B") }) }, {}, {});

    expect(envelope.get("reviews")?.value).toEqual([issues("A"), issues("B")]);
  },
);

step(
  "2. A critic reviews the draft through its lens",
  'Use stream() with model("critic") and `output: Review`. Put lens and draft in the prompt, and write a list of one.',
  async () => {
    const fake = fakeModel("critic", [JSON.stringify(issues("Too stiff."))]);
    const registry = createRegistry([fake]);
    const { envelope } = await visit(panelState, { critic: criticOf("rhythm") }, { draft }, { registry });

    expect(JSON.stringify(fake.calls), "the prompt").toContain("rhythm");
    expect(JSON.stringify(fake.calls), "the prompt").toContain(draft);
    expect(envelope.get("reviews")?.value).toEqual([issues("Too stiff.")]);
  },
);

step(
  "2. A critic reads only the draft, and has no side effect",
  'Keep `reads` to ["draft"], and give it `contract: PURE`.',
  () => {
    expect(resolveNodeContract(criticOf("rhythm"))).toMatchObject({
      sideEffectClass: "none",
      idempotency: "replay-safe",
      contextPolicy: { readKeys: ["draft"] },
    });
  },
);

step(
  "3. The critics run at once, and merge in the order written",
  "Give parallel() the branches accuracy, clarity and brevity, in that order, and no concurrency option.",
  async () => {
    const { registry, replied } = fakes();
    const { envelope } = await visit(panelState, { critics }, { draft }, { registry });

    expect(replied, "the order of the replies").toEqual(["brevity", "clarity", "accuracy"]);
    expect(envelope.get("reviews")?.value, "the merged reviews").toEqual([
      issues("A monad is not food.", "Define the term."),
      issues("Define the term.", "Give an example."),
      CLEAN,
    ]);
  },
);

step(
  "4. One objection is enough, and each finding is listed once",
  'The verdict is "issues" if some review says so. Flatten the findings, and pass them through a Set.',
  async () => {
    const tallied = async (...reviews: object[]) => {
      const { envelope } = await visit(panelState, { tally }, { reviews }, {});
      return { verdict: envelope.get("verdict")?.value, findings: envelope.get("findings")?.value };
    };

    expect(await tallied(CLEAN, CLEAN, CLEAN), "when all agree").toEqual(CLEAN);
    expect(await tallied(CLEAN, issues("A"), CLEAN), "when one objects").toEqual(issues("A"));
    expect(await tallied(issues("B", "A"), issues("A", "C")), "with a repeat").toEqual(issues("B", "A", "C"));
  },
);

step(
  "5. The panel takes a draft, and hands up only a verdict and findings",
  'Use graph(panelState, ...) with input ["draft"] and output ["verdict", "findings"]. Route critics to tally.',
  async () => {
    const { envelope } = await visit(state, { panel }, { draft }, { registry: fakes().registry });

    expect(envelope.get("verdict")?.value).toBe("issues");
    expect(envelope.get("findings")?.value).toEqual(["A monad is not food.", "Define the term.", "Give an example."]);
  },
);

step(
  "6. The panel judges each draft afresh",
  "In the pipeline's `nodes`, write `critic: panel`. The edges stay as they are.",
  async () => {
    const options = { registry: fakes().registry, journal: memoryJournal(), onQuestion: () => ({ value: true }) };
    const run = await execute(seal(pipeline), { task: "Explain monads" }, options);
    if (run.status === "failed") throw run.error;

    expect(run.visits).toMatchObject({ "critic/critics/accuracy": 2, approve: 1, revise: 1 });
    expect(run.envelope.get("findings")?.value, "the second round's findings").toEqual([]);
  },
);
