import assert from "node:assert/strict";
import type { Journal, NewRun, RunQuery, RunStatus } from "pactgraph/store";
import { type Cases, EPOCH, listed, newRun, ODD_NAMES, POLITELY, RUNNING, record, records, start } from "./samples.ts";

const ENDINGS = ["suspended", "completed", "failed", "cancelled"] as const;
const STATUSES: readonly RunStatus[] = ["running", "interrupted", ...ENDINGS];

interface Sample {
  readonly runId: string;
  readonly status: RunStatus;
  readonly updatedAt: number;
}

/** Three runs of each status, newest first. All begin at one time, and neither ids nor last times follow their order. */
async function populate(journal: Journal): Promise<Sample[]> {
  const samples: Sample[] = [];
  for (const [index, status] of [...STATUSES, ...STATUSES, ...STATUSES].entries()) {
    const shuffled = (index * 7) % 18;
    const runId = `run ${shuffled}`;
    const lease = await start(journal, runId);
    await lease.append([record(shuffled)], { sync: false, status: status === "interrupted" ? "running" : status });
    if (status !== "running") await lease.release();
    samples.unshift({ runId, status, updatedAt: EPOCH + shuffled });
  }
  return samples;
}

async function pagesAs(journal: Journal, samples: Sample[], status?: readonly RunStatus[], updatedBefore?: number) {
  const expected = samples
    .filter((sample) => (status ?? STATUSES).includes(sample.status) && sample.updatedAt < (updatedBefore ?? Infinity))
    .map(({ runId }) => runId);
  for (const limit of [1, 2, 3, 18, 100]) {
    const query = { status, updatedBefore, limit };
    assert.deepEqual({ query, ids: await listed(journal, query) }, { query, ids: expected });
  }
}

async function filtersAs(journal: Journal, runs: NewRun[], filters: Pick<RunQuery, "graph" | "labels">[]) {
  for (const run of runs) await journal.create(run, [record(0)]);
  const newestFirst = runs.toReversed();
  for (const filter of filters) {
    const matches = ({ graph, labels }: NewRun) =>
      graph === (filter.graph ?? graph) &&
      Object.entries(filter.labels ?? {}).every(([name, value]) => labels[name] === value);
    const ids = newestFirst.filter(matches).map(({ runId }) => runId);
    for (const query of [{ limit: 100 }, { limit: 2, status: ["running"] }] as const) {
      assert.deepEqual([filter, await listed(journal, { ...filter, ...query })], [filter, ids]);
    }
  }
}

export const listing: Cases = {
  async "summarizes a run, alone and in a listing alike"(journal) {
    const run = { ...newRun("run"), labels: { team: "billing" } };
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
      const ending = await journal.acquire("run", POLITELY);
      assert.equal(await statusNow(), "running");
      await ending.append([record(1)], { sync: false, status });
      await ending.release();
      assert.equal(await statusNow(), status);
      const resuming = await journal.acquire("run", POLITELY);
      assert.equal(await statusNow(), status);
      await resuming.append([record(2)], RUNNING);
      await resuming.release();
    }
  },

  async "lists nothing when it is empty"(journal) {
    assert.deepEqual(await listed(journal), []);
  },

  async "pages through all runs, newest first"(journal) {
    await pagesAs(journal, await populate(journal));
  },

  async "pages under a filter by status"(journal) {
    const samples = await populate(journal);
    const mixed: RunStatus[][] = [[], ["failed", "interrupted"], ["running", "running"], [...STATUSES]];
    for (const status of [...STATUSES.map((one) => [one]), ...mixed]) await pagesAs(journal, samples, status);
  },

  async "pages under a filter by time, which leaves out the time itself"(journal) {
    const samples = await populate(journal);
    for (const time of [0, EPOCH, EPOCH + 1, EPOCH + 9, EPOCH + 18]) await pagesAs(journal, samples, undefined, time);
    await pagesAs(journal, samples, ["completed", "interrupted"], EPOCH + 13);
  },

  async "filters by graph exactly"(journal) {
    const runs = [...ODD_NAMES, "a", "a"].map((graph, index) => ({ ...newRun(`run ${index}`), graph }));
    await filtersAs(
      journal,
      runs,
      ["other", ...ODD_NAMES].map((graph) => ({ graph })),
    );
  },

  async "filters by labels exactly"(journal) {
    const sets: NewRun["labels"][] = [
      { who: "ann" },
      ...ODD_NAMES.map((name) => Object.fromEntries([[name, name]])),
      ...[{}, { who: "anne" }, { team: "a", who: "ann" }, { who: "ann", team: "b" }, { team: "ann" }],
      // These hold the text of a label that they do not have.
      ...[{ 'x"who': "ann" }, { note: '"who":"ann"' }, { a: "x", ":": "y" }, { ",": ":" }],
    ];
    const runs = sets.map((labels, index) => ({ ...newRun(`run ${index}`), labels }));
    await filtersAs(
      journal,
      runs,
      sets.map((labels) => ({ labels })),
    );
  },

  async "keeps its place in a listing while runs come and go"(journal) {
    for (const runId of "abcdefg") await (await start(journal, runId)).release();
    const { next: cursor } = await journal.list({ limit: 2 });
    for (const runId of "gfe") await journal.delete(runId);
    await start(journal, "h");
    assert.deepEqual(await listed(journal, { limit: 2, cursor }), [..."dcba"]);
  },
};
