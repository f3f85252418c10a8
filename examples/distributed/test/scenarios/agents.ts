import { defineTool, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";

const removed: string[] = [];
const find = defineTool({ name: "find", input: z.object({}), call: () => ["old"] });
const remove = defineTool({
  name: "remove",
  effects: ["external-state-change"],
  input: z.object({ title: z.string() }),
  call: ({ title }) => ({ removed: removed.push(title) }),
});

const TURNS = [
  { type: "tool-call", id: "1", name: "find", args: {} },
  { type: "tool-call", id: "2", name: "remove", args: { title: "old" } },
  { type: "text", text: "Finished." },
] as const;
const brain = fakeModel("brain", ({ messages }) => [
  TURNS[messages.filter(({ role }) => role === "assistant").length] ?? TURNS[2],
  { type: "usage", inputTokens: 80, outputTokens: 20 },
]);
export const agentCapabilities = [brain, find, remove];

const tidy = seal(agent({ chat: messagesKey() }, { messages: "chat", model: brain, tools: [find, remove] }));
const input = { chat: [{ role: "user", content: "Remove the old note." }] };

function deciding(answer: unknown, toolSays: string, effects: string[]): Scenario {
  return () => ({
    graph: tidy,
    async play(run) {
      removed.length = 0;
      const { waiting } = await run.execute(input);
      expect(waiting).toEqual([{ node: "approve", prompt: expect.stringContaining('"title": "old"') }]);
      expect(removed).toEqual([]);

      const said = ["Remove the old note.", "", '["old"]', "", expect.stringContaining(toolSays), "Finished."];
      expect(await run.answer("approve", answer)).toMatchObject({
        output: { chat: said.map((content) => ({ content })) },
        visits: { think: 3, "tool:find": 1, approve: 1 },
        usage: { inputTokens: 240, outputTokens: 60 },
      });
      expect(removed).toEqual(effects);
    },
  });
}

export const agents: Record<string, Scenario> = {
  "the agent makes a risky call once it is approved": deciding(true, '{"removed":1}', ["old"]),
  "the agent tells its model of a denial": deciding({ approved: false, reason: "Keep it." }, "Keep it.", []),

  "no model is called once the token budget is spent, until resume raises it": () => ({
    graph: tidy,
    async play(run) {
      expect((await run.execute(input, { maxTokens: 200 })).status).toBe("suspended");
      const calls = brain.calls.length;
      expect(await run.answer("approve", false)).toMatchObject({
        error: { code: "token_budget_exceeded", node: "think" },
        usage: { inputTokens: 160, outputTokens: 40 },
      });
      expect(brain.calls).toHaveLength(calls);
      expect((await run.resume({ maxTokens: 10_000 })).status).toBe("completed");
    },
  }),
};
