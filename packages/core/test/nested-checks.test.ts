import { createRegistry, execute, key, map, parallel, preflight, selectTool } from "pactgraph";
import { tool } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { appendOnly, chain, issuesOf } from "./composing.ts";
import { asking, js, type Loose, line, step, toolNamed, writing } from "./plain.ts";

const state = {
  log: appendOnly(),
  note: key(z.string()),
  item: key(z.string()),
  items: key(z.array(z.string()), { default: [] }),
};
const write = writing(state, { note: "" });
const read = step(state, { reads: ["note"] });
const forEachItem = (each: Loose, keys: Loose = state) => map(keys, { each, as: "item", over: "items" });
const refusals = (nodes: Record<string, Loose>, spec = {}, keys: Loose = state) =>
  issuesOf(() => line(keys, nodes, spec));

describe("write_conflict", () => {
  const handsUp = chain(state, { write }, { output: ["note"] });

  test.each([
    ["two branches", parallel({ a: write, b: write }), "fork"],
    ["optional writes", parallel({ a: write, b: step(state, { writes: ["note?"] }) }), "fork"],
    ["a branch of a branch", parallel({ a: write, b: parallel({ write }) }), "fork"],
    ["a subgraph's output", parallel({ a: write, b: handsUp }), "fork"],
    ["the items of a map", forEachItem(handsUp), "fork"],
    ["a fork in a subgraph", chain(state, { inner: parallel({ a: write, b: write }) }), "fork/inner"],
  ])("is found for %s", (_, fork, path) => {
    expect(refusals({ fork })).toEqual([`write_conflict at ${path}`]);
  });

  test("spares keys that subgraphs keep to themselves", async () => {
    const fork = parallel({ a: handsUp, b: chain(state, { write }) });
    expect((await js.execute(line(state, { fork }), {})).envelope.get("note").writer).toBe("fork/a/write");
  });
});

test.each([
  ["a sibling's write", { fork: parallel({ write, read }) }, {}, "fork"],
  ["a key that is not the subgraph's input", { write, inner: chain(state, { read }) }, {}, "inner/read"],
  ["a subgraph's optional input", { write, inner: chain(state, { read }, { input: ["note?"] }) }, {}, "inner/read"],
  ["a subgraph's input", { inner: chain(state, { read }, { input: ["note"] }) }, {}, "inner"],
  ["a key that is not the subgraph's output", { inner: chain(state, { write }), read }, {}, "read"],
  ["an output that nothing writes", { inner: chain(state, { idle: step(state) }, { output: ["note"] }) }, {}, "inner"],
  ["an item after its map", { each: forEachItem(step(state)), last: step(state, { reads: ["item"] }) }, {}, "last"],
  ["the write of a fork that failed", { fork: parallel({ write }), read }, { onError: { fork: "read" } }, "read"],
])("read_before_write is found for %s", (_, nodes, spec, path) => {
  expect(refusals(nodes, spec)).toEqual([`read_before_write at ${path}`]);
});

describe("a key that accepts only a person's writes", () => {
  const guarded = {
    ...state,
    note: key(z.string(), { origins: ["user"] }),
    item: key(z.string(), { origins: ["user"] }),
  };
  const up = (inner: Loose) =>
    parallel({ a: chain(state, { b: chain(state, { inner }, { output: ["note"] }) }, { output: ["note"] }) });
  const down = chain(state, { b: chain(guarded, { read }, { input: ["note"] }) }, { input: ["note"] });

  test("is not reached from below through a subgraph with a laxer key", () => {
    expect(refusals({ fork: up(write) }, {}, guarded)).toEqual(["origin_forbidden at fork/a/b/inner"]);
  });

  test("is not reached by a subgraph's default", () => {
    const preset = { note: key(z.string(), { default: "approved" }) };
    const inner = chain(preset, { idle: step(preset) }, { output: ["note"] });
    expect(refusals({ inner }, {}, guarded)).toEqual(["origin_forbidden at inner"]);
  });

  test("is not reached from above, by a node or by the run's input", () => {
    expect(refusals({ write, down })).toEqual(["origin_forbidden at write"]);
    expect(refusals({ down }, { input: ["note"] })).toEqual(["origin_forbidden"]);
  });

  test("is not reached by the default of a laxer key above", () => {
    const preset = { ...state, note: key(z.string(), { default: "approved" }) };
    expect(refusals({ down }, {}, preset)).toEqual(["origin_forbidden"]);
  });

  test.each([
    ["subgraph", forEachItem(chain(guarded, { idle: step(guarded) }, { input: ["item"] })), state],
    ["node", forEachItem(step(guarded, { reads: ["item"] }), guarded), guarded],
  ])("is not reached as the item that a map gives to a %s", (_, each, keys) => {
    expect(refusals({ fill: writing(state, { items: ["a"] }), each }, {}, keys)).toContain("origin_forbidden at fill");
  });

  test("takes an answer from any depth, with its writer and origin", async () => {
    const sealed = line(guarded, { fork: up(asking(state, { note: "yes" })), down });
    const { envelope } = await execute(sealed, {}, { onQuestion: () => ({ value: true }) });
    expect(envelope.get("note")).toEqual({ value: "yes", origin: "user", writer: "fork/a/b/inner" });
  });
});

test.each(["input", "output"])("an %s with a reducer on one side only is a key_mismatch", (side) => {
  const plain = { log: key(z.array(z.string()), { default: [] }) };
  const fork = (keys: Loose) => parallel({ inner: chain(keys, { idle: step(keys) }, { [side]: ["log"] }) });
  expect(refusals({ fork: fork(plain) })).toEqual(["key_mismatch at fork/inner"]);
  expect(refusals({ fork: fork(state) }, {}, plain)).toEqual(["key_mismatch at fork/inner"]);
});

test("what tsc refuses in a fork, seal refuses from plain JavaScript", () => {
  const gate = js.conditional(state, { outcomes: ["yes", "no"], decide: () => "yes" });
  expect(refusals({ fork: js.parallel({ gate }) })).toEqual(["unrouted_outcome at fork/gate"]);
  expect(refusals({ fork: forEachItem(gate) })).toEqual(["unrouted_outcome at fork/*"]);
  expect(refusals({ fork: js.parallel({ 1: write }) })).toEqual(["name_invalid at fork/1"]);
  expect(refusals({ fork: js.parallel({ write }) }, {}, {})).toEqual(["unknown_key at fork/write"]);
  expect(refusals({ fork: js.map(state, { each: step(state), as: "item", over: "itmes" }) })).toEqual([
    "unknown_key at fork",
  ]);
  expect(refusals({ fork: js.parallel({ write }, { concurrency: 0 }) })).toEqual(["contract_invalid at fork"]);
});

test("a misspelled route is found in a nested graph", () => {
  const inner = chain(state, { write }, { edges: { write: "dnoe" } });
  expect(refusals({ fork: parallel({ inner }) })).toEqual(["unknown_node at fork/inner/write"]);
});

test("a tool missing deep inside is refused before the first node's effect", async () => {
  let calls = 0;
  const send = toolNamed("send", { effects: ["network-egress"], call: () => calls++ });
  const calling = (capability: Loose) =>
    tool(state, { capability, args: () => 0, apply: (_, { exit }) => exit.done() });
  const fork = parallel({ each: forEachItem(chain(state, { search: calling(selectTool({ name: "search" })) })) });
  const sealed = line(state, { first: calling(send), fork });
  await expect(execute(sealed, {}, { registry: createRegistry([send]) })).rejects.toMatchObject({
    code: "preflight_failed",
    issues: [{ code: "capability_missing", node: "fork/each/*/search" }],
  });
  expect(calls).toBe(0);
});

test("a question deep inside needs a journal", () => {
  const sealed = line(state, { fork: parallel({ inner: chain(state, { ask: asking(state) }) }) });
  expect(preflight(sealed, {}).issues).toMatchObject([{ code: "journal_required", node: "fork/inner/ask" }]);
});
