import {
  encodeRecord,
  execute,
  graph,
  key,
  map,
  memoryJournal,
  node,
  parallel,
  readChanges,
  readRun,
  seal,
} from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";

test.each([
  ["appends them", (all: string[], more: string[]) => [...all, ...more], ["first", "one!", "two!"], 1],
  ["changes them", (all: string[], more: string[]) => [...all, `${more}?`], ["first", "one!?", "two!?"], 2],
  ["leaves one out", (all: string[], more: string[]) => [...all, ...more].slice(0, 2), ["first", "one!"], 2],
])(
  "a join whose reducer %s reads back, and stores its branches' items again only if it must",
  async (_, reduce, out, copies) => {
    const state = {
      items: key(z.array(z.string())),
      item: key(z.string()),
      out: key(z.array(z.string()), { default: ["first"], reduce }),
    };
    const each = node(state, {
      reads: ["item"],
      writes: ["out"],
      run: ({ item }, { exit }) => exit.done({ out: [`${item}!`] }),
    });
    const nodes = { all: map(state, { over: "items", as: "item", each }) };
    const sealed = seal(graph(state, { name: "list", input: ["items"], nodes, start: "all", edges: { all: "done" } }));
    const journal = memoryJournal();
    const { runId } = await execute(sealed, { items: ["one", "two"] }, { journal });

    expect((await readRun(journal, runId)).envelope.get("out")?.value).toEqual(out);
    expect(await readChanges(journal, runId, { step: 3 })).toMatchObject([{ key: "out", after: { value: out } }]);
    expect((await journal.read(runId)).filter((record) => encodeRecord(record).includes("one!"))).toHaveLength(copies);
  },
);

test("a join reads back the items and bytes of a branch that also holds a map over nothing", async () => {
  const bytes = new Uint8Array(5000).fill(7);
  const state = {
    items: key(z.array(z.string()), { default: [] }),
    item: key(z.string()),
    out: key(z.array(z.string()), { default: [], reduce: (all, more) => void all.push(...more) }),
    files: key(z.array(z.instanceof(Uint8Array)), { default: [], reduce: (all, more) => [...more, ...all] }),
  };
  const write = node(state, {
    writes: ["out", "files"],
    run: (_, { exit }) => exit.done({ out: ["a"], files: [bytes, bytes] }),
  });
  const each = node(state, { reads: ["item"], run: (_, { exit }) => exit.done() });
  const none = map(state, { over: "items", as: "item", each });
  const nodes = { both: parallel({ inner: parallel({ none, write }), write }) };
  const sealed = seal(graph(state, { name: "list", nodes, start: "both", edges: { both: "done" } }));
  const journal = memoryJournal();
  const { runId } = await execute(sealed, {}, { journal });

  const { envelope } = await readRun(journal, runId);
  expect(envelope.get("out")?.value).toEqual(["a", "a"]);
  expect(envelope.get("files")?.value).toEqual([bytes, bytes, bytes, bytes]);
});
