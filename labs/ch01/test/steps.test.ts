import { execute, seal } from "pactgraph";
import { expect } from "vitest";
import { step } from "../../runner/step.ts";
import { visit } from "../../runner/visit.ts";
import { critic, pipeline, revise, state, write } from "../solution/pipeline.ts";

const review = (draft: string) => visit(state, { critic }, { draft }, {}, ["issues", "clean"]);

step(
  "1. The reviser cuts the first finding from the draft",
  'Use node() as the drafter does. Read "draft" and "findings", and write cut(draft, findings[0]) to "draft".',
  async () => {
    const input = { draft: "Tides really just turn.", findings: ["really", "just"] };
    const { envelope } = await visit(state, { revise }, input, {});

    expect(envelope.get("draft")?.value, "the draft").toBe("Tides just turn.");
  },
);

step(
  '2. The critic leaves by "issues" when it finds filler',
  'Declare outcomes: ["issues", "clean"]. If findFiller(draft) finds anything, return exit.issues({ findings }).',
  async () => {
    const { outcome, envelope } = await review("Tides really just turn.");

    expect(outcome, "the outcome").toBe("issues");
    expect(envelope.get("findings")?.value, "the findings").toEqual(["really", "just"]);
  },
);

step(
  '2. The critic leaves by "clean" when it finds none',
  "An empty list is truthy, so test its length. exit.clean must write the findings too.",
  async () => {
    const { outcome, envelope } = await review("Tides turn.");

    expect(outcome, "the outcome").toBe("clean");
    expect(envelope.get("findings")?.value, "the findings").toEqual([]);
  },
);

step(
  "3. The graph loops until the draft is clean",
  "List all three nodes. Both the drafter and the reviser lead to the critic, which needs a target for each outcome.",
  async () => {
    const run = await execute(seal(pipeline), { task: "Explain tides" });
    if (run.status === "failed") throw run.error;

    expect(run.visits, "the visits").toEqual({ drafter: 1, critic: 3, revise: 2 });
  },
);

step(
  "4. write() returns the finished draft",
  'Await execute(seal(pipeline), { task }). If run.status is "completed", return run.output.draft.',
  async () => {
    expect(await write("Explain tides")).toBe("Explain tides? That is a matter of practice.");
    expect(await write("Explain simply tax")).toBe("Explain tax? That is a matter of practice.");
  },
);
