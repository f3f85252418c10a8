import fc from "fast-check";
import {
  decodeRecord,
  encodeRecord,
  execute,
  graph,
  type JournalRecord,
  key,
  map,
  memoryJournal,
  node,
  readRun,
  resume,
  seal,
} from "pactgraph";
import { human } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { decodeValue, encodeValue } from "../../src/journal/codec.ts";
import { freezeDeep } from "../../src/state/containers.ts";
import { diff } from "../../src/state/diff.ts";
import { applyPatches, type Patch } from "../../src/state/patch.ts";
import { fuzz, jsonDamage } from "./fuzz.ts";
import { textJournal } from "./text-journal.ts";

const page = "A page of text, long enough for a change to it to be stored as a patch. ".repeat(2);
const before = {
  page,
  more: page,
  list: [1, { n: 2 }, 3, 4, 5],
  set: new Set([1, 2, 3]),
  map: new Map([
    ["a", 1],
    ["b", 2],
  ]),
  bytes: new Float64Array(20),
  gone: new Date(0),
};
const after = {
  page: `!${page}`,
  more: `${page}.`,
  list: [1, { n: 3 }, 3, 5, 6],
  set: new Set([1, 3]),
  map: new Map([...before.map].reverse()),
  bytes: before.bytes.with(3, 1),
  ["__proto__"]: 1n,
};

const state = {
  doc: key(z.unknown()),
  items: key(z.array(z.string())),
  item: key(z.string()),
  log: key(z.array(z.string()), { default: [], reduce: (all, more) => void all.push(...more) }),
};
const change = node(state, {
  reads: ["items"],
  writes: ["doc", "log"],
  run: (_, { exit }) => exit.done({ doc: after, log: ["changed"] }),
});
const each = node(state, { reads: ["item"], writes: ["log"], run: ({ item }, { exit }) => exit.done({ log: [item] }) });
const ask = human(state, { ask: () => "Go on?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
const sealed = seal(
  graph(state, {
    name: "fuzzed",
    input: ["doc", "items"],
    output: ["doc", "log"],
    nodes: { change, all: map(state, { each, as: "item", over: "items" }), ask },
    start: "change",
    edges: { change: [{ when: ({ items }) => items.length > 0, to: "all" }, "done"], all: "ask", ask: "done" },
  }),
);
const store = memoryJournal();
const { runId } = await execute(sealed, { doc: before, items: ["a", "b"] }, { journal: store });
const records = await store.read(runId);
const texts = records.map(encodeRecord);
const some = expect.any(Number);

test("a damaged record of either format is decoded or refused", async () => {
  const both = [...texts, ...records.map(encodeValue)];
  const endings = await fuzz({ texts: both, read: (all, at) => decodeRecord(all[at] as string), tries: 3000 });
  expect(endings).toEqual({ value: some, journal_unreadable: some });
});

test("a run with a damaged record is read or refused", async () => {
  async function read(damaged: string[]) {
    const { envelope } = await readRun(textJournal(store, damaged), runId);
    for (const name of envelope.keys()) envelope.get(name);
  }
  expect(await fuzz({ texts, read, damage: jsonDamage })).toEqual({ value: some, journal_unreadable: some });
});

test("a run with a damaged record is resumed or refused", async () => {
  const read = (damaged: string[]) => resume(sealed, { runId, journal: textJournal(store, damaged) });
  expect(await fuzz({ texts, read, damage: jsonDamage })).toMatchObject({ value: some, journal_unreadable: some });
});

test("a damaged patch is applied or refused, and the value under it stays as it was", async () => {
  const patches = diff(freezeDeep(before), freezeDeep(after)) as Patch[];
  expect(new Set(patches.map(({ op }) => op)).size).toBe(6);
  const original = encodeValue(before);
  let refused = 0;
  function read(all: string[], at: number) {
    const patch = decodeValue(all[at] as string) as Patch;
    try {
      encodeValue(applyPatches(before, [patch]));
    } catch (error) {
      expect(error).toBeInstanceOf(RangeError);
      refused++;
    }
  }
  expect(
    (await fuzz({ texts: patches.map(encodeValue), read, damage: jsonDamage, tries: 3000 })).value,
  ).toBeGreaterThan(refused);
  expect([refused > 0, encodeValue(before)]).toEqual([true, original]);
});

const doubling = Array.from({ length: 60 }, (_, index) => [index + 4, index + 4]);
const holding = (...flat: unknown[]) => JSON.stringify([{ type: 1, at: 2, value: 3 }, "answered", 0, ...flat]);

test.each([
  ["an array of four billion holes", holding([-7, 2 ** 32 - 1])],
  ["many arrays of a million holes", holding([4, 4, 4], [-7, 1e6])],
  ["a list that contains itself", holding([3])],
  ["shared parts that double at each level", holding(...doubling, 0)],
  ["a field whose name is a list of holes", holding(["Fields", 4], [2, 5], [6], [7, 2], [-7, 2 ** 32 - 1])],
  ["lists 100,000 deep", `{"format":2,"record":{"type":"a","at":0,"value":${"[".repeat(1e5)}${"]".repeat(1e5)}}}`],
])("a record with %s is refused", (_, text) => {
  expect(() => decodeRecord(text)).toThrow(expect.objectContaining({ code: "journal_unreadable" }));
});

test.each<[string, object]>([
  ["leads through a prototype", { op: "set", path: ["__proto__", "polluted"], value: 1 }],
  ["sets a list's length", { op: "set", path: ["list", "length"], value: 2 ** 32 - 1 }],
  ["lies far past a list's end", { op: "set", path: ["list", 2 ** 31], value: 1 }],
  ["adds a list to a text", { op: "append", path: ["page"], value: [1] }],
  ["has an unknown operation", { op: "swap", path: ["list"], value: [] }],
])("a run with a patch that %s is unreadable", async (_, patch) => {
  const damaged = texts.with(1, encodeRecord({ ...records[1], changes: [{ key: "doc", patches: [patch] }] } as never));
  await expect(readRun(textJournal(store, damaged), runId)).rejects.toMatchObject({ code: "journal_unreadable" });
});

test("a record comes back exactly, as plain JSON or not", () => {
  const extras = { withBigInt: true, withDate: true, withMap: true, withSet: true, withNullPrototype: true };
  fc.assert(
    fc.property(fc.oneof(fc.jsonValue({ stringUnit: "binary" }), fc.anything(extras)), (value) => {
      const record: JournalRecord = { type: "answered", at: 1, id: "\ud83d", prompt: "", value };
      const text = encodeRecord(record);
      expect([text.isWellFormed(), decodeRecord(text)]).toStrictEqual([true, record]);
    }),
    { seed: 13, numRuns: 1000 },
  );
});
