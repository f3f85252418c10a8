import { defineTool, model, selectTool } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

const state = { chat: messagesKey() };
const base = { messages: "chat", model: model("brain") } as const;
const order = defineTool({ name: "order", effects: [], input: z.object({}), call: async () => ({ status: "sent" }) });

test("show is typed with its tool's result", () => {
  agent(state, {
    ...base,
    tools: [
      { tool: order, show: true },
      { tool: order, show: (result) => expectTypeOf(result).toEqualTypeOf<{ status: string }>() },
      { tool: selectTool<{ n: number }, string>({ name: "typed" }), show: (text) => text.length },
      { tool: selectTool({ name: "any" }), show: ({ n }: { n: number }) => n },
    ],
  });
  // @ts-expect-error no such field
  agent(state, { ...base, tools: [{ tool: order, show: ({ cost }) => cost }] });
  // @ts-expect-error a model is no tool
  agent(state, { ...base, tools: [model("brain")] });
});
