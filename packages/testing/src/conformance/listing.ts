import assert from "node:assert/strict";
import type { Journal, NewRun, RunQuery, RunStatus, RunSummary } from "pactgraph/store";
import { acquire, listed, rest, start } from "./moves.ts";
import { type Cases, EPOCH, ODD_NAMES, RUNNING, record, records } from "./samples.ts";

const ENDINGS = ["suspended", "completed", "failed", "cancelled"] as const;
const STATUSES: readonly RunStatus[] = ["running", "interrupted", ...ENDINGS];

type Sample = Omit<RunSummary, "createdAt" | "length">;
type Filter = Omit<RunQuery, "limit">;

function matches(run: Sample, { status = STATUSES, updatedBefore = Infinity, graph, labels = {} }: Filter): boolean {
  const hasLabels = Object.entries(labels).every(([name, value]) => run.labels[name] === value);
  return (
    status.includes(run.status) && run.updatedAt < updatedBefore && run.graph === (graph ?? run.graph) && hasLabels
  );
}

/** Stores the runs, which all begin at one time, and holds the pages under each filter to `matches`. */
async function listsAs(journal: Journal, runs: Partial<Sample>[], filters: Filter[], limits = [2, 100]) {
  const newestFirst: Sample[] = [];
  for (const [index, given] of runs.entries()) {
    const { runId = `run ${index}`, graph = "sample", labels = {}, status = "running", updatedAt = EPOCH } = given;
    const lease = await start(journal, { runId, graph, labels });
    const stored = status === "interrupted" ? "running" : status;
    await lease.append([record(updatedAt - EPOCH)], { sync: false, status: stored });
    if (status !== "running") await lease.release();
    newestFirst.unshift({ runId, graph, labels, status, updatedAt });
  }
  for (const query of filters.flatMap((filter) => limits.map((limit) => ({ ...filter, limit })))) {
    const ids = newestFirst.filter((run) => matches(run, query)).map(({ runId }) => runId);
    assert.deepEqual({ query, ids: await listed(journal, query) }, { query, ids });
  }
}

/** A store may select in another way once a status is asked for. */
const withAndWithoutStatus = (filter: Filter): Filter[] => [filter, { ...filter, status: ["running"] }];

export const listing: Cases = {
  async "summarizes a run, alone and in a listing alike"(journal) {
    const run = { runId: "run", graph: "sample", labels: { team: "billing" } };
    const lease = await journal.create(run, records(0, 3));
    const created = { ...run, status: "running", createdAt: EPOCH + 2, updatedAt: EPOCH + 2, length: 3 };
    assert.deepEqual(await journal.summary("run"), created);
    await lease.append(records(8, 10), RUNNING);
    await lease.renew();
    const grown = { ...created, updatedAt: EPOCH + 9, length: 5 };
    assert.deepEqual(await journal.summary("run"), grown);
    assert.deepEqual((await journal.list({ limit: 5 })).items, [grown]);
  },

  async "gives a run the status of its last append, and calls it interrupted if it runs with no owner"(journal) {
    const statusNow = async () => (await journal.summary("run")).status;
    await (await start(journal)).release();
    for (const status of ENDINGS) {
      assert.equal(await statusNow(), "interrupted");
      const ending = await acquire(journal);
      assert.equal(await statusNow(), "running");
      await rest(ending, status);
      assert.equal(await statusNow(), status);
      const resuming = await acquire(journal);
      assert.equal(await statusNow(), status);
      await rest(resuming, "running");
    }
  },

  async "pages newest first, also under a filter by status, or a filter by time, which leaves out that time"(journal) {
    assert.deepEqual(await listed(journal), []);
    // Neither the ids nor the last times follow the order of creation.
    const runs = [...STATUSES, ...STATUSES, ...STATUSES].map((status, index) => {
      const shuffled = (index * 7) % 18;
      return { runId: `run ${shuffled}`, status, updatedAt: EPOCH + shuffled };
    });
    const mixed: RunStatus[][] = [[], ["failed", "interrupted"], ["running", "running"], [...STATUSES]];
    const byStatus = [...STATUSES.map((one) => [one]), ...mixed].map((status) => ({ status }));
    const byTime = [0, EPOCH, EPOCH + 1, EPOCH + 9, EPOCH + 18].map((updatedBefore) => ({ updatedBefore }));
    const byBoth: Filter = { status: ["completed", "interrupted"], updatedBefore: EPOCH + 13 };
    await listsAs(journal, runs, [{}, ...byStatus, ...byTime, byBoth], [1, 2, 3, 18, 100]);
  },

  async "filters by graph exactly"(journal) {
    const runs = [...ODD_NAMES, "a", "a"].map((graph) => ({ graph }));
    await listsAs(journal, runs, [{ graph: "other" }, ...runs].flatMap(withAndWithoutStatus));
  },

  async "filters by labels exactly"(journal) {
    const sets: NewRun["labels"][] = [
      { who: "ann" },
      ...ODD_NAMES.map((name) => Object.fromEntries([[name, name]])),
      ...[{}, { who: "anne" }, { team: "a", who: "ann" }, { who: "ann", team: "b" }, { team: "ann" }],
      // These hold the text of a label that they do not have.
      ...[{ 'x"who': "ann" }, { note: '"who":"ann"' }, { a: "x", ":": "y" }, { ",": ":" }],
    ];
    const runs = sets.map((labels) => ({ labels }));
    await listsAs(journal, runs, runs.flatMap(withAndWithoutStatus));
  },

  async "keeps its place in a listing while runs come and go"(journal) {
    for (const runId of "abcdefg") await (await start(journal, runId)).release();
    const { next: cursor } = await journal.list({ limit: 2 });
    for (const runId of "gfe") await journal.delete(runId);
    await start(journal, "h");
    assert.deepEqual(await listed(journal, { limit: 2, cursor }), [..."dcba"]);
  },
};
