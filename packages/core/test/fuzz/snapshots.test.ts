import { execute, graph, type Journal, key, listWaiting, memoryJournal, node, readRun, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { assert, expect, test } from "vitest";
import { z } from "zod";
import { changedLease } from "../leases.ts";
import { fuzz, textDamage, times } from "./fuzz.ts";

const state = { count: key(z.number(), { default: 0 }) };
const add = node(state, {
  reads: ["count"],
  writes: ["count"],
  run: ({ count }, { exit }) => exit.done({ count: count + 1 }),
});
const ask = human(state, {
  reads: ["count"],
  ask: ({ count }) => `Is ${count} enough?`,
  answer: z.boolean(),
  apply: (_, { exit }) => exit.done(),
});
const sealed = seal(
  graph(state, {
    name: "counting",
    nodes: { add, ask },
    start: "add",
    edges: { add: [{ when: ({ count }) => count < 100, to: "add" }, "ask"], ask: "done" },
    maxVisits: 100,
  }),
);

test("a damaged snapshot costs a replay, and changes nothing else", async () => {
  const store = memoryJournal();
  let saved: { length: number; body: string } | undefined;
  let recordsRead = 0;
  const journal: Journal = {
    ...store,
    async create(...args) {
      const lease = await store.create(...args);
      return changedLease(lease, {
        saveSnapshot(snapshot) {
          saved = snapshot;
        },
      });
    },
    async read(...args) {
      const records = await store.read(...args);
      recordsRead += records.length;
      return records;
    },
  };
  const { runId } = await execute(sealed, {}, { journal });
  assert(saved);
  const { length, body: whole } = saved;
  const { waiting } = await readRun(store, runId);

  async function read([body = ""]: string[]) {
    recordsRead = 0;
    const { items } = await listWaiting({ ...journal, readSnapshot: () => ({ length, body }) });
    expect(items).toMatchObject(waiting);
    expect(recordsRead < length).toBe(body === whole);
  }
  await read([whole]);
  expect(await fuzz({ texts: [whole], read, damage: textDamage, tries: 300 })).toEqual({ value: 300 * times });
});
