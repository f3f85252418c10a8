import {
  type Claim,
  type ClaimQuery,
  entryOfRow,
  escapeText,
  journalErrors,
  localHints,
  pageBounds,
  pageOfEntries,
  type RunQueue,
  type ServedGraph,
} from "pactgraph/store";
import { insertEvents } from "./events.ts";
import { SqliteLease } from "./lease.ts";
import { insertRun } from "./runs.ts";
import { RUN_COLUMNS, type RunRow, type Store } from "./store.ts";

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
   ORDER BY mail_at`,
  `INDEXED BY runs_by_due_time WHERE due_at <= :now AND ${OFFERED} ORDER BY due_at`,
]
  .map((part) => `SELECT * FROM (SELECT ${RUN_COLUMNS} FROM runs ${part} LIMIT :limit + 0)`)
  .join(" UNION ALL ");

export function sqliteQueue(store: Store, leaseMs: number): RunQueue {
  function claim({ worker, serves, now, limit }: ClaimQuery): Claim[] {
    const find = (): RunRow[] =>
      store.sql<RunRow>(CLAIMABLE).all({ worker, serves: spell(serves), now, limit, time: Date.now() });
    // An idle worker never takes the write lock.
    if (store.reading(find).length === 0) return [];
    return store.writing(() =>
      [...new Map(find().map((row) => [row.serial, row])).values()]
        .slice(0, limit)
        .map((row) => claimOf(store, store.takeLease(row, leaseMs), worker, leaseMs)),
    );
  }

  return {
    ...localHints(),
    claim,

    add: (run, records, { dueAt, queue }) =>
      store.writing(() => {
        const { row, mustWait } = insertRun(store, run, records, queue);
        store
          .sql(
            `UPDATE runs SET status = 'suspended', needs_nobody = 1, due_at = ?, fingerprint = ?, graph_version = ?
             WHERE serial = ?`,
          )
          .run(mustWait ? null : dueAt, run.fingerprint, run.version, row.serial);
      }, true),

    entry: (runId) => store.reading(() => entryOfRow(store.existingRun(runId))),

    forgetGraph(runId) {
      const update = "UPDATE runs SET fingerprint = NULL, graph_version = NULL WHERE id = ?";
      store.writing(() => store.sql(update).run(escapeText(runId)));
    },

    register: (worker, serves, forMs) =>
      store.writing(() => {
        store.sql("REPLACE INTO workers VALUES (?, ?, ?)").run(worker, JSON.stringify(serves), Date.now() + forMs);
        store.sql("DELETE FROM workers WHERE live_until <= ?").run(Date.now());
      }),

    served: () =>
      store
        .reading(() =>
          store
            .sql<string>("SELECT serves FROM workers WHERE live_until > ? AND json_valid(serves)")
            .pluck()
            .all(Date.now()),
        )
        .flatMap((serves): ServedGraph[] => JSON.parse(serves)),

    doubtful(serves, page) {
      const rows = store.reading(() =>
        store
          .sql<RunRow>(
            `SELECT ${RUN_COLUMNS} FROM runs WHERE status IN ('running', 'suspended') AND serial <= :from
               AND (problem IS NOT NULL OR NOT ${anyServed(COVERS)}) ORDER BY serial DESC LIMIT :count + 0`,
          )
          .all({ ...pageBounds(page), serves: spell(serves), time: Date.now() }),
      );
      return pageOfEntries(rows, page.limit);
    },
  };
}

function spell(serves: readonly ServedGraph[]): string {
  return JSON.stringify(serves.map((served) => ({ ...served, graph: escapeText(served.graph) })));
}

function claimOf(store: Store, row: RunRow, worker: string, leaseMs: number): Claim {
  const { serial, owner } = row;
  const entry = entryOfRow(row);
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
        const problem = givenBack?.problem === undefined ? null : escapeText(givenBack.problem);
        const values = { problem, forMs: givenBack?.forMs, seen: row.mail_length };
        set(`owner = NULL, lease_until = 0, problem = :problem, ${rest}`, { ...values, worker, time: Date.now() });
      }),
  };
}
