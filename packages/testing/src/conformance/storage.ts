import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import { acquire, endOf, holds, listed, refuses, rest, start, takeOver } from "./moves.ts";
import { type Cases, EPOCH, ODD_NAMES, RUNNING, record, records, storableValues } from "./samples.ts";

export const storage: Cases = {
  async "keeps records in the order given, whatever their times"(journal) {
    const lease = await start(journal, "run", records(50, 53));
    await lease.append(records(0, 20), RUNNING);
    await lease.append([record(7), record(7)], { ...RUNNING, sync: true });
    await holds(journal, [...records(50, 53), ...records(0, 20), record(7), record(7)]);
  },

  async "leaves out the records that it is told to skip, and reads as many as its limit asks for"(journal) {
    await (await start(journal)).append(records(1, 12), RUNNING);
    for (const skip of [0, 1, 2, 3, 11, 12, 99]) {
      for (const limit of [undefined, 0, 1, 5, 12, 2 ** 40, Infinity]) {
        assert.deepEqual(await journal.read("run", skip, limit), records(skip, 12).slice(0, limit));
      }
    }
  },

  async "takes what a run waits for with the records that suspend it, in place of what it waited for"(journal) {
    await (await start(journal)).release();
    const dueTimes = [EPOCH, EPOCH + 0.5, undefined, 0, 8.64e15].map((dueAt) => ({ dueAt, needsNobody: undefined }));
    const needs = [true, false, true, undefined].map((needsNobody) => ({ needsNobody }));
    for (const [index, wait] of [...dueTimes, ...needs].entries()) {
      const lease = await acquire(journal);
      await lease.append([record(index + 1)], { sync: true, status: "suspended", ...wait });
      await lease.release();
      assert.equal((await journal.summary("run")).status, "suspended");
      const query = { status: ["suspended"], mayNeedSomebody: !wait.needsNobody, limit: 1 } as const;
      assert.deepEqual(await listed(journal, query), ["run"]);
    }
    await holds(journal, records(0, 10));
  },

  async "stores a batch of 25,000 records"(journal) {
    const batch = Array.from({ length: 25_000 }, (_, at) => ({ type: "resumed", at }) as const);
    await (await start(journal)).append(batch, RUNNING);
    assert.deepEqual(await journal.read("run", 24_999), batch.slice(-2));
  },

  async "stores all of a batch or none when one record cannot be encoded"(journal) {
    const lease = await start(journal);
    const batch = [record(1), record(2, Symbol("not storable")), record(3)];
    const [append, create] = await Promise.all([
      endOf(() => lease.append(batch, { sync: true, status: "completed" })),
      endOf(() => start(journal, "other", batch)),
    ]);
    assert.equal((await journal.summary("run")).status, append === "done" ? "completed" : "running");
    await holds(journal, append === "done" ? [record(0), ...batch] : [record(0)]);
    if (create === "done") await holds(journal, batch, "other");
    else await refuses("run_not_found", () => journal.read("other"));
  },

  async "never shows a reader part of a batch"(journal) {
    const lease = await start(journal, "run", records(0, 10));
    let writing = true;
    async function write(): Promise<void> {
      for (let first = 10; first < 100; first += 10) await lease.append(records(first, first + 10), RUNNING);
    }
    async function watch(): Promise<void> {
      for (; writing; await setImmediate()) {
        const seen = [await journal.read("run"), await journal.summary("run")];
        for (const { length } of seen) assert.equal(length % 10, 0, "Batches of ten must come whole.");
      }
    }
    await Promise.all([watch(), write().finally(() => (writing = false))]);
  },

  async "shares no list with its caller"(journal) {
    const first = records(0, 2);
    const lease = await start(journal, "run", first);
    first.pop();
    const earlier = await journal.read("run");
    await lease.append([record(2)], RUNNING);
    assert.deepEqual(earlier, records(0, 2));
    await holds(journal, records(0, 3));
  },

  async "gives back every storable value exactly"(journal) {
    const sample = () => storableValues().map((value, index) => record(index, value));
    await (await start(journal, "run", sample())).append(sample(), RUNNING);
    await holds(journal, [...sample(), ...sample()]);
  },

  async "keeps the order of fields, map entries and set items"(journal) {
    const names = ["zz", "b", "aaa"];
    const entries = names.map((name) => [name, 0] as const);
    const stored = [record(0, [Object.fromEntries(entries), new Map(entries), new Set(names)])];
    await start(journal, "run", stored);
    const order = (value: unknown) => inspect(value, { depth: null }).match(/zz|aaa|\bb\b/g);
    assert.deepEqual(order(await journal.read("run")), order(stored));
  },

  async "takes any string as a run id, graph name or label, and keeps them apart"(journal) {
    const named = (name: string) => ({ runId: name, graph: name, labels: Object.fromEntries([[name, name]]) });
    for (const [at, name] of ODD_NAMES.entries()) await (await start(journal, named(name), [record(at)])).release();
    assert.deepEqual(await listed(journal), ODD_NAMES.toReversed());
    for (const [index, name] of ODD_NAMES.entries()) {
      const { runId, graph, labels } = await journal.summary(name);
      assert.deepEqual({ runId, graph, labels }, named(name));
      await rest(await acquire(journal, name), "running", record(index + 1));
      await holds(journal, records(index, index + 2), name);
      await journal.delete(name);
    }
    assert.deepEqual(await listed(journal), []);
  },

  async "keeps apart runs that are written at once"(journal) {
    const firsts = [100, 200, 300, 400];
    await Promise.all(
      firsts.map(async (first) => {
        const lease = await start(journal, `run ${first}`, [record(first)]);
        for (const next of records(first + 1, first + 10)) await lease.append([next], RUNNING);
      }),
    );
    for (const first of firsts) await holds(journal, records(first, first + 10), `run ${first}`);
  },

  async "refuses a used id, and leaves that run alone"(journal) {
    const lease = await start(journal);
    await refuses("run_exists", () => start(journal, "run", records(5, 8)));
    await rest(lease, "completed");
    await refuses("run_exists", () => start(journal, "run", records(5, 8)));
    await holds(journal, records(0, 2));
  },

  async "deletes one run with all its records, refuses its id like any unknown one, and frees that id"(journal) {
    await start(journal, "kept");
    await (await start(journal, "run", records(5, 9))).release();
    await journal.delete("run");
    for (const runId of ["run", "other", "__proto__", "kep%"]) {
      await refuses("run_not_found", () => journal.read(runId));
      await refuses("run_not_found", () => journal.read(runId, 3));
      await refuses("run_not_found", () => journal.summary(runId));
      await refuses("run_not_found", () => acquire(journal, runId));
      await refuses("run_not_found", () => takeOver(journal, runId));
      await refuses("run_not_found", () => journal.delete(runId));
    }
    assert.deepEqual(await listed(journal), ["kept"]);
    await start(journal);
    await holds(journal, [record(0)]);
    await holds(journal, [record(0)], "kept");
  },
};
