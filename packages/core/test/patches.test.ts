import fc from "fast-check";
import { encodeRecord, execute, graph, key, memoryJournal, node, readRun, readState, seal } from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { encodeValue } from "../src/journal/codec.ts";
import { textJournal } from "./fuzz/text-journal.ts";

const state = { value: key(z.unknown()), turn: key(z.number(), { default: 0 }) };

/** Writes the versions one after another. Gives the size of the largest record of a step. */
async function write(first: unknown, ...versions: unknown[]) {
  const next = node(state, {
    reads: ["turn"],
    writes: ["turn", "value"],
    run: ({ turn }, { exit }) => exit.done({ turn: turn + 1, value: versions[turn] }),
  });
  const sealed = seal(
    graph(state, {
      name: "versions",
      input: ["value"],
      nodes: { next },
      start: "next",
      edges: { next: [{ when: ({ turn }) => turn < versions.length, to: "next" }, "done"] },
    }),
  );
  const store = memoryJournal();
  const { runId, status } = await execute(sealed, { value: first }, { journal: store });
  expect(status).toBe("completed");
  const texts = (await store.read(runId)).map(encodeRecord);
  // As text, so that the order of fields and members counts too.
  const exactly = (value: unknown) => encodeValue(structuredClone(value));
  const last = versions.length;
  for (const journal of [store, textJournal(store, texts)]) {
    const seen = [(await readRun(journal, runId)).envelope, await readState(journal, runId, { step: 1 })];
    expect(seen.map((envelope) => exactly(envelope.get("value")?.value))).toEqual(
      [versions[last - 1], versions[0]].map(exactly),
    );
  }
  return Math.max(...texts.slice(1).map(({ length }) => length));
}

const numbers = Array.from({ length: 3000 }, (_, index) => index);
const prose = numbers.map((index) => `word${(index * 7919) % 10_007}`).join(" ");

/** Ways to change a sequence a little: a share of its length, how much to take out there, and how much to put in. */
const CHANGES: Record<string, [share: number, out: number, added: number][]> = {
  "a change at the start": [[0, 1, 1]],
  "a change in the middle": [[0.5, 1, 1]],
  "an insertion at the start": [[0, 0, 3]],
  "an addition at the end": [[1, 0, 3]],
  "a long deletion": [[0.1, 1000, 0]],
  "a window that slides": [
    [0, 100, 0],
    [1, 0, 3],
  ],
  "scattered changes, insertions and deletions": [
    [0.01, 1, 1],
    [0.2, 0, 25],
    [0.4, 70, 0],
    [0.5, 0, 1],
    [0.77, 3, 5],
    [0.99, 1, 0],
  ],
};
const marked = numbers.map((index) => ((index * index) % 211 === 1 ? "y" : "x"));
const KINDS: Record<string, [units: unknown[], fresh: (count: number) => unknown, build: (units: never[]) => unknown]> =
  {
    text: [[...prose], () => "!", (units) => units.join("")],
    "text that repeats itself": [marked, () => "y", (units) => units.join("")],
    "halves of surrogate pairs": [prose.replaceAll("o", "😀").split(""), () => "\ud83d", (units) => units.join("")],
    "text deep inside": [
      [...prose],
      () => "!",
      (units) => ({ pages: [{ n: 1 }, new Map([["body", units.join("")]])] }),
    ],
    bytes: [[...Buffer.from(prose)], () => 255, (units) => Uint8Array.from(units)],
    floats: [numbers, () => -0.5, (units) => Float64Array.from(units)],
    numbers: [numbers, (count) => -count, (units) => units],
    objects: [numbers, (count) => -count, (units) => units.map((id) => ({ id }))],
    "a Set": [numbers, (count) => -count, (units) => new Set(units)],
    "a Map": [numbers, (count) => -count, (units) => new Map(units.map((id) => [id, "v"]))],
    "a Map with other keys": [numbers, (count) => -count, (units) => new Map(units.map((id) => [BigInt(id), "v"]))],
    fields: [numbers, (count) => -count, (units) => Object.fromEntries(units.map((id) => [`f${id}`, true]))],
  };

describe.each(Object.entries(KINDS))("in %s", (kind, [units, fresh, build]) => {
  test.each(Object.entries(CHANGES))("%s is stored by its own size", async (_, places) => {
    let [changed, count] = [units, 0];
    for (const [share, out, added] of places.toReversed()) {
      const inserted = Array.from({ length: added }, () => fresh(++count));
      changed = changed.toSpliced(Math.floor(units.length * share), out, ...inserted);
    }
    // Each key that goes is named.
    const named = /^(a Map|fields)$/.test(kind) ? places.reduce((sum, [, out]) => sum + out, 0) : 0;
    expect(await write(build(units as never[]), build(changed as never[]))).toBeLessThan(3000 + named * 40);
  });
});

test("a field that only moves is not stored again", async () => {
  expect(await write({ body: prose, title: "a" }, { 7: 1, title: "a", body: prose })).toBeLessThan(400);
});

test("any series of values comes back exactly", async () => {
  const few = fc.constantFrom(0, -0, 1, Number.NaN, "a", "7", "__proto__", null, undefined, 1n, true);
  const date = fc.nat(2).map((time) => new Date(time));
  const text = fc.array(fc.constantFrom("x".repeat(30), "ab".repeat(20), "😀", "\ud83d", "z"), { size: "medium" });
  const names = fc.constantFrom("a", "b", "c", "7", "2", "__proto__");
  const kinds = (part: fc.Arbitrary<unknown>): fc.Arbitrary<unknown>[] => [
    fc.array(part),
    fc.array(part).map((items) => new Set(items)),
    fc.array(fc.tuple(names, part)).map((entries) => Object.fromEntries(entries)),
    fc.array(fc.tuple(fc.oneof(names, few), part)).map((entries) => new Map(entries)),
    text.map((pieces) => pieces.join("")),
    text.map((pieces) => Uint16Array.from(Buffer.from(pieces.join("")))),
  ];
  for (const kind of [...kinds(few), ...kinds(fc.oneof(few, date, ...kinds(few)))]) {
    const series = fc.array(kind, { minLength: 2, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(series, async ([first, ...rest]) => void (await write(first, ...rest))),
      { seed: 13, numRuns: 40 },
    );
  }
});
