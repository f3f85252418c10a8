// Graphs whose runs are hard to read.
import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { createRegistry, defineTool, graph, key, map, node, PURE, parallel } from "pactgraph";
import { agent, messagesKey, stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { z } from "zod";
import { chain, until } from "./parts.ts";

const state = {
  value: key(z.unknown()),
  next: key(z.unknown()),
  words: key(z.array(z.string())),
  word: key(z.string()),
  gate: key(z.string()),
  late: key(z.string()),
  count: key(z.number(), { default: 0 }),
  chat: messagesKey(),
};

const idle = node(state, { run: (_, { exit }) => exit.done() });
const replace = node(state, {
  reads: ["next"],
  writes: ["value"],
  run: ({ next }, { exit }) => exit.done({ value: next }),
});
const check = node(state, {
  reads: ["word"],
  contract: PURE,
  async run({ word }, { exit }) {
    if (word === "bad") throw await setTimeout(50, new Error("A bad word."));
    return exit.done();
  },
});
const nap = node(state, {
  reads: ["word"],
  contract: PURE,
  run: ({ word }, { exit, signal }) =>
    word === "asleep" ? until("no file", signal).then(() => exit.done()) : exit.done(),
});
const each = graph(state, {
  name: "each",
  input: ["word"],
  output: [],
  nodes: { nap, check },
  start: "nap",
  edges: { nap: "check", check: "done" },
});
const waitFor = (name: "gate" | "late") =>
  node(state, {
    reads: [name],
    contract: PURE,
    run: (files, { exit, signal }) => until(files[name], signal).then(() => exit.done()),
  });
const tick = node(state, {
  reads: ["count", "value"],
  writes: ["count"],
  outcomes: ["again", "done"],
  contract: PURE,
  async run({ count, value }, { exit }) {
    // A number is how often it goes round. Text is a file, and it goes round slowly until that is there.
    const isDone = typeof value === "number" ? count + 1 >= value : await setTimeout(15, existsSync(String(value)));
    return exit[isDone ? "done" : "again"]({ count: count + 1 });
  },
});

const usage = { type: "usage", inputTokens: 2000, outputTokens: 100 } as const;
const rambler = fakeModel("rambler", () => [{ type: "text", text: "Not JSON at all" }, usage]);
const rate = stream(state, {
  writes: ["count"],
  model: rambler,
  prompt: () => "Rate it.",
  output: z.object({ stars: z.number() }),
  apply: ({ stars }, { exit }) => exit.done({ count: stars }),
});

const tools = Array.from({ length: 10 }, (_, n) =>
  defineTool({
    name: `look${n}`,
    description: `Looks in drawer ${n}.`,
    effects: [],
    input: z.object({}),
    call: () => "A key.",
  }),
);
const brain = fakeModel("brain", ({ messages }) => [
  messages.length > 1 ? { type: "text", text: "Found it." } : { type: "tool-call", id: "1", name: "look3", args: {} },
  usage,
]);
const helper = agent(state, { messages: "chat", model: brain, system: "Search every drawer.", tools });
const long = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`n${n}`, idle]));

export const registry = createRegistry([rambler, brain, ...tools]);
export const graphs = {
  replace: chain("replace", state, { replace }, ["value", "next"]),
  items: chain("items", state, { all: map(state, { over: "words", as: "word", each }) }, ["words"]),
  both: chain("both", state, { both: parallel({ left: waitFor("gate"), right: waitFor("late") }) }, ["gate", "late"]),
  ticks: chain("ticks", state, { tick }, ["value"], {
    edges: { tick: { again: "tick", done: "done" } },
    maxVisits: 100_000,
  }),
  rate: chain("rate", state, { rate }),
  rescued: chain("rescued", state, { rate, idle }, [], {
    edges: { rate: "done", idle: "done" },
    onError: { rate: "idle" },
  }),
  helped: chain("helped", state, { helper }, ["chat"]),
  long: chain("long", state, long),
};
