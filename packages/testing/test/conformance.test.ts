import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import Database from "better-sqlite3";
import { type Journal, type JournalRecord, type Lease, memoryJournal, type RunQueue } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import type { StoredSnapshot } from "pactgraph/store";
import { journalConformance } from "pactgraph/testing";
import { afterAll, describe, expect, test } from "vitest";

const folder = mkdtempSync(join(tmpdir(), "pactgraph-conformance-"));
afterAll(() => rmSync(folder, { recursive: true }));

type Options = { leaseMs: number };
let files = 0;
const onDisk = (options: Options) => sqliteJournal(join(folder, `${files++}.db`), options);

function withLeases(journal: Journal, change: (lease: Lease, runId: string) => Partial<Lease>): Journal {
  const changed = (lease: Lease, runId: string): Lease => {
    const changes = change(lease, runId);
    return new Proxy(lease, {
      get(_, name: keyof Lease) {
        const member = changes[name] ?? lease[name];
        return typeof member === "function" ? member.bind(lease) : member;
      },
    });
  };
  return {
    ...journal,
    create: async (run, ...rest) => changed(await journal.create(run, ...rest), run.runId),
    acquire: async (runId, options) => changed(await journal.acquire(runId, options), runId),
  };
}

/** Every method takes a turn of the event loop on the way in and on the way out, as one over a network does. */
function remote<Target extends object>(target: Target): Target {
  return new Proxy(target, {
    get(_, name) {
      const member = Reflect.get(target, name);
      if (typeof member !== "function" || name === "now") return member;
      return async (...args: unknown[]) => {
        await setImmediate();
        const result = await member.apply(target, args);
        return setImmediate(name === "create" || name === "acquire" ? remote(result) : result);
      };
    },
  });
}

function behind(journal: Journal): Journal {
  const marked = (lease: Lease) =>
    new Proxy(lease, { get: (_, name) => name === "writesBehind" || Reflect.get(lease, name) });
  return {
    ...journal,
    create: async (...args) => marked(await journal.create(...args)),
    acquire: async (...args) => marked(await journal.acquire(...args)),
  };
}

function withQueue(journal: Journal, change: (queue: RunQueue) => Partial<RunQueue>): Partial<Journal> {
  const { queue } = journal;
  return { queue: { ...queue, ...change(queue) } };
}

function damageLabels(runId: string, text: string) {
  const file = new Database(join(folder, `${files - 1}.db`));
  file.prepare("UPDATE runs SET labels = ? WHERE id = ?").run(text, runId);
  file.close();
}

describe.each([
  ["memoryJournal", memoryJournal, {}],
  ["sqliteJournal", onDisk, { damageLabels }],
  ["a journal that answers with promises", (options: Options) => remote(onDisk(options)), {}],
  ["a journal that writes behind", (options: Options) => behind(remote(onDisk(options))), {}],
])("%s", (_, open, options) => {
  for (const { name, run } of journalConformance(open, options)) test(name, run);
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
  [
    "never lets a lease run out",
    "once its lease has run out",
    () => withLeases(memoryJournal(), () => ({ ttlMs: 200 })),
  ],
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
  ["stops short of a limit", "its limit asks", (j) => ({ read: (runId, skip) => j.read(runId, skip, 4) })],
  [
    "filters by one label of several",
    "filters by labels",
    (j) => ({
      list: (query) => j.list({ ...query, labels: Object.fromEntries(Object.entries(query.labels ?? {}).slice(0, 1)) }),
    }),
  ],
  [
    "lets a lease delete whichever run has its id",
    "every lost lease",
    (j) => withLeases(j, (_, runId) => ({ delete: async () => (await j.acquire(runId, { takeOver: true })).delete() })),
  ],
  [
    "takes a snapshot from anyone",
    "snapshot from a lost lease",
    (j) => {
      const saved: StoredSnapshot[] = [];
      return {
        ...withLeases(j, () => ({ saveSnapshot: (snapshot) => void saved.push(snapshot) })),
        readSnapshot: () => saved.at(-1),
      };
    },
  ],
  [
    "posts to a namesake",
    "from a namesake",
    (j) => {
      const { post, read } = j.mailbox;
      return { mailbox: { read, post: async (runId, mail) => post(runId, mail, await j.summary(runId)) } };
    },
  ],
  [
    "answers reads from a cache",
    "whatever comes between",
    (j) => {
      let first: readonly JournalRecord[] | undefined;
      return {
        async read(runId, skip) {
          first ??= await j.read(runId);
          return first.slice(skip);
        },
      };
    },
  ],
  [
    "skips an append of no records",
    "append of no records",
    (j) =>
      withLeases(j, (lease) => ({
        append: (all, options) => (all.length > 0 ? lease.append(all, options) : undefined),
      })),
  ],
  [
    "drops a last append",
    "stores a last append",
    (j) => withLeases(j, (lease) => ({ append: (all, options) => lease.append(options.last ? [] : all, options) })),
  ],
  [
    "offers runs before their time",
    "in which they became due",
    (j) => withQueue(j, (queue) => ({ claim: (query) => queue.claim({ ...query, now: 2 * query.now }) })),
  ],
  [
    "never drops a listener",
    "listener that has left",
    (j) => withQueue(j, (queue) => ({ listen: (...args) => queue.listen(...args) && (() => {}) })),
  ],
  ["ignores a limit", "its limit asks", (j) => ({ read: (runId, skip) => j.read(runId, skip) })],
  ["ignores the graph", "filters by graph", (j) => ({ list: (query) => j.list({ ...query, graph: undefined }) })],
  ["counts in seconds", "tells the time", () => ({ now: () => Date.now() / 1000 })],
  ["has a clock that stands", "tells the time", () => ({ now: Date.prototype.getTime.bind(new Date()) })],
  [
    "forgets its runs as it opens",
    "opened twice",
    (j) => {
      let opened = 0;
      return { open: () => void opened++, read: (runId) => (opened > 2 ? [] : j.read(runId)) };
    },
  ],
  [
    "stores an append each time that it is sent",
    "however often",
    (j) => withLeases(j, (lease) => ({ append: (all, options) => lease.append([...all], options) })),
  ],
  [
    "takes equal records for an append that is sent again",
    "in two arrays",
    (j) =>
      withLeases(j, (lease) => {
        let latest: readonly JournalRecord[] = [];
        return {
          append(all, options) {
            if (all[0] !== latest[0]) latest = all;
            return lease.append(latest, options);
          },
        };
      }),
  ],
  ["loses events", "batch of events", () => ({ events: { read: () => [] } })],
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

test("a journal that lacks a member passes no case", async () => {
  for (const { run } of journalConformance(() => ({ ...memoryJournal(), notes: undefined as never }))) {
    await expect(run()).rejects.toThrow('lacks "notes"');
  }
});
