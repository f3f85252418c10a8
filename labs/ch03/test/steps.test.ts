import { setImmediate } from "node:timers/promises";
import { createRegistry, defineModel } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { expect } from "vitest";
import { step } from "../../runner/step.ts";
import { visit } from "../../runner/visit.ts";
import { fakes, inWords } from "../fakes.ts";
import { critic, drafter, revise, state, watch } from "../solution/pipeline.ts";

async function review(reply: string) {
  const fake = fakeModel("critic", [reply]);
  const options = { registry: createRegistry([fake]) };
  return { fake, ...(await visit(state, { critic }, { draft: "First draft" }, options, ["issues", "clean"])) };
}

step(
  "1. A model writes the draft",
  'Replace node() with stream(), and `run` with model: model("drafter"), a `prompt` that holds the task, and `apply`.',
  async () => {
    const fake = fakeModel("drafter", [inWords("Tides turn.")]);
    const { envelope } = await visit(
      state,
      { drafter },
      { task: "Explain tides" },
      { registry: createRegistry([fake]) },
    );

    expect(envelope.get("draft"), "the draft").toMatchObject({ value: "Tides turn.", origin: "llm" });
    expect(JSON.stringify(fake.calls), "the prompt").toContain("Explain tides");
  },
);

step(
  "2. A model revises it, given the draft and every finding",
  'Use stream() with model("reviser"). Put the draft and findings.join("\\n") in the prompt, and write the reply to draft.',
  async () => {
    const fake = fakeModel("reviser", ["Better draft"]);
    const input = { draft: "First draft", findings: ["Too vague.", "Too long."] };
    const { envelope } = await visit(state, { revise }, input, { registry: createRegistry([fake]) });

    expect(envelope.get("draft"), "the draft").toMatchObject({ value: "Better draft", origin: "llm" });
    for (const part of [input.draft, ...input.findings])
      expect(JSON.stringify(fake.calls), "the prompt").toContain(part);
  },
);

step(
  "3. A model's findings decide the critic's outcome",
  'Use stream() with model("critic") and the draft in its prompt. With `output`, `apply` gets { findings }.',
  async () => {
    const { fake, outcome, envelope } = await review('{"findings":["Too vague."]}');

    expect(envelope.get("findings")?.value, "the findings").toEqual(["Too vague."]);
    expect(JSON.stringify(fake.calls), "the prompt").toContain("First draft");
    expect(outcome, "with a finding").toBe("issues");
    expect((await review('{"findings":[]}')).outcome, "with none").toBe("clean");
  },
);

step(
  "3. A review of the wrong shape is refused",
  "Do not parse the reply yourself. Give `output` the schema z.object({ findings: z.array(z.string()) }).",
  async () => {
    for (const reply of ["Looks good to me!", '{"findings":"none"}']) {
      await expect(review(reply), reply).rejects.toMatchObject({ code: "model_output_invalid" });
    }
  },
);

step(
  "4. watch() shows each piece of text, and no reasoning",
  'Loop over follow(...). Call show only if item.type is "chunk" and item.chunk.type is "text". Then return its result.',
  async () => {
    const shown: string[] = [];
    const run = await watch("Explain monads", createRegistry(fakes()), (node, text) => shown.push(`${node}: ${text}`));

    expect(shown.slice(0, 3)).toEqual(["drafter: Monads ", "drafter: are ", "drafter: burritos."]);
    expect(shown).toContain("revise: chain ");
    expect(run).toMatchObject({ status: "completed", output: { draft: "Monads chain computations." } });
  },
);

step(
  "4. It shows text while the model is still writing",
  "Await the result after the loop, and not before.",
  async () => {
    const order: string[] = [];
    const slow = defineModel({
      name: "drafter",
      async *stream() {
        yield { type: "text", text: "Tides turn." };
        await setImmediate();
        order.push("the model ends");
      },
    });
    await watch("Explain tides", createRegistry([slow, ...fakes().slice(1)]), (_, text) => order.push(text));

    expect(order.slice(0, 2)).toEqual(["Tides turn.", "the model ends"]);
  },
);
