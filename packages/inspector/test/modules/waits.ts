// Graphs that wait for times and messages, race, undo, talk and read untrusted content.
import { appendFileSync } from "node:fs";
import { createRegistry, defineTool, key, node, race, seal } from "pactgraph";
import { agent, human, messagesKey, receive, sleep, stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { z } from "zod";
import { chain } from "./parts.ts";

const state = { signedBy: key(z.string()), ledger: key(z.string()), email: key(z.string()), draft: key(z.string()) };

const delivery = receive(state, {
  topic: "delivered",
  payload: z.object({ by: z.string(), parcels: z.int() }),
  writes: ["signedBy"],
  apply: ({ by }, { exit }) => exit.done({ signedBy: by }),
});
const logging = (line: string) =>
  node(state, {
    reads: ["ledger"],
    contract: { sideEffectClass: "external", idempotency: "single-shot" },
    run({ ledger }, { exit }) {
      appendFileSync(ledger, `${line}\n`);
      return exit.done();
    },
  });
const confirm = human(state, {
  ask: () => "Ship it?",
  data: () => ({ order: "A-1001", euros: 250 }),
  answer: z.boolean(),
  within: "1d",
  apply: (_, { exit }) => exit.done(),
});

const write = node(state, {
  reads: ["email"],
  writes: ["draft"],
  run: ({ email }, { exit }) => exit.done({ draft: `Re: ${email}` }),
});
const check = human(state, {
  outcomes: ["yes", "no"],
  clears: { yes: "post" },
  ask: () => "Send this reply?",
  answer: z.boolean(),
  apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
});
const post = node(state, {
  reads: ["draft"],
  contract: { sideEffectClass: "external", idempotency: "single-shot" },
  run: (_, { exit }) => exit.done(),
});

const refund = defineTool({
  name: "refund",
  effects: ["external-state-change"],
  input: z.object({ order: z.string(), amount: z.number().max(300) }),
  call: ({ amount }) => `Refunded ${amount}.`,
});
const brain = fakeModel("brain", ({ messages }) =>
  messages.length > 1
    ? `${messages.at(-1)?.content}`
    : [{ type: "tool-call", id: "1", name: "refund", args: { order: "A-1", amount: 250 } }],
);

const clerk = fakeModel("clerk", () => `<b>40</b>${" euros".repeat(5000)}, the end`);
const scan = { mediaType: "image/png", data: Uint8Array.of(1) };
const readScan = stream(state, {
  writes: ["draft"],
  model: clerk,
  prompt: () => ({ messages: [{ role: "user", content: "What is due?", attachments: [scan] }] }),
  apply: (draft, { exit }) => exit.done({ draft }),
});

export const registry = createRegistry([brain, refund, clerk]);
export const graphs = {
  order: chain(
    "order",
    state,
    { reserve: logging("reserved"), first: race({ delivery, late: sleep(state, { for: "3d" }) }) },
    ["ledger"],
    { edges: { reserve: "first", first: { delivery: "done", late: "done" } }, undo: { reserve: logging("released") } },
  ),
  confirm: chain("confirm", state, { confirm }, [], { edges: { confirm: { done: "done", expired: "done" } } }),
  reply: chain("reply", state, { write, check, post }, ["email"], {
    untrusted: ["email"],
    edges: { write: "check", check: { yes: "post", no: "done" }, post: "done" },
  }),
  scanned: chain("scanned", state, { readScan, post }, []),
  desk: seal(
    agent(
      { chat: messagesKey({ memoryClass: "thread" }) },
      { messages: "chat", model: brain, system: "Be brief.", tools: [{ tool: refund, editable: ["amount"] }] },
    ),
  ),
};
