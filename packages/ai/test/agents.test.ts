import { createRegistry, defineTool, execute, graph, key, type Message, seal } from "pactgraph";
import { agent, keepLast, messagesKey } from "pactgraph/nodes";
import { runNode } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { connect, PROVIDERS } from "./providers.ts";
import type { Reply } from "./servers/loopback.ts";

const state = {
  chat: messagesKey(),
  customerId: key(z.string()),
  result: key(z.object({ solved: z.boolean(), note: z.string().optional() })),
  tags: key(z.array(z.string())),
};
const find = defineTool({
  name: "find",
  effects: [],
  input: z.object({ customerId: z.string(), id: z.number() }),
  call: ({ id }) => `invoice ${id}`,
});
const whoami = defineTool({
  name: "whoami",
  effects: [],
  input: z.object({ customerId: z.string() }),
  call: () => "gold",
});
const bind = { customerId: "customerId" } as const;
const desk = {
  messages: "chat",
  reads: ["customerId"],
  tools: [
    { tool: find, bind },
    { tool: whoami, bind },
  ],
  toolConcurrency: 4,
} as const;
const chat: Message[] = [{ role: "user", content: "Where is my invoice?" }];
const input = { chat, customerId: "cus_8841" };
const finding = (...ids: number[]): Reply => ({ toolCalls: ids.map((id) => ({ name: "find", args: { id } })) });

describe.each(PROVIDERS)("%s", (provider) => {
  test("an output goes together with tools, and a reply that misses it goes back", async () => {
    const { model, sent, requests } = await connect(provider, [
      {
        toolCalls: [
          { name: "find", args: { id: 1 } },
          { name: "whoami", args: {} },
        ],
      },
      { text: '{"solved":"yes"}' },
      finding(2),
      { text: '{"solved":true,"note":null}' },
    ]);
    const support = agent(state, { ...desk, model, output: "result" });
    const { writes } = await runNode(support, input, { registry: createRegistry([model, find, whoami]) });
    expect(writes.result).toEqual({ solved: true });
    expect(JSON.stringify(requests[2]?.body)).toContain("at solved");
    for (const part of ["solved", "whoami", "gold", "invoice 2"]) expect(sent()).toContain(part);
    expect(sent()).not.toMatch(/customerId|cus_8841/);
  });

  test("an output that is no object is read, after words beside a call", async () => {
    const { model } = await connect(provider, [{ ...finding(1), text: "Looking." }, { text: '{"value":["late"]}' }]);
    const support = agent(state, { ...desk, model, output: "tags" });
    const { writes } = await runNode(support, input, { registry: createRegistry([model, find, whoami]) });
    expect([writes.chat[0]?.content, writes.tags]).toEqual(["Looking.", ["late"]]);
  });

  test.each(PROVIDERS)("a handoff's conversation suits an agent without tools on %s", async (next) => {
    const transfers = ["billing", "legal"].map((name) => ({ name: `transfer_to_${name}`, args: {} }));
    const first = await connect(provider, [{ toolCalls: [...transfers, { name: "find", args: { id: 1 } }] }]);
    const second = await connect(next, [{ text: "It is paid." }], { name: "clerk" });
    const both = graph(state, {
      name: "desk",
      input: ["chat", "customerId"],
      output: ["chat"],
      nodes: {
        support: agent(state, { ...desk, model: first.model, handoffs: { billing: "Invoices", legal: "Contracts" } }),
        billing: agent(state, { messages: "chat", model: second.model, tools: [] }),
      },
      start: "support",
      edges: { support: { done: "done", legal: "done", billing: "billing" }, billing: "done" },
    });
    const run = await execute(seal(both), input, {
      registry: createRegistry([first.model, second.model, find, whoami]),
    });
    expect(run.status === "completed" ? run.output.chat.at(-1)?.content : run).toBe("It is paid.");
    expect(second.sent()).toMatch(/Transferred to billing.*invoice 1/);
  });

  test.each([1, 2, 3, 4, 5, 6])("the last %i messages make a valid request", async (messages) => {
    const { model, sent } = await connect(provider, [finding(1, 2), finding(3), finding(4, 5), { text: "Found." }]);
    const support = agent(state, { ...desk, model, prepare: keepLast({ messages }) });
    const { writes } = await runNode(support, input, { registry: createRegistry([model, find, whoami]) });
    expect(writes.chat).toHaveLength(9);
    expect(sent()).toMatch(/invoice 4.*invoice 5/);
    expect(sent()).not.toMatch(/invoice 2|has no result/);
  });
});
