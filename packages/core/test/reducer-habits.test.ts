// A reducer's list becomes a draft only when it has to. None of that may show.
import fc from "fast-check";
import { current, isDraft, original } from "immer";
import { execute, graph, key, memoryJournal, node, readRun, seal } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";

type Item = { n: number; tags: number[]; seen?: Set<number> };
const now = <T>(value: T) => (isDraft(value) ? (current(value as never) as T) : value);
const item = (n: number): Item => ({ n, tags: [n] });

const MOVES: Record<string, (list: Item[], n: number) => Item[] | undefined> = {
  push: (list, n) => void list.push(item(n)),
  spread: (list, n) => [...list, item(n)],
  concat: (list, n) => list.concat([item(n)]),
  prepend: (list, n) => [item(n), ...list],
  slide: (list, n) => [...list, item(n)].slice(-3),
  reverse: (list) => void list.reverse(),
  clear: () => [],
  addSet: (list, n) => [...list, { ...item(n), seen: new Set() }],
  changeSets: (list, n) => void list.map(({ seen }) => seen?.add(n)),
  changeAndSpread: (list, n) => {
    list[0]?.tags.push(n);
    return [...list, item(n)];
  },
  current: (list, n) => {
    list.push(item(n));
    return [...now(list), item(now(list[0] as Item).n)];
  },
  original: (list, n) => {
    const length = list.push(item(n)) - 1;
    return [...list, item(isDraft(list) ? (original(list) as Item[]).length : length)];
  },
  fail: (list, n) => {
    list.unshift(item(n));
    throw new Error("no");
  },
};

test("concat on a list of numbers sees what was pushed or set before it, and leaves the stored list alone", async () => {
  const reducers: ((list: number[], more: number[]) => number[])[] = [
    (list, more) => list.concat(more, 9),
    (list, more) => (list.push(8) ? list.concat(more) : []),
    (list, more) => Object.assign(list, [7]).concat(more),
    (list) => list.concat().reverse(),
  ];
  for (const reduce of reducers) {
    const state = { list: key(z.array(z.number()), { default: [1, 2], reduce }) };
    const add = node(state, { writes: ["list"], run: (_, { exit }) => exit.done({ list: [3] }) });
    const edges = { a: "b", b: "done" } as const;
    const sealed = seal(graph(state, { name: "concat", nodes: { a: add, b: add }, start: "a", edges }));
    for (const run of [await execute(sealed, {}), await execute(sealed, {})]) {
      expect(run.envelope.get("list")?.value).toEqual(reduce(reduce([1, 2], [3]), [3]));
    }
  }
});

test("whatever a reducer does, it is called once for each write and gives what it gives on a plain list", async () => {
  const move = fc.oneof(fc.constantFrom("spread", "concat", "push"), fc.constantFrom(...Object.keys(MOVES)));
  const property = fc.asyncProperty(fc.array(move, { minLength: 1, maxLength: 20, size: "max" }), async (moves) => {
    const calls: number[] = [];
    const state = {
      turn: key(z.number(), { default: -1 }),
      list: key(z.custom<Item[]>(), {
        default: [item(0)],
        reduce(list, [update]) {
          const { n } = update as Item;
          calls.push(n);
          return MOVES[moves[n] as string]?.(list, n);
        },
      }),
    };
    const count = node(state, {
      reads: ["turn"],
      writes: ["turn"],
      run: ({ turn }, { exit }) => exit.done({ turn: turn + 1 }),
    });
    const add = node(state, {
      reads: ["turn"],
      writes: ["list"],
      run: ({ turn }, { exit }) => exit.done({ list: [item(turn)] }),
    });
    const sealed = seal(
      graph(state, {
        name: "habits",
        output: ["list"],
        nodes: { count, add },
        start: "count",
        edges: { count: [{ when: ({ turn }) => turn < moves.length, to: "add" }, "done"], add: "count" },
        onError: { add: "count" },
      }),
    );
    const journal = memoryJournal();
    const run = await execute(sealed, {}, { journal });
    const plain = moves.reduce(
      (list, name, n) => (name === "fail" ? list : (MOVES[name]?.(list, n) ?? list)),
      [item(0)],
    );
    expect(run).toMatchObject({ status: "completed" });
    expect(run.envelope.get("list")?.value).toEqual(plain);
    expect((await readRun(journal, run.runId)).output).toEqual({ list: plain });
    expect(calls).toEqual([...moves.keys()]);
  });
  await fc.assert(property, { seed: 13, numRuns: 200 });
});
