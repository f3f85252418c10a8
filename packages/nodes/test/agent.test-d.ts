import { defineTool, execute, type Graph, graph, key, type Message, model, seal, selectTool } from "pactgraph";
import { agent, keepLast, messagesKey } from "pactgraph/nodes";
import { runNode } from "pactgraph/testing";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

const state = {
  chat: messagesKey(),
  customerId: key(z.string()),
  limit: key(z.number()),
  result: key(z.object({ solved: z.boolean() })),
};
const refund = defineTool({
  name: "refund",
  effects: [],
  input: z.object({ customerId: z.string(), amount: z.number() }),
  call: () => "",
});
const lookup = defineTool({ name: "lookup", effects: [], input: z.object({ order: z.string() }), call: () => 1 });
const base = { messages: "chat", model: model("brain"), reads: ["customerId", "limit"] } as const;
type Chat = { chat: readonly Message[] };

test("each function sees its own arguments", () => {
  agent(state, {
    messages: "chat",
    model: model("brain"),
    reads: ["customerId", "limit?"],
    system: (values) => {
      expectTypeOf(values).toEqualTypeOf<Readonly<{ customerId: string; limit?: number }>>();
      return "";
    },
    prepare: (messages, { limit }) => messages.slice(limit),
    tools: [
      lookup,
      { tool: lookup, approve: ({ order }) => order.startsWith("x") },
      {
        tool: refund,
        bind: { customerId: "customerId" },
        approve: (args) => expectTypeOf(args).toEqualTypeOf<{ customerId: string; amount: number }>(),
        editable: ["amount"],
        within: "1d",
      },
      { tool: selectTool({ name: "any" }), bind: { owner: "customerId" }, editable: ["text"] },
      { tool: selectTool<{ n: number }, string>({ name: "typed" }), approve: ({ n }) => n > 1 },
    ],
  });
});

test("names in a tool's rules are checked", () => {
  // @ts-expect-error no such argument
  agent(state, { ...base, tools: [{ tool: refund, bind: { customer: "customerId" } }] });
  // @ts-expect-error the key holds a number
  agent(state, { ...base, tools: [{ tool: refund, bind: { customerId: "limit" } }] });
  // @ts-expect-error the agent does not read it
  agent(state, { ...base, reads: ["limit"], tools: [{ tool: refund, bind: { customerId: "customerId" } }] });
  // @ts-expect-error the key may have no value
  agent(state, { ...base, reads: ["customerId?"], tools: [{ tool: refund, bind: { customerId: "customerId" } }] });
  // @ts-expect-error an argument of another tool
  agent(state, { ...base, tools: [lookup, { tool: refund, editable: ["order"] }] });
  // @ts-expect-error an argument of another tool
  agent(state, { ...base, tools: [lookup, { tool: refund, approve: ({ order }) => order === "" }] });
  // @ts-expect-error no duration
  agent(state, { ...base, tools: [{ tool: refund, within: "soon" }] });
  // @ts-expect-error no such rule
  agent(state, { ...base, tools: [{ tool: refund, approves: true }] });
  // @ts-expect-error no such key
  agent(state, { ...base, tools: [], reads: ["custmer"] });
  // @ts-expect-error no such key
  agent(state, { ...base, tools: [], output: "outcome" });
  agent(state, { ...base, afterUntrusted: "refuse", tools: [{ tool: lookup, acceptsUntrusted: true }] });
  // @ts-expect-error it asks or refuses
  agent(state, { ...base, tools: [], afterUntrusted: "allow" });
  // @ts-expect-error it needs a limit
  keepLast({});
});

test("reads are inputs, and the output is sure unless there is another way out", async () => {
  const sure = agent(state, { ...base, tools: [], output: "result", prepare: keepLast({ tokens: 8000 }) });
  const values = { chat: [], customerId: "c", limit: 1 };
  expectTypeOf((await runNode(sure, values)).writes.result).toEqualTypeOf<{ solved: boolean }>();
  // @ts-expect-error the customer is missing
  await execute(seal(sure), { chat: [], limit: 1 });

  const support = agent(state, { ...base, tools: [], output: "result", handoffs: { billing: "" }, onFailure: "exit" });
  const { outcome, writes } = await runNode(support, values);
  expectTypeOf(outcome).toEqualTypeOf<"done" | "billing" | "failed">();
  expectTypeOf(writes.result).toEqualTypeOf<{ solved: boolean } | undefined>();
  const desk = { name: "desk", nodes: { support }, start: "support" } as const;
  graph(state, { ...desk, edges: { support: { done: "done", billing: "done", failed: "done" } } });
  // @ts-expect-error the handoff has no edge
  graph(state, { ...desk, edges: { support: { done: "done", failed: "done" } } });
});

test("a spec or a list of tools may be made elsewhere", () => {
  const spec = { messages: "chat", model: model("brain"), tools: [lookup, refund] } as const;
  expectTypeOf(agent(state, spec)).toEqualTypeOf<Graph<Chat, Chat, "done">>();
  agent<typeof state, "chat">(state, { messages: "chat", model: model("brain"), tools: [lookup, refund] });
  const tools = [lookup, refund];
  agent(state, { ...base, tools });
  agent(state, {
    ...base,
    tools: [...tools, { tool: refund, approve: ({ amount }: { amount: number }) => amount > 1 }],
  });
  agent(state, { ...base, tools: tools.map((tool) => ({ tool, approve: true })) });
});
