import { createRegistry, defineTool, key, map, node, parallel } from "pactgraph";
import { human, tool } from "pactgraph/nodes";
import { runNode } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const state = {
  amount: key(z.number(), { origins: ["user"] }),
  amounts: key(z.array(z.number())),
  item: key(z.number()),
  note: key(z.string(), { default: "none" }),
  total: key(z.number(), { default: 100, reduce: (sum, more) => sum + more }),
};

test("it gives the outcome, and only what was written", async () => {
  const add = node(state, {
    reads: ["amount", "total", "note"],
    writes: ["total", "note?"],
    outcomes: ["node", "small"],
    run: ({ amount, total }, { exit, runId }) =>
      amount > total ? exit.node({ total: amount, note: runId }) : exit.small({ total: amount }),
  });
  const values = { total: 7, note: "given" };
  expect(await runNode(add, { ...values, amount: 1 })).toEqual({ outcome: "small", writes: { total: 1 } });
  expect(await runNode(add, { ...values, amount: 9 }, { runId: "r" })).toEqual({
    outcome: "node",
    writes: { total: 9, note: "r" },
  });
});

test("the updates of a fork come as one", async () => {
  const each = node(state, {
    reads: ["item"],
    writes: ["total"],
    run: ({ item }, { exit }) => exit.done({ total: item }),
  });
  const fork = parallel({ all: map(state, { over: "amounts", as: "item", each }) });
  expect((await runNode(fork, { amounts: [1, 2, 3] })).writes).toEqual({ total: 6 });
});

test("so do those for a reducer that changes its draft", async () => {
  const seen = key(z.array(z.number()), { default: [0], reduce: (list, more) => void list.push(...more) });
  const listing = { ...state, seen };
  const each = node(listing, {
    reads: ["item"],
    writes: ["seen"],
    run: ({ item }, { exit }) => exit.done({ seen: [item] }),
  });
  const all = map(listing, { over: "amounts", as: "item", each });
  expect((await runNode(all, { amounts: [1, 2, 3] })).writes).toEqual({ seen: [1, 2, 3] });
});

test("the contract holds", async () => {
  const stray = node(state, { reads: ["item"], run: (_, { exit }) => exit.done({ note: "" } as never) });
  await expect(runNode(stray, { item: 1 })).rejects.toMatchObject({ code: "boundary_violation" });
  await expect(runNode(stray, { item: "1" as never })).rejects.toMatchObject({ code: "input_invalid" });
  await expect(runNode({} as never, {})).rejects.toThrow("is not a node");
});

test("a tool comes from the registry, and its failure is thrown", async () => {
  const pay = defineTool({
    name: "pay",
    effects: ["external-state-change"],
    input: z.number(),
    call: (amount) => (amount > 0 ? "paid" : Promise.reject(new Error("reset"))),
  });
  const paying = tool(state, {
    reads: ["item"],
    writes: ["note"],
    capability: pay,
    args: ({ item }) => item,
    apply: (note, { exit }) => exit.done({ note }),
  });
  const registry = createRegistry([pay]);
  expect((await runNode(paying, { item: 1 }, { registry })).writes).toEqual({ note: "paid" });
  await expect(runNode(paying, { item: 0 }, { registry })).rejects.toThrow("reset");
  await expect(runNode(paying, { item: 1 })).rejects.toMatchObject({ code: "preflight_failed" });
});

test("a question is answered by onQuestion", async () => {
  const ask = human(state, {
    writes: ["amount"],
    within: "1d",
    ask: () => "How much?",
    answer: z.number(),
    apply: (amount, { exit }) => exit.done({ amount }),
  });
  expect(await runNode(ask, {}, { onQuestion: () => ({ value: 3 }) })).toEqual({
    outcome: "done",
    writes: { amount: 3 },
  });
  await expect(runNode(ask, {})).rejects.toThrow("pass onQuestion");
});
