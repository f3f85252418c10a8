import { edit, execute, forkRun, graph, type Key, key, map, memoryJournal, node, resume, seal } from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const cents = () => z.number().transform((dollars) => dollars * 100);
const order = () => z.object({ price: cents(), note: z.string() });
type Order = { price: number; note: string };

/** Runs one node that writes what `write` makes of the key's value. */
function rewrite<T>(value: Key<T>, input: T, write: (value: T) => unknown) {
  const state = { value: value as Key<unknown> };
  const only = node(state, {
    reads: ["value"],
    writes: ["value"],
    run: (values, { exit }) => exit.done({ value: write(values.value as T) }),
  });
  const sealed = seal(
    graph(state, {
      name: "g",
      input: ["value"],
      output: ["value"],
      nodes: { only },
      start: "only",
      edges: { only: "done" },
    }),
  );
  return execute(sealed, { value: input });
}

describe("a transform that is not safe to repeat", () => {
  const input = { price: 5, note: "" };

  test("leaves alone what an edit left alone", async () => {
    const run = await rewrite(key(order()), input, () => edit<Order>((draft) => (draft.note = "gift")));
    expect(run).toMatchObject({ output: { value: { price: 500, note: "gift" } } });
  });

  test("leaves alone a value that is handed back as it was read", async () => {
    expect(await rewrite(key(order()), input, (value) => value)).toMatchObject({ output: { value: { price: 500 } } });
  });

  test("runs once on a new value", async () => {
    const run = await rewrite(key(order()), input, () => ({ price: 7, note: "" }));
    expect(run).toMatchObject({ output: { value: { price: 700 } } });
  });

  test.each<[string, (draft: Order[]) => unknown]>([
    ["adds to a transformed part", (draft) => ((draft[0] as Order).price += 100)],
    ["moves transformed parts", (draft) => draft.reverse()],
  ])("refuses an edit that %s", async (_, recipe) => {
    const run = await rewrite(key(z.array(order())), [input, { price: 6, note: "" }], () => edit(recipe));
    expect(run).toMatchObject({ error: { code: "write_invalid", message: expect.stringContaining("twice") } });
  });

  test.each([
    ["the list's", z.array(cents()), cents(), [500, 600]],
    ["only the item's", z.array(z.number()), cents(), [500, 600]],
    ["only the list's", z.array(cents()), z.number(), [500, 600]],
  ])("runs once on a map's items, where it is in %s schema", async (_, listSchema, itemSchema, expected) => {
    const state = {
      prices: key(listSchema),
      price: key(itemSchema),
      seen: key(z.array(z.number()), { default: [], reduce: (all, more) => void all.push(...more) }),
    };
    const each = node(state, {
      reads: ["price"],
      writes: ["seen"],
      run: ({ price }, { exit }) => exit.done({ seen: [price] }),
    });
    const all = map(state, { over: "prices", as: "price", each });
    const sealed = seal(
      graph(state, {
        name: "g",
        input: ["prices"],
        output: ["seen"],
        nodes: { all },
        start: "all",
        edges: { all: "done" },
      }),
    );
    expect(await execute(sealed, { prices: [5, 6] })).toMatchObject({ output: { seen: expected } });
  });

  test.each([
    ["both sides", cents(), cents()],
    ["the outside", cents(), z.number()],
    ["the inside", z.number(), cents()],
  ])("runs once on the way into and out of a subgraph, where %s have it", async (_, outside, inside) => {
    const inner = { given: key(inside), made: key(inside) };
    const outer = { given: key(outside), made: key(outside) };
    const seen: number[] = [];
    const work = node(inner, {
      reads: ["given"],
      writes: ["made"],
      run: ({ given }, { exit }) => exit.done({ made: seen.push(given) + 6 }),
    });
    const io = { input: ["given"], output: ["made"] } as const;
    const part = graph(inner, { name: "part", ...io, nodes: { work }, start: "work", edges: { work: "done" } });
    const sealed = seal(graph(outer, { name: "g", ...io, nodes: { part }, start: "part", edges: { part: "done" } }));
    expect(await execute(sealed, { given: 5 })).toMatchObject({ output: { made: 700 } });
    expect(seen).toEqual([500]);
  });
});

test("a transform that is safe to repeat also works on an edit", async () => {
  const sorted = key(z.array(z.number()).transform((list) => list.toSorted()));
  const run = await rewrite(sorted, [3, 1], () => edit<number[]>((draft) => void draft.push(2)));
  expect(run).toMatchObject({ output: { value: [1, 2, 3] } });
});

describe("a schema's default", () => {
  const state = {
    style: key(z.string().default("plain")),
    since: key(z.date().default(() => new Date(7))),
    name: key(z.coerce.string()),
  };
  const look = node(state, { reads: ["style"], run: (_, { exit }) => exit.done() });
  const keys = ["style", "since", "name"] as const;
  const sealed = seal(
    graph(state, { name: "g", input: keys, output: keys, nodes: { look }, start: "look", edges: { look: "done" } }),
  );

  test("fills an absent input, whose type is then optional", async () => {
    const run = await execute(sealed, { name: "a" });
    expect(run).toMatchObject({ output: { style: "plain", since: new Date(7), name: "a" } });
  });

  test("is not what coercion makes of nothing", async () => {
    // @ts-expect-error
    await expect(execute(sealed, {})).rejects.toThrow('"name" is missing');
  });

  test("does not replace a value in a fork that edits another key", async () => {
    const journal = memoryJournal();
    await execute(sealed, { name: "a", style: "bold" }, { journal, runId: "r" });
    await forkRun(sealed, { journal, runId: "r", newRunId: "f", at: { step: 0 }, edits: { name: "b" } });
    expect(await resume(sealed, { journal, runId: "f" })).toMatchObject({ output: { style: "bold", name: "b" } });
  });
});
