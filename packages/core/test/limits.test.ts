import { createRegistry, execute, key, map, model, parallel, seal } from "pactgraph";
import { stream, tool } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { appendOnly, chain } from "./composing.ts";
import { errorOf, outputOf } from "./endings.ts";
import { js, type Loose, line, step, thrownBy, toolNamed, writing } from "./plain.ts";

const MIB_16 = 16 * 1024 * 1024;
const state = {
  log: appendOnly(),
  held: key(z.any()),
  item: key(z.string()),
  items: key(z.array(z.string())),
  turns: key(z.number(), { default: 0 }),
};
const idle = step(state);
const past = (limit: string) => ({ code: "limit_exceeded", message: expect.stringContaining(limit) });
const names = (length: number) => Array.from({ length }, (_, index) => `n${index}`);

test("a graph may have 100,000 nodes, and more by option", () => {
  const sized = (size: number) => chain(state, Object.fromEntries(names(size).map((name) => [name, idle])));
  const tooLarge = sized(100_001);
  expect(seal(sized(100_000))).toBeDefined();
  expect(thrownBy(() => seal(tooLarge))).toMatchObject(past("nodes"));
  expect(seal(tooLarge, { limits: { nodes: 100_001 } })).toBeDefined();
});

test("a small definition that unfolds into billions of nodes is refused", () => {
  let inner = idle;
  for (let level = 0; level < 40; level++) inner = chain(state, { a: inner, b: inner });
  expect(thrownBy(() => seal(inner))).toMatchObject(past("nodes"));
});

test("graphs may nest 64 deep, and deeper by option", async () => {
  const nested = (depth: number): Loose =>
    depth === 0 ? writing(state, { log: ["deep"] }) : chain(state, { inner: nested(depth - 1) }, { output: ["log"] });
  expect(thrownBy(() => seal(nested(65)))).toMatchObject(past("nesting"));
  for (const sealed of [seal(nested(64)), seal(nested(200), { limits: { nesting: 200 } })]) {
    expect(outputOf(await execute(sealed, {}))).toEqual({ log: ["deep"] });
  }
});

test("a map takes 100,000 items, refuses more before the first one runs, and takes more by option", async () => {
  let visits = 0;
  const each = step(state, {
    reads: ["item"],
    writes: ["log"],
    run: ({ item }, { exit }) => {
      visits++;
      return exit.done({ log: [item] });
    },
  });
  const all = map(state, { each, as: "item", over: "items" });
  const sealed = line(state, { all }, { input: ["items"], output: ["log"] });
  expect((await js.execute(sealed, { items: names(100_001) })).error).toMatchObject(past("mapItems"));
  expect(visits).toBe(0);
  for (const [size, limits] of [[100_000], [100_001, { mapItems: 100_001 }]] as const) {
    const { output } = await js.execute(sealed, { items: names(size) }, { limits });
    expect(output.log.join() === names(size).join()).toBe(true);
  }
});

const count = step(state, {
  reads: ["turns"],
  writes: ["turns"],
  run: ({ turns }, { exit }) => exit.done({ turns: turns + 1 }),
});
const loopOf = (steps: number) => {
  const edges = { count: [{ when: ({ turns }: Loose) => turns < steps, to: "count" }, "done"] };
  return line(state, { count }, { edges, maxVisits: steps, output: ["turns"] });
};

test("a loop of 500,000 steps completes", async () => {
  expect(outputOf(await execute(loopOf(500_000), {}))).toEqual({ turns: 500_000 });
});

test("a run may take 1,000,000 steps, and more by option", async () => {
  const { error, envelope } = await js.execute(loopOf(1_000_001), {});
  expect([error.code, envelope.get("turns").value]).toEqual(["step_limit_exceeded", 1_000_000]);
  expect((await js.execute(loopOf(1_000_001), {}, { maxSteps: 1_000_001 })).status).toBe("completed");
});

test("maxSteps counts the steps of all branches together", async () => {
  const sealed = line(state, {
    fork: parallel({ a: chain(state, { idle, count }), b: chain(state, { idle, count }) }),
  });
  expect((await execute(sealed, {}, { maxSteps: 4 })).status).toBe("completed");
  expect(errorOf(await execute(sealed, {}, { maxSteps: 3 })).code).toBe("step_limit_exceeded");
});

const nestedList = (depth: number): unknown => (depth === 0 ? 0 : [nestedList(depth - 1)]);
const ignore = (_: unknown, { exit }: Loose) => exit.done();
const write = (held: unknown) => ({ node: writing(state, { held }), capabilities: [] });
function toolResult(size: number) {
  const capability = toolNamed("large", { call: () => "x".repeat(size) });
  return { node: tool(state, { capability, args: () => 0, apply: ignore }), capabilities: [capability] };
}
function modelReply(size: number) {
  const node = stream(state, { model: model("large"), prompt: () => "Go", apply: ignore });
  return { node, capabilities: [fakeModel("large", ["x".repeat(size)])] };
}

test.each([
  ["the depth of a value", "valueDepth", 256, (depth: number) => write(nestedList(depth))],
  ["a write", "valueBytes", MIB_16, (size: number) => write("x".repeat(size))],
  [
    "a write of wide letters",
    "valueBytes",
    MIB_16,
    (size: number) => write("é".repeat(MIB_16 / 2) + "x".repeat(size - MIB_16)),
  ],
  ["a tool's result", "valueBytes", MIB_16, toolResult],
  ["a model's reply", "valueBytes", MIB_16, modelReply],
])("%s may reach its limit, and pass it only by option", async (_, name, limit, make) => {
  const run = (size: number, limits = {}) => {
    const { node, capabilities } = make(size);
    return js.execute(line(state, { node }), {}, { registry: createRegistry(capabilities), limits });
  };
  expect((await run(limit)).status).toBe("completed");
  expect((await run(limit + 1)).error).toMatchObject(past(name));
  expect((await run(limit + 1, { [name]: limit + 1 })).status).toBe("completed");
});
