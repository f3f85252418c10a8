import { graph, memoryJournal, seal } from "pactgraph";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { expect, test } from "vitest";
import { plain, state, step } from "./graphs.ts";

const [journal, sealed] = [memoryJournal(), plain()];
const runs = journalRuns(journal);

test.each<[string, object]>([
  ["graphs", { graphs: [] }],
  ["concurrency", { concurrency: 0 }],
  ["maxBytes", { maxBytes: 0 }],
  ["pollMs", { pollMs: 0.5 }],
  ["storeRequests", { storeRequests: "yes" }],
  ["concurency", { concurency: 4 }],
  ["journal", { journal: undefined }],
  ["migrat", { graphs: [{ graph: sealed, migrat: {} }] }],
])("a worker refuses a bad %s", async (name, options) => {
  const refusal = { code: "options_invalid", message: expect.stringContaining(name) };
  await expect(journalWorker({ journal, graphs: [sealed], ...options })).rejects.toMatchObject(refusal);
});

test.each<[string, object]>([
  ["runId", { runId: "" }],
  ["label", { labels: { n: 1 } }],
  ["registry", { registry: {} }],
  ["signal", { signal: new AbortController().signal }],
  ["whenBusy", { whenBusy: "queue" }],
  ["isRepeat", { isRepeat: () => false }],
  ["whenBusy", { thread: "t", whenBusy: "wait" }],
  ["dealy", { dealy: "1h" }],
])("start refuses a bad %s, and stores nothing", async (name, options) => {
  const refusal = { code: "options_invalid", message: expect.stringContaining(name) };
  await expect(runs.start(sealed, { n: 1 }, options)).rejects.toMatchObject(refusal);
  expect((await journal.list({ limit: 1 })).items).toEqual([]);
});

test("a version is a whole number from 1, and is not in the fingerprint", () => {
  const nodes = { only: step(() => {}, "only") };
  const versioned = (version: number) =>
    seal(graph(state, { name: "g", version, nodes, start: "only", edges: { only: "done" } }));
  expect(versioned(2).fingerprint).toBe(versioned(1).fingerprint);
  for (const bad of [0, 1.5, "2" as never]) expect(() => versioned(bad)).toThrow(/version/);
});
