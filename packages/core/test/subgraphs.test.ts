import { execute, graph, key, node, parallel } from "pactgraph";
import { checkpoint } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { appendOnly, chain, logging } from "./composing.ts";
import { outputOf } from "./endings.ts";
import { js, type Loose, line, step, writing } from "./plain.ts";

const state = {
  log: appendOnly(),
  note: key(z.string(), { default: "unset" }),
  turns: key(z.number(), { default: 0 }),
};
const run = (nodes: Record<string, Loose>, spec = {}) => js.execute(line(state, nodes, spec), {});
const count = step(state, {
  reads: ["turns"],
  writes: ["turns"],
  run: ({ turns }, { exit }) => exit.done({ turns: turns + 1 }),
});
const countTo = (last: number, to: string) => [{ when: ({ turns }: Loose) => turns < last, to }, "done"];

test.each([1, 3])("what is appended %i levels down reaches the parent's list once", async (depth) => {
  let inner = writing(state, { log: ["b"] });
  for (let level = 0; level < depth; level++) inner = chain(state, { inner }, { input: ["log"], output: ["log"] });
  const { envelope } = await run({ first: writing(state, { log: ["a"] }), inner });
  expect(envelope.get("log")).toEqual({
    value: ["a", "b"],
    origin: "system",
    writer: `inner${"/inner".repeat(depth)}`,
  });
});

test("only input goes down, and only output comes up", async () => {
  const look = logging(state, ["note", "turns"], ({ note, turns }) => `${note} ${turns}`);
  const inner = chain(state, { look, count }, { input: ["turns"], output: ["log"] });
  const { output } = await run({ set: writing(state, { note: "set", turns: 5 }), inner }, { output: ["log", "turns"] });
  expect(output).toEqual({ log: ["unset 5"], turns: 5 });
});

test("an output that the subgraph did not write keeps its value, writer and origin", async () => {
  const inner = chain(state, { idle: step(state) }, { input: ["turns"], output: ["note", "turns"] });
  const sealed = line(state, { set: writing(state, { note: "set" }), inner }, { input: ["turns"] });
  const { envelope } = await execute(sealed, { turns: 2 });
  expect(envelope.get("note")).toEqual({ value: "set", origin: "system", writer: "set" });
  expect(envelope.get("turns")).toEqual({ value: 2, origin: "input" });
});

describe("visit caps", () => {
  const loop = (last: number) =>
    chain(state, { count }, { edges: { count: countTo(last, "count") }, visitCaps: { count: 3 } });

  test("start afresh with each entry, as the defaults do", async () => {
    const { status, visits } = await run(
      { inner: loop(3), count },
      { edges: { inner: "count", count: countTo(4, "inner") } },
    );
    expect([status, visits]).toEqual(["completed", { inner: 4, "inner/count": 12, count: 4 }]);
  });

  test("name the nested node that passes one", async () => {
    const { error, visits } = await run({ fork: parallel({ inner: loop(4) }) });
    expect(error).toMatchObject({ code: "visit_cap_exceeded", node: "fork/inner/count" });
    expect(visits["fork/inner/count"]).toBe(3);
  });

  test("stop a critic that never passes after exactly that many visits, with the state kept", async () => {
    const critic = chain(state, { judge: writing(state, { log: ["no"] }) }, { output: ["log"] });
    const edges = { critic: "count", count: countTo(Infinity, "critic") };
    const { error, envelope } = await run({ critic, count }, { edges, visitCaps: { critic: 3 } });
    expect(error).toMatchObject({ code: "visit_cap_exceeded", node: "critic" });
    expect(error.message).toMatch(/3 visits.*critic.*count.*critic/);
    expect(envelope.get("log").value).toEqual(["no", "no", "no"]);
  });
});

describe("under another schema", () => {
  const strict = {
    ...state,
    note: key(z.string().max(3)),
    log: key(z.array(z.string().max(3)), { default: [], reduce: (a, b) => [...a, ...b] }),
  };

  test.each([{ note: "too long" }, { log: ["too long"] }])(
    "the parent refuses %j, and all that came with it",
    async (bad) => {
      const values = { turns: 1, ...bad };
      const inner = chain(state, { write: writing(state, values) }, { output: Object.keys(values) });
      for (const node of [inner, parallel({ inner })]) {
        const { error, envelope } = await js.execute(line(strict, { node }), {});
        expect([error.code, envelope.get("turns").value]).toEqual(["write_invalid", 0]);
      }
    },
  );

  test("no node of a subgraph is given input that misses its schema", async () => {
    const look = step(strict, { reads: ["note"] });
    const inner = chain(strict, { deeper: chain(strict, { look }, { input: ["note"] }) }, { input: ["note"] });
    expect((await run({ set: writing(state, { note: "ok" }), inner })).status).toBe("completed");
    expect((await run({ inner })).error.code).toBe("input_invalid");
  });
});

test("a subgraph's own write is not put through its schema again when it is read", async () => {
  const outer = { note: key(z.string()), seen: key(z.string()) };
  const inner = { ...outer, note: key(z.string().transform((note) => `${note}!`)) };
  const sub = graph(inner, {
    name: "sub",
    input: ["note"],
    output: ["seen"],
    nodes: {
      write: node(inner, { writes: ["note"], run: (_: Loose, { exit }: Loose) => exit.done({ note: "own" }) }),
      read: node(inner, {
        reads: ["note"],
        writes: ["seen"],
        run: ({ note }: Loose, { exit }: Loose) => exit.done({ seen: note }),
      }),
    },
    start: "write",
    edges: { write: "read", read: "done" },
  });
  const run = await execute(line(outer, { sub }, { input: ["note"], output: ["seen"] }), { note: "given" });
  expect(outputOf(run)).toEqual({ seen: "own!" });
});

test("what a subgraph writes after its own eviction reaches the parent", async () => {
  const keys = { scratch: key(z.string(), { default: "clean", memoryClass: "ephemeral" }) };
  const sub = graph(keys, {
    name: "sub",
    output: ["scratch"],
    nodes: {
      wipe: checkpoint({ reason: "wipe", evictMemory: true }),
      write: node(keys, {
        writes: ["scratch"],
        run: (_: Loose, { exit }: Loose) => exit.done({ scratch: "later" }),
      }),
    },
    start: "wipe",
    edges: { wipe: "write", write: "done" },
  });
  expect(outputOf(await execute(line(keys, { sub }, { output: ["scratch"] }), {}))).toEqual({ scratch: "later" });
});
