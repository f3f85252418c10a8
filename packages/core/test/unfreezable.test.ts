import assert from "node:assert/strict";
import fc from "fast-check";
import {
  createRegistry,
  edit,
  memoryJournal,
  PURE,
  type RunEvent,
  readChanges,
  readRun,
  readState,
  SINGLE_SHOT,
} from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { asking, js, type Loose, line, step, toolNamed, writing } from "./plain.ts";

/** Everything that freezing leaves open, in every place where it can stand. */
const sample = () => ({
  on: new Date(1000),
  list: [{ at: new Date(2000) }, "plain", new Date(3000)],
  small: new Float64Array([1, 2]),
  file: { data: new Uint8Array(5000).fill(7) },
  byDay: new Map([[new Date(4000), { bytes: new Uint8Array([1]) }]]),
  days: new Set([new Date(5000)]),
});

function spoil(value: unknown): true {
  if (value instanceof Date) Date.prototype.setTime.call(value, 9);
  else if (ArrayBuffer.isView(value)) new Uint8Array(value.buffer).fill(9);
  else if (value instanceof Map || value instanceof Set) [...value].forEach(spoil);
  else if (typeof value === "object" && value !== null) Object.values(value).forEach(spoil);
  return true;
}

const state = { value: js.key(z.any()), item: js.key(z.any()), items: js.key(z.any()) };
const io = { input: ["value"], output: ["value"] };
const reads = ["value"];
const spoiler = (spec: Loose = {}) =>
  step(state, { reads, run: (got, { exit }) => spoil(got) && exit.done(), ...spec });

describe.each<[string, () => Loose]>([
  ["no journal", () => undefined],
  ["memory", () => memoryJournal()],
  ["SQLite", () => sqliteJournal(":memory:")],
])("with %s, a later reader sees no change by", (_, open) => {
  async function expectIntact(first: Loose, spec: Loose = {}, options: Loose = {}) {
    const seen: unknown[] = [];
    const last = step(state, { reads, run: ({ value }, { exit }) => seen.push(value) && exit.done() });
    const journal = open();
    const sealed = line(state, { first, last }, { ...io, ...spec });
    const run = await js.execute(sealed, { value: sample() }, { ...(journal && { journal, runId: "r" }), ...options });
    expect(run).toMatchObject({ status: "completed" });
    expect([...seen, run.output.value]).toEqual([sample(), sample()]);
    if (journal) expect((await readRun(journal, "r")).output).toEqual({ value: sample() });
  }

  test("a node", () => expectIntact(spoiler()));

  test("a condition", () => {
    const intact = ({ value }: Loose) => +value.on === 1000;
    const first = [{ when: (got: Loose) => !spoil(got), to: "done" }, { when: intact, to: "last" }, "done"];
    return expectIntact(step(state, { reads }), { edges: { first, last: "done" } });
  });

  test("a try that failed", () => {
    let tries = 0;
    const run = ({ value }: Loose, { exit }: Loose) => {
      if (++tries === 1 && spoil(value)) throw new Error("again");
      assert.deepEqual(value, sample());
      return exit.done();
    };
    return expectIntact(step(state, { reads, run, retry: { attempts: 2, backoffMs: 0 } }));
  });

  test("a question, its listeners and its answer", async () => {
    const shown: unknown[] = [];
    const ask = asking(
      state,
      {},
      {
        reads,
        ask: (got) => spoil(got) && "Go on?",
        data: ({ value }: Loose) => value,
        apply: (_, { state, exit }) => spoil(state) && exit.done(),
      },
    );
    const onQuestion = ({ data }: Loose) => shown.push(structuredClone(data)) && { value: spoil(data) };
    await expectIntact(ask, {}, { onQuestion, onEvent: (event: Loose) => spoil(event.question) });
    expect(shown).toEqual([sample()]);
  });

  test("a branch", () => expectIntact(js.parallel({ a: spoiler(), b: spoiler() })));

  test("a subgraph's schema", () => {
    const inner = { value: js.key(z.any().refine(spoil)) };
    const nodes = { look: step(inner, { reads }) };
    return expectIntact(js.graph(inner, { name: "in", input: reads, nodes, start: "look", edges: { look: "done" } }));
  });

  test("an edit whose visit fails", () => {
    const run = (_: Loose, { exit }: Loose) => exit.done({ value: edit((draft) => spoil(draft) && assert.fail()) });
    return expectIntact(step(state, { writes: ["value"], run }), { onError: { first: "last" } });
  });

  test("a tool or a listener, and nor do they", async () => {
    const got: unknown[] = [];
    const tool = toolNamed("t", {
      effects: [],
      call: (args) => got.push(structuredClone(args)) && spoil(args) && sample(),
    });
    const first = step(state, {
      reads,
      contract: { requiredCapabilities: [tool] },
      async run({ value }, { use, emit, exit }) {
        emit(value);
        got.push(await use(tool)({ ...value }), value);
        return exit.done();
      },
    });
    const onEvent = (event: RunEvent & Loose) => spoil([event.args, event.result, event.data]) && delete event.args?.on;
    await expectIntact(first, {}, { registry: createRegistry([tool]), onEvent });
    expect(got).toEqual([sample(), sample(), sample()]);
  });
});

test("a map's items change neither their list nor each other", async () => {
  const seen: number[] = [];
  const run = (got: Loose, { exit }: Loose) => seen.push(+got.item.on, +got.value.on) && spoil(got) && exit.done();
  const all = js.map(state, { over: "items", as: "item", each: step(state, { reads: ["item", "value"], run }) });
  const sealed = line(state, { all }, { input: ["items", "value"], output: ["items"] });
  const { output } = await js.execute(sealed, { items: [sample(), sample()], value: sample() });
  expect(seen).toEqual([1000, 1000, 1000, 1000]);
  expect(output.items).toEqual([sample(), sample()]);
});

test("an undo reads what its visit was given", async () => {
  const seen: unknown[] = [];
  const undo = step(state, {
    reads,
    contract: SINGLE_SHOT,
    run: ({ value }, { exit }) => seen.push(value) && exit.done(),
  });
  const nodes = {
    book: spoiler({ contract: SINGLE_SHOT }),
    fail: spoiler({ run: (got: Loose) => spoil(got) && assert.fail() }),
  };
  await js.execute(line(state, nodes, { ...io, undo: { book: undo } }), { value: sample() });
  expect(seen).toEqual([sample()]);
});

test("what a caller or a writer keeps, and what a run hands out, is not the stored value", async () => {
  const [input, written, journal] = [sample(), sample(), memoryJournal()];
  const nodes = {
    write: writing(state, { item: written }),
    later: step(state, { run: (_, { exit }) => spoil([input, written]) && exit.done() }),
  };
  const sealed = line(state, nodes, { input: ["value"], output: ["value", "item"] });
  const run = await js.execute(sealed, { value: input }, { journal, runId: "r" });
  const stored = await readRun(journal, "r");
  const envelopes = [run.envelope, stored.envelope, await readState(journal, "r", { step: 1 })];
  spoil([run.output, stored.output, stored.steps, envelopes.map((envelope) => envelope.get("item"))]);
  spoil([await readChanges(journal, "r", { step: 0 }), await readChanges(journal, "r", { step: 1 })]);
  expect(run.envelope.get("item").value).toEqual(sample());
  expect((await readRun(journal, "r")).output).toEqual({ value: sample(), item: sample() });
});

test("an input is taken as it was at the call, though a schema or a default has to be awaited", async () => {
  const own = { note: js.key(z.string()), checked: js.key(z.any().refine(async () => true)), value: state.value };
  const keys = ["checked", "value"];
  const input = { checked: sample(), value: sample() };
  const running = js.execute(line(own, { idle: step(own) }, { input: ["note?", ...keys], output: keys }), input);
  spoil(input);
  expect((await running).output).toEqual({ checked: sample(), value: sample() });
});

test("a value that is read is an ordinary one", async () => {
  const schema = z.object({ on: z.date(), file: z.object({ data: z.instanceof(Uint8Array) }) });
  const run = ({ value }: Loose, { exit }: Loose) => {
    assert.deepEqual(structuredClone(value), sample());
    assert.deepEqual(value, sample());
    assert.ok(Object.isFrozen(value.file) && Object.is(value.file.data, value.file.data));
    assert.throws(() => value.days.clear());
    schema.parse(value);
    return exit.done();
  };
  const ran = await js.execute(line(state, { look: step(state, { reads, run }) }, io), { value: sample() });
  expect(ran.output.value).toStrictEqual(sample());
});

test("an edit may change a Date in place, or find a Map's entry by a Date that was read", async () => {
  const change = (day: Date) => edit<Loose>((draft) => draft.on.setTime(1) && draft.byDay.delete(day));
  const run = ({ value }: Loose, { exit }: Loose) => exit.done({ value: change([...value.byDay.keys()][0]) });
  const journal = sqliteJournal(":memory:");
  const sealed = line(state, { change: step(state, { reads, writes: reads, run }) }, io);
  await js.execute(sealed, { value: sample() }, { journal, runId: "r" });
  expect((await readRun(journal, "r")).output).toEqual({ value: { ...sample(), on: new Date(1), byDay: new Map() } });
});

test("whatever a reducer does to its Dates and bytes is stored, and changes no earlier value", async () => {
  type Item = Date | { at: Date; data: Uint8Array };
  const moves: Record<string, (all: Item[], more: Item[]) => Item[] | void> = {
    push: (all, more) => void all.push(...more),
    spread: (all, more) => [...all, ...more],
    look: (all, more) => [...all.filter((item) => item instanceof Date || item.at), ...more],
    spoilFirst: (all, more) => (spoil(all[0]) ? [...all, ...more] : all),
    spoilLast: (all) => void spoil(all.at(-1)),
    drop: (all) => all.slice(1),
  };
  const steps = fc.array(fc.tuple(fc.constantFrom(...Object.keys(moves), "spread", "spread"), fc.boolean()), {
    minLength: 1,
  });
  const property = fc.asyncProperty(steps, async (script) => {
    const update = (at: number): Item[] => [
      script[at]?.[1] ? new Date(at) : { at: new Date(at), data: new Uint8Array(4096) },
    ];
    let calls = 0;
    const reduce = (all: Item[], more: Item[]) => moves[script[calls++]?.[0] as string]?.(all, more);
    const own = { all: js.key(z.any(), { default: [], reduce }) };
    const nodes = Object.fromEntries(script.map((_, at) => [`n${at}`, writing(own, { all: update(at) })]));
    const journal = memoryJournal();
    await js.execute(line(own, nodes), {}, { journal, runId: "r" });
    let expected: Item[] = [];
    for (const [at, [move]] of script.entries()) {
      expected = moves[move]?.(expected, update(at)) ?? expected;
      assert.deepEqual((await readState(journal, "r", { step: at + 1 })).get("all")?.value, expected);
    }
  });
  await fc.assert(property, { seed: 7, numRuns: 80 });
});

test("a step copies neither the plain messages of a conversation nor attachments that it does not open", async () => {
  const own = { chat: js.messagesKey({}) };
  const attachments = [{ mediaType: "image/png", data: new Uint8Array(500_000) }];
  const seen: Loose[] = [];
  const look = step(own, {
    reads: ["chat"],
    contract: PURE,
    run: ({ chat }, { exit }) => seen.push(chat) && exit.done(),
  });
  const sealed = line(own, Object.fromEntries(Array.from({ length: 100 }, (_, at) => [`n${at}`, look])), {
    input: ["chat"],
  });
  const before = process.memoryUsage().arrayBuffers;
  await js.execute(sealed, {
    chat: [
      { role: "user", content: "Hi" },
      { role: "user", content: "See", attachments },
    ],
  });
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(5_000_000);
  expect(new Set(seen.map((chat) => chat[0])).size).toBe(1);
  expect(seen[0][1].attachments[0].data === seen[1][1].attachments[0].data).toBe(false);
});
