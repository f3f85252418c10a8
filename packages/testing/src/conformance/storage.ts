import assert from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { inspect } from "node:util";
import {
  BY_FORCE,
  type Cases,
  EPOCH,
  holds,
  listed,
  newRun,
  ODD_NAMES,
  POLITELY,
  RUNNING,
  record,
  records,
  refuses,
  start,
  storableValues,
} from "./samples.ts";

export const storage: Cases = {
  async "keeps records in the order given, whatever their times"(journal) {
    const lease = await journal.create(newRun("run"), records(50, 53));
    await lease.append(records(0, 20), RUNNING);
    await lease.append([record(7), record(7)], { ...RUNNING, sync: true });
    await holds(journal, [...records(50, 53), ...records(0, 20), record(7), record(7)]);
  },

  async "leaves out as many records as it is told to skip"(journal) {
    await (await start(journal)).append(records(1, 12), RUNNING);
    for (const skip of [0, 1, 2, 11, 12]) assert.deepEqual(await journal.read("run", skip), records(skip, 12));
    assert.deepEqual(await journal.read("run", 99), []);
  },

  async "reads as many records as its limit asks for"(journal) {
    await (await start(journal)).append(records(1, 12), RUNNING);
    for (const skip of [0, 3, 11, 12, 99]) {
      for (const limit of [0, 1, 5, 12, 2 ** 40, Infinity]) {
        assert.deepEqual(await journal.read("run", skip, limit), records(0, 12).slice(skip, skip + limit));
      }
    }
  },

  async "takes a due time with the records that suspend a run"(journal) {
    await (await start(journal)).release();
    for (const [index, dueAt] of [EPOCH, EPOCH + 0.5, undefined, 0, 8.64e15].entries()) {
      const lease = await journal.acquire("run", POLITELY);
      await lease.append([record(index + 1)], { sync: true, status: "suspended", dueAt });
      await lease.release();
      assert.equal((await journal.summary("run")).status, "suspended");
    }
    await holds(journal, records(0, 6));
  },

  async "lists a run that needs somebody, though it once needed nobody"(journal) {
    await (await start(journal)).release();
    for (const [index, needsNobody] of [true, false, true, undefined].entries()) {
      const lease = await journal.acquire("run", POLITELY);
      await lease.append([record(index + 1)], { sync: true, status: "suspended", needsNobody });
      await lease.release();
      assert.deepEqual(await listed(journal, { status: ["suspended"], mayNeedSomebody: !needsNobody, limit: 1 }), [
        "run",
      ]);
    }
  },

  async "stores a batch of 25,000 records"(journal) {
    const batch = Array.from({ length: 25_000 }, (_, at) => ({ type: "resumed", at }) as const);
    await (await start(journal)).append(batch, RUNNING);
    assert.deepEqual(await journal.read("run", 24_999), batch.slice(-2));
  },

  async "stores all of a batch or none when one record cannot be encoded"(journal) {
    const lease = await start(journal);
    const batch = [record(1), record(2, Symbol("not storable")), record(3)];
    const [append, create] = await Promise.allSettled([
      (async () => lease.append(batch, { sync: true, status: "completed" }))(),
      (async () => journal.create(newRun("other"), batch))(),
    ]);
    const { status } = await journal.summary("run");
    assert.equal(status, append.status === "fulfilled" ? "completed" : "running");
    await holds(journal, append.status === "fulfilled" ? records(0, 1).concat(batch) : records(0, 1));
    if (create.status === "fulfilled") await holds(journal, batch, "other");
    else await refuses("run_not_found", () => journal.read("other"));
  },

  async "never shows a reader part of a batch"(journal) {
    const lease = await journal.create(newRun("run"), records(0, 10));
    const seen: number[] = [];
    let writing = true;
    async function write(): Promise<void> {
      for (let first = 10; first < 100; first += 10) await lease.append(records(first, first + 10), RUNNING);
    }
    async function watch(): Promise<void> {
      for (; writing; await setImmediate()) {
        seen.push((await journal.read("run")).length, (await journal.summary("run")).length);
      }
    }
    await Promise.all([watch(), write().finally(() => (writing = false))]);
    assert.deepEqual(
      seen.filter((length) => length % 10 !== 0),
      [],
    );
  },

  async "shares no list with its caller"(journal) {
    const first = records(0, 2);
    const lease = await journal.create(newRun("run"), first);
    first.pop();
    const earlier = await journal.read("run");
    await lease.append([record(2)], RUNNING);
    assert.deepEqual(earlier, records(0, 2));
    await holds(journal, records(0, 3));
  },

  async "gives back every storable value exactly"(journal) {
    const sample = () => storableValues().map((value, index) => record(index, value));
    await (await journal.create(newRun("run"), sample())).append(sample(), RUNNING);
    await holds(journal, [...sample(), ...sample()]);
  },

  async "keeps the order of fields, map entries and set items"(journal) {
    const names = ["zz", "b", "aaa"];
    const entries = names.map((name) => [name, 0] as const);
    const stored = [record(0, [Object.fromEntries(entries), new Map(entries), new Set(names)])];
    await journal.create(newRun("run"), stored);
    const order = (value: unknown) => inspect(value, { depth: null }).match(/zz|aaa|\bb\b/g);
    assert.deepEqual(order(await journal.read("run")), order(stored));
  },

  async "takes any string as a run id, graph name or label, and keeps them apart"(journal) {
    const named = (name: string) => ({ runId: name, graph: name, labels: Object.fromEntries([[name, name]]) });
    for (const [index, name] of ODD_NAMES.entries()) {
      await (await journal.create(named(name), [record(index)])).release();
    }
    assert.deepEqual(await listed(journal), ODD_NAMES.toReversed());
    for (const [index, name] of ODD_NAMES.entries()) {
      const { runId, graph, labels } = await journal.summary(name);
      assert.deepEqual({ runId, graph, labels }, named(name));
      const lease = await journal.acquire(name, POLITELY);
      await lease.append([record(index + 1)], RUNNING);
      await lease.release();
      await holds(journal, records(index, index + 2), name);
      await journal.delete(name);
    }
    assert.deepEqual(await listed(journal), []);
  },

  async "keeps apart runs that are written at once"(journal) {
    const firsts = [100, 200, 300, 400];
    await Promise.all(
      firsts.map(async (first) => {
        const lease = await journal.create(newRun(`run ${first}`), [record(first)]);
        for (const next of records(first + 1, first + 10)) await lease.append([next], RUNNING);
      }),
    );
    for (const first of firsts) await holds(journal, records(first, first + 10), `run ${first}`);
  },

  async "refuses a used id, and leaves that run alone"(journal) {
    const lease = await start(journal);
    await refuses("run_exists", () => journal.create(newRun("run"), records(5, 8)));
    await lease.append([record(1)], { sync: false, status: "completed" });
    await lease.release();
    await refuses("run_exists", () => journal.create(newRun("run"), records(5, 8)));
    await holds(journal, records(0, 2));
  },

  async "refuses an unknown id in every call"(journal) {
    await start(journal);
    for (const runId of ["other", "__proto__", "ru%"]) {
      await refuses("run_not_found", () => journal.read(runId));
      await refuses("run_not_found", () => journal.read(runId, 3));
      await refuses("run_not_found", () => journal.summary(runId));
      await refuses("run_not_found", () => journal.acquire(runId, POLITELY));
      await refuses("run_not_found", () => journal.acquire(runId, BY_FORCE));
      await refuses("run_not_found", () => journal.delete(runId));
    }
  },

  async "deletes one run with all its records, and frees its id"(journal) {
    await start(journal, "kept");
    await (await journal.create(newRun("run"), records(5, 9))).release();
    await journal.delete("run");
    await refuses("run_not_found", () => journal.read("run"));
    await refuses("run_not_found", () => journal.delete("run"));
    assert.deepEqual(await listed(journal), ["kept"]);
    await start(journal);
    await holds(journal, [record(0)]);
    await holds(journal, [record(0)], "kept");
  },
};
