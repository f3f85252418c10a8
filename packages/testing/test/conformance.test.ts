import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { type Journal, type JournalRecord, type Lease, memoryJournal } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { journalConformance } from "pactgraph/testing";
import { afterAll, describe, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "pactgraph-conformance-"));
afterAll(() => rmSync(folder, { recursive: true }));

type Options = { leaseMs: number };
let files = 0;
const onDisk = (options: Options) => sqliteJournal(join(folder, `${files++}.db`), options);

function withLeases(journal: Journal, change: (lease: Lease, runId: string) => Partial<Lease>): Journal {
  const changed = (lease: Lease, runId: string): Lease => ({
    ttlMs: lease.ttlMs,
    append: (records, options) => lease.append(records, options),
    renew: () => lease.renew(),
    release: () => lease.release(),
    ...change(lease, runId),
  });
  return {
    ...journal,
    create: async (run, records) => changed(await journal.create(run, records), run.runId),
    acquire: async (runId, options) => changed(await journal.acquire(runId, options), runId),
  };
}

/** Every method takes a turn of the event loop on the way in and on the way out, as one over a network does. */
function remote<Target extends object>(target: Target): Target {
  return new Proxy(target, {
    get(_, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== "function") return member;
      return async (...args: unknown[]) => {
        await setImmediate();
        const result = await member.apply(target, args);
        return setImmediate(name === "create" || name === "acquire" ? remote(result) : result);
      };
    },
  });
}

describe.each([
  ["memoryJournal", memoryJournal],
  ["sqliteJournal", onDisk],
  ["a journal that answers with promises", (options: Options) => remote(onDisk(options))],
])("%s", (_, open) => {
  for (const { name, run } of journalConformance(open)) test(name, run);
});

const reading = (journal: Journal, change: (records: readonly JournalRecord[]) => JournalRecord[]) => ({
  read: async (runId: string, skip?: number) => change(await journal.read(runId, skip)),
});

const FAULTS: [fault: string, caughtBy: string, breaks: (journal: Journal) => Partial<Journal>][] = [
  [
    "stores plain JSON",
    "every storable value",
    (j) =>
      reading(j, (all) =>
        JSON.parse(JSON.stringify(all, (_, value) => (typeof value === "bigint" ? String(value) : value))),
      ),
  ],
  ["sorts records by time", "in the order given", (j) => reading(j, (all) => all.toSorted((a, b) => a.at - b.at))],
  ["ignores skip", "told to skip", (j) => ({ read: (runId) => j.read(runId) })],
  [
    "mends lone surrogates",
    "any string",
    (j) => ({
      create: (run, records) => j.create({ ...run, graph: run.graph.toWellFormed() }, records),
    }),
  ],
  [
    "has no transaction",
    "all of a batch or none",
    (j) =>
      withLeases(j, (lease) => ({
        async append(records, options) {
          for (const record of records) await lease.append([record], options);
        },
      })),
  ],
  [
    "commits row by row",
    "part of a batch",
    (j) =>
      withLeases(j, (lease) => ({
        async append(records, options) {
          for (const record of records) await setImmediate(lease.append([record], options));
        },
      })),
  ],
  ["always takes over", "has an owner", (j) => ({ acquire: (runId) => j.acquire(runId, { takeOver: true }) })],
  [
    "checks the owner and then takes over",
    "racing acquires",
    (j) => ({
      async acquire(runId, options) {
        return j.acquire(runId, (await j.summary(runId)).status === "running" ? options : { takeOver: true });
      },
    }),
  ],
  [
    "does not fence",
    "fences an owner",
    (j) =>
      withLeases(j, (_, runId) => ({
        append: async (records, options) => (await j.acquire(runId, { takeOver: true })).append(records, options),
      })),
  ],
  [
    "lets a former owner release",
    "release of a lost lease",
    (j) =>
      withLeases(j, (_, runId) => ({
        release: async () => (await j.acquire(runId, { takeOver: true })).release(),
      })),
  ],
  ["does not renew", "late owner", (j) => withLeases(j, () => ({ renew() {} }))],
  ["never lets a lease run out", "has run out", () => withLeases(memoryJournal(), () => ({ ttlMs: 200 }))],
  [
    "includes the time of updatedBefore",
    "filter by time",
    (j) => ({
      list: (query) => j.list({ ...query, updatedBefore: query.updatedBefore && query.updatedBefore + 1 }),
    }),
  ],
  [
    "drops the filter after one page",
    "filter by status",
    (j) => ({
      list: (query) => j.list(query.cursor ? { ...query, status: undefined } : query),
    }),
  ],
  ["does not delete", "deletes one run", () => ({ delete() {} })],
  [
    "loses intents",
    "effect in doubt",
    (j) =>
      withLeases(j, (lease) => ({
        append: (records, options) =>
          lease.append(
            records.filter(({ type }) => type !== "intended"),
            options,
          ),
      })),
  ],
];

test.each(FAULTS)("the suite catches a journal that %s", async (_, caughtBy, breaks) => {
  const cases = journalConformance((options) => {
    const journal = sqliteJournal(":memory:", options);
    return { ...journal, ...breaks(journal) };
  }).filter(({ name }) => name.includes(caughtBy));
  expect(cases).toHaveLength(1);
  await expect(cases[0]?.run()).rejects.toMatchObject({ code: "ERR_ASSERTION" });
});
