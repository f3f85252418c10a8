import { createRegistry, execute, graph, memoryJournal, model, readRun, resume, seal } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { serve } from "./harness.ts";
import type { Reply } from "./openai-server.ts";

const say = stream({}, { model: model("m1"), prompt: () => "Hello", apply: (_, { exit }) => exit.done() });
const three = seal(
  graph({}, { name: "three", nodes: { a: say, b: say, c: say }, start: "a", edges: { a: "b", b: "c", c: "done" } }),
);

async function setUp(replies: Reply[]) {
  const { model, requests } = await serve(replies);
  return { requests, options: { runId: "r", journal: memoryJournal(), registry: createRegistry([model]) } };
}

test("a run adds up its tokens, and each step has its own", async () => {
  const { options } = await setUp([{ usage: [1, 2] }, { usage: [10, 20] }, { usage: [100, 200] }]);
  expect((await execute(three, {}, options)).usage).toEqual({ inputTokens: 111, outputTokens: 222 });
  const { steps } = await readRun(options.journal, "r");
  expect(steps.map(({ node, usage }) => `${node} ${usage?.inputTokens} ${usage?.outputTokens}`)).toEqual([
    "a 1 2",
    "b 10 20",
    "c 100 200",
  ]);
});

test("maxTokens ends a run, and holds across resume until it is raised", async () => {
  const { options, requests } = await setUp([{ usage: [10, 5] }]);
  const spent = { status: "failed", error: { code: "token_budget_exceeded", node: "c" }, usage: { inputTokens: 20 } };
  expect(await execute(three, {}, { ...options, maxTokens: 30 })).toMatchObject(spent);
  expect(await resume(three, options)).toMatchObject(spent);
  expect(requests).toHaveLength(2);
  const run = await resume(three, { ...options, maxTokens: 31 });
  expect(run).toMatchObject({ status: "completed", usage: { inputTokens: 30, outputTokens: 15 } });
});

test("the tokens of a failed reply count against the budget after a resume", async () => {
  const { options, requests } = await setUp([{ text: "Half", finish: "length", usage: [10, 90] }]);
  const run = await execute(three, {}, { ...options, maxTokens: 100 });
  expect(run).toMatchObject({ error: { code: "model_token_limit" } });
  expect(await resume(three, options)).toMatchObject({ error: { code: "token_budget_exceeded" } });
  expect(requests).toHaveLength(1);
});
