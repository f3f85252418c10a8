// A plain node that only requires a tool has the tool's effects, though its contract does not say so.
import { setTimeout as pause } from "node:timers/promises";
import {
  type ContractSpec,
  createRegistry,
  defineTool,
  type EffectClass,
  execute,
  forkRun,
  graph,
  memoryJournal,
  node,
  PURE,
  race,
  resume,
  seal,
  selectTool,
} from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";

interface Way {
  bySelector?: boolean;
  contract?: ContractSpec;
  effects?: EffectClass[];
}

function shop({ bySelector, contract, effects = ["external-state-change"] }: Way, call: (count: number) => unknown) {
  const keys: string[] = [];
  const bank = defineTool({
    name: "bank",
    effects,
    idempotent: true,
    input: z.number(),
    call: (_, { idempotencyKey }) => call(keys.push(idempotencyKey)),
  });
  const wanted = bySelector ? selectTool<number, unknown>({ name: "bank" }) : bank;
  const pay = node(
    {},
    {
      contract: { ...contract, requiredCapabilities: [wanted] },
      async run(_, { use, exit }) {
        await use(wanted)(40);
        return exit.done();
      },
    },
  );
  return { pay, keys, options: { journal: memoryJournal(), registry: createRegistry([bank]), runId: "r" } };
}

function timeOut(): never {
  throw new Error("timeout");
}

async function loseRace(way: Way) {
  const { pay, options } = shop(way, timeOut);
  const wait = node({}, { contract: PURE, run: (_, { exit }) => pause(20).then(() => exit.done()) });
  const nodes = { first: race({ pay, wait }) };
  const edges = { first: { pay: "done", wait: "done" } } as const;
  return execute(seal(graph({}, { name: "g", nodes, start: "first", edges })), {}, options);
}

async function resumeCopy(way: Way) {
  const { pay, keys, options } = shop(way, () => "ok");
  const sealed = seal(graph({}, { name: "g", nodes: { pay }, start: "pay", edges: { pay: "done" } }));
  await execute(sealed, {}, options);
  const { runId } = await forkRun(sealed, { ...options, at: { step: 0 } });
  return { status: (await resume(sealed, { ...options, runId })).status, calls: keys.length };
}

describe.each<[string, Way]>([
  ["the tool itself", {}],
  ["a selector", { bySelector: true }],
  ["the tool, and calls itself pure", { contract: PURE }],
])("a node that requires %s", (_, way) => {
  test("pays under the same key when an error route leads back to it", async () => {
    const { pay, keys, options } = shop(way, (count) => (count === 1 ? timeOut() : "ok"));
    const spec = { name: "g", nodes: { pay }, start: "pay", edges: { pay: "done" }, onError: { pay: "pay" } } as const;
    await execute(seal(graph({}, spec)), {}, options);
    expect(keys).toEqual([keys[0], keys[0]]);
  });

  test("is in doubt if it loses a race with no definite result", async () => {
    expect(await loseRace(way)).toMatchObject({ waiting: [{ kind: "in-doubt", node: "first/pay" }] });
  });

  test("is held in a copy", async () => {
    expect(await resumeCopy(way)).toEqual({ status: "suspended", calls: 1 });
  });
});

test.each<[string, Way, string]>([
  ["has no effects", { effects: [] }, "completed"],
  ["only fetches", { effects: ["network-egress"] }, "suspended"],
  ["is selected by a pure node", { effects: [], bySelector: true, contract: PURE }, "completed"],
  ["is selected as read-only", { effects: [], bySelector: true, contract: { maxRiskClass: "read-only" } }, "completed"],
])("a tool that %s is dropped with no doubt", async (_, way, inCopy) => {
  expect((await loseRace(way)).status).toBe("completed");
  expect((await resumeCopy(way)).status).toBe(inCopy);
});
