// One turn of a conversation: the support agent answers, or hands over to billing.
import { graph, key, type Message, model, node, seal } from "pactgraph";
import type { MemoryTools } from "pactgraph/memory";
import { agent, keepLast, messagesKey } from "pactgraph/nodes";
import { z } from "zod";
import type { Replace } from "./replacement.ts";
import { orders, refund } from "./shop.ts";

const state = { chat: messagesKey({ memoryClass: "thread" }), customerId: key(z.string()) };
const bind = { customerId: "customerId" } as const;
const recent = keepLast({ tokens: 8000 });

/** The model sees a file in its own turn only. Otherwise one that the provider refuses would fail every later turn. */
function prepare(chat: readonly Message[]): readonly Message[] {
  const turn = chat.findLastIndex(({ role }) => role === "user");
  return recent(chat.map((message, at) => (at < turn ? { ...message, attachments: [] } : message)));
}

const common = {
  messages: "chat",
  model: model("brain"),
  reads: ["customerId"],
  prepare,
  onFailure: "exit",
} as const;

export function deskWith({ remember, recall, replace }: MemoryTools & { replace: Replace }) {
  const support = agent(state, {
    ...common,
    system: "You are a coffee shop's support desk. Be brief. Remember what the customer prefers.",
    tools: [
      { tool: orders, bind },
      { tool: replace, bind },
      { tool: remember, bind: { owner: "customerId" }, acceptsUntrusted: true },
      { tool: recall, bind: { owner: "customerId" } },
    ],
    toolConcurrency: 4,
    handoffs: { billing: "Refunds and payments" },
  });

  const billing = agent(state, {
    ...common,
    system: "You are a coffee shop's billing desk. Be brief.",
    tools: [
      { tool: orders, bind },
      {
        tool: refund,
        bind,
        acceptsUntrusted: true, // A customer's word is enough for a small refund of their own order.
        approve: ({ amount }) => amount > 100,
        editable: ["amount"],
        within: "1d",
      },
    ],
  });

  const apologise = node(state, {
    writes: ["chat"],
    run: (_, { exit }) => exit.done({ chat: [{ role: "assistant", content: "Sorry, I could not finish that." }] }),
  });

  return seal(
    graph(state, {
      name: "desk",
      input: ["chat", "customerId"],
      output: [],
      // A customer can type anything. So a tool with effects waits for a supervisor, unless it is waived above.
      untrusted: ["chat"],
      nodes: { support, billing, apologise },
      start: "support",
      edges: {
        support: { done: "done", billing: "billing", failed: "apologise" },
        billing: { done: "done", failed: "apologise" },
        apologise: "done",
      },
    }),
  );
}
