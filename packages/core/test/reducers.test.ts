import fc from "fast-check";
import { current } from "immer";
import { key, memoryJournal, parallel, readRun } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { js, type Loose, line, step } from "./plain.ts";

type List = { n: number }[];

const REDUCERS: Record<string, () => (list: List, more: List) => unknown> = {
  pushes: () => (list, more) => void list.push(...more),
  "pushes and returns the list": () => (list, more) => list.push(...more) >= 0 && list,
  "pushes its length": () => (list) => void list.push({ n: list.push({ n: list.length }) }),
  "pushes while short": () => (list, more) => void (list.length < 4 ? list.push(...more) : list.shift()),
  spreads: () => (list, more) => [...list, ...more],
  replaces: () => (_, more) => more,
  truncates: () => (list, more) => {
    list.length = Math.min(list.push(...more), 3);
  },
  sorts: () => (list, more) => void (list.push(...more) && list.sort((a, b) => a.n - b.n)),
  "changes what came before": () => (list, more) => {
    list.push(...more);
    for (const item of list) item.n++;
  },
};

function appending(reduce: Loose, updates: List[], together: boolean) {
  const state = { list: key(z.array(z.object({ n: z.number() })), { default: [{ n: 0 }], reduce }) };
  const nodes = Object.fromEntries(
    updates.map((list, index) => [
      `add${index}`,
      step(state, { writes: ["list"], run: (_: Loose, { exit }: Loose) => exit.done({ list }) }),
    ]),
  );
  return line(state, together ? { fork: parallel(nodes) } : nodes, { output: ["list"] });
}

test.each(Object.entries(REDUCERS))("a reducer that %s gives what it gives on a plain list", async (_, make) => {
  const lists = fc.array(fc.array(fc.record({ n: fc.nat(9) }, { noNullPrototype: true }), { maxLength: 3 }), {
    minLength: 1,
    maxLength: 6,
  });
  await fc.assert(
    fc.asyncProperty(lists, fc.boolean(), async (updates, together) => {
      const plain = structuredClone(updates).reduce((list, more) => (make()(list, more) as List) ?? list, [{ n: 0 }]);
      const journal = memoryJournal();
      const run = await js.execute(appending(make(), updates, together), {}, { journal });
      expect(run.output.list).toEqual(plain);
      expect([run.output.list, ...run.output.list].every(Object.isFrozen)).toBe(true);
      expect((await readRun(journal, run.runId)).output).toEqual({ list: plain });
    }),
    { seed: 7, numRuns: 40 },
  );
});

test.each<[string, (list: unknown[], more: unknown[]) => unknown]>([
  ["spreads what it has pushed", (list, more) => list.push(...more) && [...list, 0]],
  ["concatenates what it has pushed", (list, more) => list.push(...more) && list.concat(0, more)],
  ["pushes in a loop over it", (list) => void Array.from(list, (item) => item === 1 && list.push(2) && list.push(3))],
  ["changes it in a loop over it", (list) => Array.from(list, (item, at) => (at === 0 ? list.splice(1, 1)[0] : item))],
])("a reducer that %s sees a list of scalars as it stands", async (_, reduce) => {
  for (const start of [() => [1, "a", 5], () => [1, "a", { n: 1 }, 5]]) {
    const state = { list: js.key(z.array(z.unknown()), { default: start(), reduce }) };
    const add = step(state, { writes: ["list"], run: (_: Loose, { exit }: Loose) => exit.done({ list: [9] }) });
    const plain = start();
    const expected = reduce(plain, [9]) ?? plain;
    expect((await js.execute(line(state, { add }, { output: ["list"] }), {})).output.list).toEqual(expected);
  }
});

test("a reducer may use immer's own functions on its list", async () => {
  const reduce = (list: List, more: List) => [...current(list), ...more];
  expect((await js.execute(appending(reduce, [[{ n: 1 }]], false), {})).output.list).toEqual([{ n: 0 }, { n: 1 }]);
});

test.each([(list: List, more: List) => list.push(...more), (list: List, more: List) => list.unshift(...more)])(
  "a reducer that changes its list and returns the length by accident is refused: %#",
  async (reduce) => {
    for (const _ of ["the first time", "and again"]) {
      const run = await js.execute(appending(reduce, [[{ n: 1 }]], false), {});
      expect(run.error).toMatchObject({
        code: "write_invalid",
        message: expect.stringContaining("also returned a number"),
      });
      expect(run.envelope.get("list").value).toEqual([{ n: 0 }]);
    }
  },
);
