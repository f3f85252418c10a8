import { journalErrors, type RunQueue } from "pactgraph";
import type { Claim, ClaimQuery, QueueEntry, ServedGraph } from "pactgraph/internal/journal";
import { localHints } from "pactgraph/internal/runs";
import { insertEvents } from "./events.ts";
import { SqliteLease } from "./lease.ts";
import { SINCE } from "./migrations.ts";
import { insertFirstRecords } from "./plans.ts";
import { isOwned, parsed } from "./runs.ts";
import { escapeText, type RunRow, type Store } from "./store.ts";
import { joinThread } from "./threads.ts";

/** Whether a graph in the list `:serves` meets a condition, as the row `held`. */
const anyServed = (condition: string): string =>
  `EXISTS (SELECT 1 FROM json_each(:serves) AS held WHERE held.value ->> 'graph' = runs.graph AND (${condition}))`;
const COVERS = "runs.fingerprint = held.value ->> 'fingerprint' OR graph_version < held.value ->> 'adoptsBelow'";
const OFFERED = `lease_until <= :time AND (coalesce(avoided_until, 0) <= :time OR instr(avoided_by, :worker) = 0)
  AND ${anyServed(`runs.fingerprint IS NULL OR ${COVERS}`)}`;
/** Each part is a range of one index. */
const CLAIMABLE = [
  `INDEXED BY runs_by_status WHERE status = 'running' AND ${OFFERED} ORDER BY serial`,
  `INDEXED BY runs_with_new_mail WHERE mail_length > coalesce(mail_seen, 0) AND status <> 'completed' AND ${OFFERED}
   ORDER BY updated_at`,
  `INDEXED BY runs_by_due_time WHERE due_at <= :now AND ${OFFERED} ORDER BY due_at`,
]
  .map((part) => `SELECT * FROM (SELECT * FROM runs ${part} LIMIT :limit + 0)`)
  .join(" UNION ALL ");

export function sqliteQueue(store: Store, leaseMs: number): RunQueue {
  function writing<Result>(work: () => Result, sync = false): Result {
    store.migrateTo(SINCE.queue);
    return store.writing(work, sync);
  }
  function reading<Result>(work: () => Result): Result {
    store.migrateTo(SINCE.queue);
    return store.reading(work);
  }

  function claim({ worker, serves, now, limit }: ClaimQuery): Claim[] {
    const find = (): RunRow[] =>
      store.sql<RunRow>(CLAIMABLE).all({ worker, serves: spell(serves), now, limit, time: Date.now() });
    // An idle worker never takes the write lock.
    if (reading(find).length === 0) return [];
    return writing(() =>
      [...new Map(find().map((row) => [row.serial, row])).values()]
        .slice(0, limit)
        .map((row) => claimOf(store, store.takeLease(row, leaseMs), worker, leaseMs)),
    );
  }

  return {
    ...localHints(),
    claim,

    add({ runId, graph, labels, thread, fingerprint, version }, records, { dueAt, queue }) {
      const at = records.at(-1)?.at ?? Date.now();
      const names = { id: escapeText(runId), graph: escapeText(graph), labels: JSON.stringify(labels) };
      writing(() => {
        const row = store
          .sql<RunRow>(
            `INSERT INTO runs
               (id, graph, labels, status, created_at, updated_at, length, lease_until, due_at, needs_nobody,
                fingerprint, graph_version)
             VALUES (:id, :graph, :labels, 'suspended', :at, :at, :length, 0, :dueAt, 1, :fingerprint, :version)
             ON CONFLICT (id) DO NOTHING RETURNING serial`,
          )
          .get({ ...names, at, length: records.length, dueAt, fingerprint, version });
        if (row === undefined) throw journalErrors.exists(runId);
        if (thread !== undefined && !joinThread(store, row, thread, queue)) {
          store.sql("UPDATE runs SET due_at = NULL WHERE serial = ?").run(row.serial);
        }
        insertFirstRecords(store, row.serial, thread, records);
      }, true);
    },

    entry: (runId) => store.reading(() => entryOf(store.existingRun(runId))),

    forgetGraph(runId) {
      const update = "UPDATE runs SET fingerprint = NULL, graph_version = NULL WHERE id = ?";
      store.writing(() => store.has(SINCE.queue) && store.sql(update).run(escapeText(runId)));
    },

    register: (worker, serves, forMs) =>
      writing(() => {
        store.sql("REPLACE INTO workers VALUES (?, ?, ?)").run(worker, JSON.stringify(serves), Date.now() + forMs);
        store.sql("DELETE FROM workers WHERE live_until <= ?").run(Date.now());
      }),

    served: () =>
      reading(() =>
        store.sql<{ serves: string }>("SELECT serves FROM workers WHERE live_until > ?").all(Date.now()),
      ).flatMap(({ serves }) => parsed<ServedGraph[]>(serves) ?? []),

    doubtful(serves, { cursor, limit }) {
      const rows = reading(() =>
        store
          .sql<RunRow>(
            `SELECT * FROM runs WHERE status IN ('running', 'suspended') AND serial <= :from
               AND (problem IS NOT NULL OR NOT ${anyServed(COVERS)}) ORDER BY serial DESC LIMIT :limit + 0`,
          )
          .all({ serves: spell(serves), from: Number(cursor ?? Number.MAX_SAFE_INTEGER), limit: limit + 1 }),
      );
      return { items: rows.slice(0, limit).map(entryOf), ...(rows[limit] && { next: String(rows[limit].serial) }) };
    },
  };
}

function spell(serves: readonly ServedGraph[]): string {
  return JSON.stringify(serves.map((served) => ({ ...served, graph: escapeText(served.graph) })));
}

function entryOf(row: RunRow): QueueEntry {
  return {
    runId: parsed(`"${row.id}"`) ?? row.id,
    graph: parsed(`"${row.graph}"`) ?? row.graph,
    ...(typeof row.thread === "string" && { thread: parsed(`"${row.thread}"`) ?? row.thread }),
    fingerprint: row.fingerprint ?? undefined,
    status: row.status as QueueEntry["status"],
    owned: isOwned(row),
    createdAt: row.created_at,
    length: row.length,
    dueAt: row.due_at ?? undefined,
    mailLength: row.mail_length ?? 0,
    hasMail: (row.mail_length ?? 0) > (row.mail_seen ?? 0),
    lastEvent: row.last_event ?? 0,
    problem: row.problem ?? undefined,
  };
}

function claimOf(store: Store, row: RunRow, worker: string, leaseMs: number): Claim {
  const { serial, owner } = row;
  const entry = entryOf(row);
  const isOwner = (): unknown => store.sql("SELECT 1 FROM runs WHERE serial = ? AND owner = ?").get(serial, owner);
  const set = (assignments: string, values: object): unknown =>
    store.sql(`UPDATE runs SET ${assignments} WHERE serial = :serial`).run({ serial, ...values });
  return {
    entry,
    lease: new SqliteLease(store, row, leaseMs),

    appendEvents: (batch) =>
      store.writing(() => {
        if (!isOwner()) throw journalErrors.fenced(entry.runId);
        insertEvents(store, serial, batch);
      }),

    end: ({ follows, dueAt, givenBack, events }) =>
      store.writing(() => {
        if (!isOwner()) return;
        if (events) insertEvents(store, serial, events);
        if (follows) set("fingerprint = :fingerprint, graph_version = :version", follows);
        if (dueAt !== undefined) set("due_at = :dueAt", { dueAt });
        const rest = givenBack
          ? "avoided_by = iif(avoided_until > :time, avoided_by, '') || :worker, avoided_until = :time + :forMs"
          : "avoided_by = NULL, avoided_until = NULL, mail_seen = :seen";
        const values = { problem: givenBack?.problem ?? null, forMs: givenBack?.forMs, seen: row.mail_length };
        set(`owner = NULL, lease_until = 0, problem = :problem, ${rest}`, { ...values, worker, time: Date.now() });
      }),
  };
}
