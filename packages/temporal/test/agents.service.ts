// What an agent's nodes know of their visit has to reach a worker too.
import { createRegistry, defineTool, graph, PactError, parallel, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { firstId, serve } from "./harness.ts";

const state = { chat: messagesKey() };
const input = { chat: [{ role: "user" as const, content: "Go." }] };
const described = { name: "pay", effects: ["external-state-change"], input: z.object({}) } as const;
const calling = [{ type: "tool-call" as const, id: "call_0", name: "pay", args: {} }];

test("a call that repeats one with a reported error is made once a person says so", async () => {
  let paid = 0;
  const halfway = new PactError("tool_reported_error", "No receipt");
  const pay = defineTool({ ...described, call: () => (++paid === 1 ? Promise.reject(halfway) : "Paid.") });
  const model = fakeModel("brain", [calling, calling, "Done."]);
  const sealed = seal(agent(state, { messages: "chat", model, tools: [{ tool: pay, approve: false }] }));
  const { runs } = await serve([sealed], { registry: createRegistry([model, pay]) });
  const held = await runs.execute(sealed, input);
  expect([held, paid]).toMatchObject([{ waiting: [{ kind: "question" }] }, 1]);
  const ended = await runs.resume(sealed, { runId: held.runId, answers: { [firstId(held)]: { value: true } } });
  expect([ended.status, paid]).toEqual(["completed", 2]);
});

test("agents in parallel branches give their calls different ids", async () => {
  const pay = defineTool({ ...described, call: () => "Paid." });
  const model = fakeModel("brain", ({ messages }) => (messages.length === 1 ? calling : "Done."));
  const one = agent(state, { messages: "chat", model, tools: [{ tool: pay, approve: false }] });
  const nodes = { both: parallel({ a: one, b: one }) };
  const sealed = seal(
    graph(state, { name: "both", input: ["chat"], output: ["chat"], nodes, start: "both", edges: { both: "done" } }),
  );
  const { runs } = await serve([sealed], { registry: createRegistry([model, pay]) });
  const run = await runs.execute(sealed, input);
  const chat = run.status === "completed" ? run.output.chat : [];
  expect(new Set(chat.flatMap(({ toolCallId }) => toolCallId ?? [])).size).toBe(2);
});
