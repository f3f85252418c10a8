import { defineTool, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";

const removed: string[] = [];
const find = defineTool({ name: "find", effects: [], input: z.object({}), call: () => ["old"] });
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

const picture = (fill: number) => ({ mediaType: "image/png", data: new Uint8Array(2000).fill(fill) });
const camera = defineTool({
  name: "camera",
  effects: [],
  input: z.object({}),
  call: () => 2,
  toMessage: (fill) => ({ content: "Taken.", attachments: [picture(fill)] }),
});
const post = defineTool({
  name: "post",
  effects: ["external-state-change"],
  input: z.object({ title: z.string() }),
  call: () => Promise.reject(new Error("reset")),
});
const looker = fakeModel("looker", ({ messages }) => [
  ...(messages.length > 1
    ? [TURNS[2]]
    : ["camera", "post"].map((name) => ({ type: "tool-call" as const, id: name, name, args: { title: "sea" } }))),
  { type: "provider-data", data: { signature: `s${messages.length}` } },
  { type: "usage", inputTokens: 80, outputTokens: 20, cachedInputTokens: 50, reasoningTokens: 5 },
]);
export const agentCapabilities = [brain, find, remove, looker, camera, post];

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

  "attachments and provider data outlast a pause, and a doubt lists its call": () => ({
    graph: seal(
      agent({ chat: messagesKey() }, { name: "looking", messages: "chat", model: looker, tools: [camera, post] }),
    ),
    async play(run) {
      await run.execute({ chat: [{ role: "user", content: "Look.", attachments: [picture(1)] }] });
      expect((await run.answer("approve", true)).waiting).toEqual([
        { node: "tool:post", cause: "node_failed", calls: [{ title: "sea" }] },
      ]);
      expect(await run.resolve("tool:post", { action: "complete", writes: { toolResult: "Posted." } })).toMatchObject({
        usage: { inputTokens: 160, cachedInputTokens: 100, reasoningTokens: 10 },
      });
      expect(looker.calls.at(-1)?.messages).toMatchObject([
        { attachments: [picture(1)] },
        { providerData: { signature: "s1" } },
        { content: "Taken.", attachments: [picture(2)] },
        { content: "Posted." },
      ]);
    },
  }),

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
