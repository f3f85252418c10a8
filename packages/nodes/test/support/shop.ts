import {
  type Capability,
  createRegistry,
  defineTool,
  execute,
  key,
  type ModelChunk,
  memoryJournal,
  type Run,
  type RunOptions,
  resume,
  seal,
} from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { type FakeReply, fakeClock, fakeModel } from "pactgraph/testing";
import { z } from "zod";
import { call, opening, waitingIn } from "./desk.ts";

export const CUSTOMER = "cus_8841";
export const state = {
  chat: messagesKey(),
  customerId: key(z.string()),
  tone: key(z.string(), { default: "brief" }),
  result: key(z.object({ solved: z.boolean() })),
};
export const input = { chat: opening, customerId: CUSTOMER };
export const bind = { customerId: "customerId" } as const;

export const refunding = (amount: number, id = "refund"): ModelChunk => call("refund", { order: "o1", amount }, id);

export function tools() {
  const paid: { amount: number }[] = [];
  const refund = defineTool({
    name: "refund",
    effects: ["external-state-change"],
    input: z.object({ customerId: z.string(), order: z.string(), amount: z.number().positive() }),
    call: (args) => {
      paid.push(args);
      return `Refunded ${args.amount}.`;
    },
  });
  const lookup = defineTool({
    name: "lookup",
    effects: [],
    input: z.object({ customerId: z.string(), order: z.string() }),
    call: ({ order }) => `${order} is late.`,
  });
  return { paid, refund, lookup };
}

/** An agent that reads the customer. Its fake model gives `replies` and then "Bye.". */
export function shop(
  replies: FakeReply[],
  spec: { tools: object[] } & Record<string, unknown>,
  registered?: Capability[],
) {
  const brain = fakeModel("brain", [...replies, "Bye."]);
  const graph = seal(
    agent(state, { messages: "chat", model: brain, reads: ["customerId"], ...(spec as { tools: [] }) }),
  );
  const listed = spec.tools.map((one) => ("tool" in one ? one.tool : one) as Capability);
  const registry = createRegistry([brain, ...(registered ?? listed)]);
  const options = { runId: "r", journal: memoryJournal(), registry, clock: fakeClock() };
  return {
    brain,
    graph,
    options,
    start: (more: RunOptions = {}) => execute(graph, input, { ...options, ...more }),
    answer: (run: Run, value: unknown) => resume(graph, { ...options, answers: { [waitingIn(run).id]: { value } } }),
    told: () => brain.calls.at(-1)?.messages.flatMap(({ role, content }) => (role === "tool" ? content : [])),
  };
}
