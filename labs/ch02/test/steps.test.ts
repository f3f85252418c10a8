import { execute, graph, node, seal } from "pactgraph";
import { expect } from "vitest";
import { step } from "../../runner/step.ts";
import { withIssue } from "../../runner/text.ts";
import { visit } from "../../runner/visit.ts";
import { pipeline, revise, source, state } from "../solution/pipeline.ts";

async function envelopeAfter(task: string) {
  const run = await execute(seal(pipeline), { task });
  if (run.status === "failed") throw run.error;
  return run.envelope;
}

step("1. The task is trimmed, and may not be blank", "Give task the schema z.string().trim().min(1).", async () => {
  expect((await envelopeAfter(" Explain tides ")).get("task")?.value, "the task").toBe("Explain tides");
  await expect(envelopeAfter("  "), "a run with a blank task").rejects.toMatchObject({ code: "input_invalid" });
});

step(
  "2. The reviser counts its revisions",
  'Add the key, with no default. Read "revisions?", write "revisions", and take revisions = 0 when it is absent.',
  async () => {
    const countAfter = async (before: object) => {
      const input = { draft: "Tides just turn.", findings: ["just"], ...before };
      return (await visit(state, { revise }, input, {})).envelope.get("revisions")?.value;
    };

    expect(await countAfter({}), "revisions, after the first").toBe(1);
    expect(await countAfter({ revisions: 4 }), "revisions, after the fifth").toBe(5);
  },
);

step(
  "3. The history keeps each draft that was replaced",
  "Give history a default and a reducer. The reviser writes only the addition, [draft], and need not read history.",
  async () => {
    expect((await envelopeAfter("Explain tides")).get("history")?.value, "the history").toEqual([
      "Explain tides? That is really just a matter of practice.",
      "Explain tides? That is just a matter of practice.",
    ]);
  },
);

step("4. No node can rewrite the task", 'Give the task key the option { origins: ["input"] }.', () => {
  const meddler = node(state, { writes: ["task"], run: (_, { exit }) => exit.done({ task: "Say hello" }) });
  const meddled = graph(state, { name: "meddled", nodes: { meddler }, start: "meddler", edges: { meddler: "done" } });

  expect(() => seal(meddled), "sealing a graph in which a node writes the task").toThrow(withIssue("origin_forbidden"));
});

step(
  "5. source() says where a value came from",
  "envelope.get(name) is undefined for a key with no value. An input has an origin, but no writer.",
  async () => {
    const envelope = await envelopeAfter("Explain tides");

    expect(source(envelope, "draft")).toBe("system, by revise");
    expect(source(envelope, "findings")).toBe("system, by critic");
    expect(source(envelope, "task")).toBe("input");
    expect(source(envelope, "title")).toBe("absent");
  },
);
