import { edit, execute, key, memoryJournal } from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { js, type Loose, line, step, writing } from "./plain.ts";

const state = { value: key(z.unknown()) };
const write = (value: unknown, options = {}, own = state) =>
  js.execute(line(own, { a: writing(own, { value }) }), {}, options);
const give = (value: unknown, options = {}, own = state) =>
  js.execute(line(own, { a: step(own) }, { input: ["value"] }), { value }, options);
const nested = (depth: number): unknown => (depth === 0 ? 0 : [nested(depth - 1)]);

describe("freezing", () => {
  const sample = () => ({ list: [{ n: 1 }], map: new Map([["k", { n: 1 }]]), set: new Set([1]) });
  test.each<[string, (value: Loose) => unknown]>([
    ["an array", (value) => value.list.push(1)],
    ["a nested object", (value) => value.list[0].n++],
    ["a Map", (value) => value.map.clear()],
    ["an object in a Map", (value) => value.map.get("k").n++],
    ["a Set", (value) => value.set.add(2)],
  ])("a node cannot change %s, whether input or default", async (_, change) => {
    const given = sample();
    const own = { value: key(z.unknown(), { default: given }) };
    const a = step(own, { reads: ["value"], run: ({ value }, { exit }) => exit.done(void change(value)) });
    for (const input of [{}, { value: given }]) {
      const run = await js.execute(line(own, { a }, { input: ["value?"] }), input);
      expect(run.error.code).toBe("node_failed");
      expect([given, run.envelope.get("value").value]).toEqual([sample(), sample()]);
    }
    expect(() => change(given)).not.toThrow();
  });

  test("a later change to a written object does not reach the envelope", async () => {
    const inner = [1];
    let reading = 1;
    const live = Object.freeze({
      get reading() {
        return reading;
      },
    });
    const run = await write(Object.freeze({ inner, live }));
    inner.push(2);
    reading = 2;
    expect(run.envelope.get("value").value).toEqual({ inner: [1], live: { reading: 1 } });
  });

  test("an edit reaches into Maps and Sets, and freezes a copy of what it adds", async () => {
    const added = { n: 2 };
    const value = edit<Loose>((draft) => void [draft.map.set("new", added), draft.set.add(2)]);
    const run = await js.execute(line(state, { a: writing(state, { value }) }, { input: ["value"] }), {
      value: sample(),
    });
    const { map, set } = run.envelope.get("value").value;
    expect([map.get("new"), [...set]]).toEqual([added, [1, 2]]);
    expect([Object.isFrozen(map.get("new")), Object.isFrozen(added)]).toEqual([true, false]);
  });
});

test("values beyond JSON, and a field named __proto__, are kept exactly", async () => {
  const value = [
    new Date(5),
    new Map([[1n, Number.NaN]]),
    new Set(["a"]),
    Uint8Array.of(1),
    { gap: undefined },
    { ["__proto__"]: { x: 1 } },
  ];
  const run = await write(value, { journal: memoryJournal() });
  expect(run.envelope.get("value").value).toStrictEqual(value);
});

test.each([() => {}, Symbol("s"), new (class Point {})(), /a/, Promise.resolve()])(
  "%o cannot be stored",
  async (bad) => {
    const error = { code: "value_not_storable", message: expect.stringMatching(/"value".*items\.0/) };
    expect((await write({ items: [bad] })).error).toMatchObject({ ...error, node: "a" });
    await expect(give({ items: [bad] })).rejects.toMatchObject(error);
  },
);

test("what a reducer returns must be storable too", async () => {
  const own = { value: key(z.unknown(), { default: [], reduce: () => [() => {}] }) };
  expect((await write(1, {}, own)).error?.code).toBe("value_not_storable");
});

describe("limits", () => {
  test.each([
    ["valueDepth", 256, nested],
    ["valueBytes", 16 * 1024 * 1024, (bytes: number) => "x".repeat(bytes)],
  ])("%s is %i, and can be raised", async (name, limit, make) => {
    const error = { code: "limit_exceeded", message: expect.stringContaining(name) };
    expect((await write(make(limit))).status).toBe("completed");
    expect((await write(make(limit + 1))).error).toMatchObject(error);
    await expect(give(make(limit + 1))).rejects.toMatchObject(error);
    expect((await write(make(limit + 1), { limits: { [name]: limit + 1 } })).status).toBe("completed");
  });

  test("a value that contains itself is past the limit of depth", async () => {
    const loop: unknown[] = [];
    loop.push(loop);
    expect((await write(loop)).error.code).toBe("limit_exceeded");
  });
});

describe.each([
  ["synchronous", (check: (value: Loose) => unknown) => check],
  ["asynchronous", (check: (value: Loose) => unknown) => async (value: unknown) => check(value)],
])("a hand-written %s Standard Schema", (_, timed) => {
  const keyed = (check: (value: Loose) => unknown) => ({
    value: js.key({ "~standard": { version: 1, vendor: "test", validate: timed(check) } }),
  });
  const trimming = keyed((value) =>
    typeof value === "string" ? { value: value.trim() } : { issues: [{ message: "not text" }] },
  );

  test("gives the value that is stored", async () => {
    for (const enter of [write, give]) expect((await enter(" x ", {}, trimming)).envelope.get("value").value).toBe("x");
  });

  test.each([
    ["complains", trimming, "not text"],
    ["throws", keyed((value) => value.trim()), "trim"],
  ])("refuses a value when it %s", async (_, own, words) => {
    const message = expect.stringContaining(words);
    expect((await write(1, {}, own)).error).toMatchObject({ code: "write_invalid", message });
    await expect(give(1, {}, own)).rejects.toMatchObject({ code: "input_invalid", message });
  });

  test("leaves the limit of depth as the cause when it overflows the stack", async () => {
    const descend = (value: Loose): unknown => [descend(value[0])];
    const loop: unknown[] = [];
    loop.push(loop);
    expect((await write(loop, {}, keyed(descend))).error.code).toBe("limit_exceeded");
    await expect(give(loop, {}, keyed(descend))).rejects.toMatchObject({ code: "limit_exceeded" });
  });
});

test.each<[string, (date: Date) => unknown, (value: Loose) => Date]>([
  ["a field", (date) => ({ date }), ({ date }) => date],
  ["a Map's key", (date) => new Map([[date, 1]]), (map) => [...map.keys()][0]],
  ["part of a Map's key", (date) => ({ all: [new Map([[{ date }, 1]])] }), ({ all }) => [...all[0].keys()][0].date],
  ["a Map's value", (date) => new Map([[1, date]]), (map) => map.get(1)],
  ["in a Set", (date) => new Set([date]), (set) => [...set][0]],
])("a change to a default's Date that is %s does not reach the next run", async (_, around, find) => {
  const keys = { value: key(z.unknown(), { default: around(new Date(0)) }) };
  const seen: number[] = [];
  const meddle = step(keys, {
    reads: ["value"],
    run: ({ value }: Loose, { exit }: Loose) => {
      seen.push(find(value).setTime(+find(value) + 1));
      return exit.done();
    },
  });
  const sealed = line(keys, { meddle });
  for (const _ of [1, 2]) await execute(sealed, {});
  expect(seen).toEqual([1, 1]);
});
