// Graphs that wait for a person, in each of the ways that a page can get wrong.
import { appendFileSync, existsSync } from "node:fs";
import { createRegistry, DefiniteError, defineTool, graph, key, node, PURE, parallel, seal } from "pactgraph";
import { agent, human, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { z } from "zod";
import { chain, until } from "./parts.ts";

const Booking = z.object({
  seats: z.number().nullable(),
  on: z.iso.date(),
  at: z.date(),
  address: z.object({ city: z.string(), floor: z.int().default(3) }),
  tags: z.array(z.string()),
  pay: z.discriminatedUnion("by", [
    z.object({ by: z.literal("card"), last4: z.string() }),
    z.object({ by: z.literal("cash") }),
  ]),
  serial: z.number(),
  account: z.bigint(),
});
const state = {
  text: key(z.string()),
  gate: key(z.string()),
  left: key(z.string()),
  right: key(z.string()),
  booking: key(Booking),
  ledger: key(z.string()),
  definite: key(z.boolean(), { default: false }),
  receipt: key(z.string()),
  cents: key(z.int()),
  order: key(z.object({ due: z.date(), note: z.string() })),
};

const ask = human(state, {
  reads: ["text"],
  ask: ({ text }) => text,
  answer: z.boolean(),
  apply: (_, { exit }) => exit.done(),
});
const again = human(state, {
  outcomes: ["more", "done"],
  ask: () => "Once more?",
  answer: z.boolean(),
  apply: (more, { exit }) => (more ? exit.more() : exit.done()),
});
const askFor = (side: "left" | "right") =>
  human(state, {
    writes: [side],
    ask: () => `The ${side} word?`,
    answer: z.string(),
    apply: (word, { exit }) => exit.done({ [side]: word } as never),
  });
const work = node(state, {
  reads: ["gate"],
  contract: PURE,
  run: ({ gate }, { exit, signal }) => until(gate, signal).then(() => exit.done()),
});
const first = graph(state, {
  name: "first",
  input: ["gate"],
  output: ["left"],
  nodes: { ask: askFor("left"), work },
  start: "ask",
  edges: { ask: "work", work: "done" },
});
const book = human(state, {
  writes: ["booking"],
  ask: () => "The booking?",
  answer: Booking,
  apply: (booking, { exit }) => exit.done({ booking }),
});
const pay = node(state, {
  reads: ["ledger", "definite"],
  writes: ["receipt", "cents"],
  outcomes: ["paid", "declined"],
  contract: { sideEffectClass: "external", idempotency: "single-shot" },
  run({ ledger, definite }, { exit }) {
    const isFirst = !existsSync(ledger);
    appendFileSync(ledger, "tried\n");
    if (isFirst) throw definite ? new DefiniteError("The bank said no.") : new Error("The line went dead.");
    return exit.paid({ receipt: "r-1", cents: 100 });
  },
});
const idle = node(state, { run: (_, { exit }) => exit.done() });

const mail = defineTool({
  name: "mail",
  effects: ["external-state-change"],
  input: z.object({ body: z.string(), to: z.string() }),
  call: () => "Sent.",
});
/** The user's message is the arguments of its call. */
const brain = fakeModel("brain", ({ messages }) =>
  messages.length > 1
    ? "Done."
    : [{ type: "tool-call", id: "1", name: "mail", args: JSON.parse(`${messages[0]?.content}`) }],
);

export const registry = createRegistry([brain, mail]);
export const graphs = {
  ask: chain("ask", state, { ask }, ["text"]),
  loop: chain("loop", state, { again }, [], { edges: { again: { more: "again", done: "done" } } }),
  pair: chain("pair", state, { both: parallel({ first, second: askFor("right") }) }, ["gate"]),
  book: chain("book", state, { book }),
  pay: chain("pay", state, { pay }, ["ledger", "definite?"], { edges: { pay: { paid: "done", declined: "done" } } }),
  approved: chain("approved", state, { ask, pay }, ["text", "ledger", "definite?"], {
    edges: { ask: "pay", pay: { paid: "done", declined: "done" } },
  }),
  hold: chain("hold", state, { idle }, ["text", "order"]),
  slow: chain("slow", state, { ask, work }, ["text", "gate"]),
  mailer: seal(agent({ chat: messagesKey() }, { messages: "chat", model: brain, tools: [mail] })),
};
