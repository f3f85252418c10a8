import { defineTool, graph, key, type ModelChunk, node, seal } from "pactgraph";
import { agent, keepLast, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect } from "vitest";
import { z } from "zod";
import type { Scenario } from "../scenario.ts";

const state = { chat: messagesKey(), customerId: key(z.string()), result: key(z.object({ solved: z.boolean() })) };
const input = { chat: [{ role: "user", content: "Refund me." }], customerId: "c1" };

const paid: string[] = [];
const runIds = new Set<string>();
const refund = defineTool({
  name: "refund",
  effects: ["external-state-change"],
  input: z.object({ customerId: z.string(), amount: z.number().positive() }),
  call: ({ customerId, amount }, { runId }) => {
    paid.push(`${customerId} ${amount}`);
    runIds.add(runId);
    return `Refunded ${amount}.`;
  },
});

const call = (id: string, name: string, args: object): ModelChunk => ({ type: "tool-call", id, name, args });
const refunds = [call("1", "refund", { amount: 250 }), call("2", "refund", { amount: 20, customerId: "c2" })];
const front = fakeModel("front", ({ messages }) =>
  messages.at(-1)?.role === "user" ? refunds : [call("3", "transfer_to_billing", {})],
);
const clerk = fakeModel("clerk", ({ messages }) => (messages.at(-1)?.role === "tool" ? "Done." : '{"solved":true}'));
const gullible = fakeModel("gullible", ({ messages }) =>
  messages.length < 5 ? [call(`${messages.length}`, "refund", { customerId: "c1", amount: messages.length })] : "Done.",
);
export const supportCapabilities = [refund, front, clerk, gullible];

function desk(name: string, maxTurns: number) {
  const support = agent(state, {
    messages: "chat",
    model: front,
    reads: ["customerId"],
    tools: [
      {
        tool: refund,
        bind: { customerId: "customerId" },
        approve: ({ amount }) => amount > 100,
        editable: ["amount"],
        within: "1d",
      },
    ],
    toolConcurrency: 4,
    prepare: keepLast({ messages: 3 }),
    handoffs: { billing: "Invoices" },
    onFailure: "exit",
    maxTurns,
  });
  const billing = agent(state, { messages: "chat", model: clerk, tools: [], output: "result" });
  const begin = node(state, {
    run: (_, { runId, exit }) => {
      paid.length = 0;
      runIds.clear();
      runIds.add(runId);
      return exit.done();
    },
  });
  return seal(
    graph(state, {
      name,
      input: ["chat", "customerId"],
      output: ["chat", "result?"],
      outcomes: ["done", "failed"],
      nodes: { begin, support, billing },
      start: "begin",
      edges: { begin: "support", support: { done: "done", failed: "failed", billing: "billing" }, billing: "done" },
    }),
  );
}

const QUESTION = "support/calls/0/approve:refund";

export const support: Record<string, Scenario> = {
  "an agent makes calls together, takes an edit, and hands off to one with an output": () => ({
    graph: desk("support-desk", 20),
    async play(run) {
      expect((await run.execute(input)).waiting).toMatchObject([{ node: QUESTION }]);
      expect(paid).toEqual(["c1 20"]);
      for (const args of [{ customerId: "c2" }, { amount: -1 }]) {
        await expect(run.answer(QUESTION, { approved: true, args })).rejects.toMatchObject({ code: "answer_invalid" });
      }
      expect(await run.answer(QUESTION, { approved: true, args: { amount: 80 } })).toMatchObject({
        output: { result: { solved: true } },
        visits: { "billing/think": 2 },
      });
      expect(paid).toEqual(["c1 20", "c1 80"]);
      expect([...runIds]).toEqual([expect.stringMatching(/^[\da-f-]{36}$/)]);
    },
  }),

  "an agent asks before an effect once it has read an untrusted result": () => ({
    graph: seal(
      agent(state, {
        name: "wary",
        messages: "chat",
        model: gullible,
        tools: [{ tool: refund, approve: false }],
        afterUntrusted: "ask",
      }),
    ),
    async play(run) {
      paid.length = 0;
      const { waiting } = await run.execute({ chat: input.chat });
      expect(waiting).toEqual([{ node: "approve", prompt: expect.stringContaining('content from "tool:refund"') }]);
      expect(paid).toEqual(["c1 1"]);
      expect((await run.answer("approve", true)).entries.chat?.sources).toEqual(["tool:refund"]);
      expect(paid).toEqual(["c1 1", "c1 3"]);
    },
  }),

  "an agent that runs out of turns hands up the calls that it made": () => ({
    graph: desk("hasty-desk", 1),
    async play(run) {
      await run.execute(input);
      expect(await run.answer(QUESTION, false)).toMatchObject({
        outcome: "failed",
        output: { chat: [{}, {}, { isError: true }, { content: "Refunded 20." }] },
      });
    },
  }),
};
