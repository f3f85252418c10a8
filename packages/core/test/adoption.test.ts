import { createRegistry, defineTool, encodeRecord, execute, graph, key, memoryJournal, node, seal } from "pactgraph";
import { tool } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const state = { value: key(z.unknown()) };

async function write(value: unknown, valueBytes?: number, own = state) {
  const a = node(own, { writes: ["value"], run: (_, { exit }) => exit.done({ value }) });
  const sealed = seal(graph(own, { name: "write", nodes: { a }, start: "a", edges: { a: "done" } }));
  const journal = memoryJournal();
  const run = await execute(sealed, {}, { journal, limits: valueBytes ? { valueBytes } : {} });
  for (const record of await journal.read(run.runId)) encodeRecord(record);
  return { value: run.envelope.get("value")?.value, code: run.status === "failed" ? run.error.code : undefined };
}

const reduced = (make: () => unknown) => ({ value: key(z.unknown(), { default: [], reduce: () => make() }) });

describe.each([
  ["as it is", <T>(value: T) => value],
  ["frozen", Object.freeze],
])("a value %s", (_, prepare) => {
  test.each<[string, () => object, unknown]>([
    ["a symbol key", () => ({ n: 1, [Symbol("s")]: () => {} }), { n: 1 }],
    ["a hidden field", () => Object.defineProperty({ n: 1 }, "toJSON", { value: () => 2 }), { n: 1 }],
    ["a named field on an array", () => Object.assign([1], { extra: () => {} }), [1]],
    ["an iterator of its own", () => Object.assign([1], { [Symbol.iterator]: () => [2].values() }), [1]],
    ["a hole", () => Object.assign([], { 1: 1 }), [undefined, 1]],
    ["a getter in an array", () => Object.defineProperty([0], 0, { get: () => 1 }), [1]],
  ])("with %s is stored as plain data", async (_, make, plain) => {
    const { value } = await write({ inner: prepare(make()) });
    expect(Object.getOwnPropertyDescriptors((value as { inner: object }).inner)).toEqual(
      Object.getOwnPropertyDescriptors(Object.freeze(plain)),
    );
  });

  test("behind a proxy outlives that proxy", async () => {
    const { proxy, revoke } = Proxy.revocable(prepare({ n: 1 }), {});
    const { value } = await write([proxy]);
    revoke();
    expect(value).toEqual([{ n: 1 }]);
  });

  test.each([class List extends Array {}, class Table extends Map {}, class Day extends Date {}, class Point {}])(
    "of %o is refused, also from a reducer",
    async (Type) => {
      const make = () => prepare(new Type());
      expect((await write(make())).code).toBe("value_not_storable");
      expect((await write(1, undefined, reduced(make))).code).toBe("value_not_storable");
    },
  );
});

describe("the limit of size", () => {
  async function returned(result: unknown, valueBytes: number) {
    const capability = defineTool({ name: "t", effects: [], input: z.unknown(), call: () => result });
    const a = tool(state, { capability, args: () => 0, apply: (_, { exit }) => exit.done() });
    const sealed = seal(graph(state, { name: "call", nodes: { a }, start: "a", edges: { a: "done" } }));
    const run = await execute(sealed, {}, { registry: createRegistry([capability]), limits: { valueBytes } });
    return run.status === "failed" ? run.error.code : undefined;
  }

  test.each<[string, () => unknown, number]>([
    ["an empty object", () => ({}), 8],
    ["an empty array", () => [], 8],
    ["an empty string", () => "", 8],
    ["lists in lists", () => [[[]]], 24],
    ["an empty name", () => ({ "": 1 }), 16],
    ["an empty Map", () => new Map(), 32],
    ["empty bytes", () => new Uint8Array(), 32],
    ["a large BigInt", () => 2n ** 800n, 100],
    ["an ordinary object", () => ({ id: 1, name: "é", at: new Date(0) }), 26],
  ])("counts %s, in a write and in a tool's result", async (_, make, bytes) => {
    const value = Array.from({ length: 100 }, make);
    const codes = async (limit: number) => [(await write(value, limit)).code, await returned(value, limit)];
    expect(await codes(100 * bytes)).toEqual([undefined, undefined]);
    expect(await codes(100 * bytes - 1)).toEqual(["limit_exceeded", "limit_exceeded"]);
  });

  test.each(
    [
      [
        "a class's fields",
        new (class Page {
          text = "x".repeat(2000);
        })(),
      ],
      ["an ArrayBuffer", new ArrayBuffer(2000)],
      ["one object many times over", new Array(2000).fill({})],
      ["four billion holes", new Array(2 ** 32 - 1)],
    ].map(([name, result]) => ({ name, result: () => result })),
  )("counts $name in a tool's result", async ({ result }) => {
    expect(await returned(result(), 1000)).toBe("limit_exceeded");
  });

  test("ends a small value that unfolds into billions of empty lists", async () => {
    let value: unknown = [];
    for (let level = 0; level < 40; level++) value = Object.freeze([value, value]);
    expect((await write(value)).code).toBe("limit_exceeded");
    expect((await write(new Array(2 ** 32 - 1))).code).toBe("limit_exceeded");
  });
});
