import { randomUUID } from "node:crypto";
import type { Claim, ClaimEnd, ClaimQuery, RunQueue, ServedGraph } from "pactgraph/store";
import { escapeText, fromRows, journalErrors, pageBounds } from "pactgraph/store";
import { insertEvents } from "./events.ts";
import { sqliteHints } from "./hints.ts";
import { leaseOf } from "./lease.ts";
import { insertRun } from "./runs.ts";
import { RUN_COLUMNS, type RunRow, type Store } from "./store.ts";
import { isReadyFor } from "./threads.ts";

/** Whether a graph in the list `:serves` meets a condition, as the row `held`. */
const anyServed = (condition: string): string =>
  `EXISTS (SELECT 1 FROM json_each(:serves) AS held WHERE held.value ->> 'graph' = runs.graph AND (${condition}))`;
const COVERS = "runs.fingerprint = held.value ->> 'fingerprint' OR graph_version < held.value ->> 'adoptsBelow'";
const OFFERED = `lease_until <= :time AND (coalesce(avoided_until, 0) <= :time OR instr(avoided_by, :worker) = 0)
  AND bytes <= :maxBytes AND attempts <= :maxAttempts AND id NOT IN (SELECT value FROM json_each(:except))
  AND ${anyServed(`runs.fingerprint IS NULL OR ${COVERS}`)}`;

/** The head of one index. `waited` makes the three comparable, although `:now` may come from an injected clock. */
const range = (index: string, condition: string, since: string, clock: string): string =>
  `SELECT * FROM (SELECT serial, ${clock} - ${since} AS waited FROM runs INDEXED BY ${index}
     WHERE ${condition} AND ${OFFERED} ORDER BY ${since}, serial LIMIT :limit + 0)`;
const LONGEST_DUE = `SELECT serial FROM (
  ${range("runs_by_status", "status = 'running'", "lease_until", ":time")} UNION ALL
  ${range("runs_with_new_mail", "mail_length > coalesce(mail_seen, 0) AND status <> 'completed'", "mail_at", ":time")} UNION ALL
  ${range("runs_by_due_time", "due_at <= :now", "due_at", ":now")}
) GROUP BY serial ORDER BY max(waited) DESC, serial LIMIT :limit + 0`;

/** `octet_length` does not read the text that it measures. */
const BYTES = `coalesce((SELECT octet_length(body) FROM snapshots WHERE run = serial), 0) + (
  SELECT total(octet_length(body)) FROM records
  WHERE run = serial AND seq >= coalesce((SELECT snapshots.length FROM snapshots WHERE run = serial), 0)
) + coalesce((SELECT threads.total FROM threads WHERE threads.id = runs.thread), (
  SELECT total(octet_length(body)) FROM turns WHERE turns.thread = runs.thread AND run >= coalesce(
    (SELECT run FROM turns WHERE turns.thread = runs.thread AND whole ORDER BY run DESC LIMIT 1), 0)
))`;
const TAKE = `UPDATE runs SET owner = :owner, lease_until = :until, attempts = attempts + 1, bytes = ${BYTES}
  WHERE serial = :serial RETURNING ${RUN_COLUMNS}`;
const TAKE_NEW = `UPDATE runs SET owner = :owner, lease_until = :until, attempts = 1, fingerprint = :fingerprint,
  graph_version = :version WHERE serial = :serial RETURNING ${RUN_COLUMNS}`;

const UNSERVED = `SELECT ${RUN_COLUMNS} FROM runs WHERE status IN ('running', 'suspended') AND serial <= :from
  AND (problem IS NOT NULL OR NOT ${anyServed(COVERS)}) ORDER BY serial DESC LIMIT :count + 0`;
const ENQUEUE = `UPDATE runs SET status = 'suspended', needs_nobody = 1, due_at = ?, fingerprint = ?, graph_version = ?
  WHERE serial = ?`;
const NO_DEATH = "attempts = max(attempts - 1, 0)";

export function sqliteQueue(store: Store, leaseMs: number): RunQueue {
  function claim(query: ClaimQuery): Claim[] {
    const values = { ...query, serves: spell(query.serves), except: JSON.stringify(query.except.map(escapeText)) };
    const find = (): { serial: number }[] => store.select(LONGEST_DUE, { ...values, time: Date.now() });
    // An idle worker never takes the write lock.
    if (find().length === 0) return [];
    return store.writing(() =>
      find().map(({ serial }) => {
        const time = Date.now();
        const row = store.sql<RunRow>(TAKE).get({ serial, owner: randomUUID(), until: time + leaseMs, time });
        return claimOf(store, row as RunRow, query.worker, leaseMs);
      }),
    );
  }

  return {
    ...sqliteHints(store),
    claim,

    add: (run, records, { dueAt, queue }) =>
      store.writing(() => {
        const { row, mustWait } = insertRun(store, run, records, queue);
        store.sql(ENQUEUE).run(mustWait ? null : dueAt, run.fingerprint, run.version, row.serial);
      }, true),

    addClaimed: (turn, records, { worker, stamp }) =>
      store.writing(() => {
        if (store.run(turn.runId) || !isReadyFor(store, turn.thread, stamp)) return undefined;
        const { serial, thread } = insertRun(store, turn, records, false).row;
        store.sql("UPDATE threads SET begun = ? WHERE id = ?").run(serial, thread);
        const lease = { owner: randomUUID(), until: Date.now() + leaseMs, time: Date.now() };
        const row = store.sql<RunRow>(TAKE_NEW).get({ ...lease, ...turn, serial });
        return claimOf(store, row as RunRow, worker, leaseMs);
      }, true),

    entry: (runId) => store.reading(() => fromRows.entry(store.existingRun(runId))),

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
        .select<{ serves: string }>(
          "SELECT serves FROM workers WHERE live_until > ? AND json_valid(serves)",
          Date.now(),
        )
        .flatMap(({ serves }): ServedGraph[] => JSON.parse(serves)),

    unserved(serves, page) {
      const values = { ...pageBounds(page), serves: spell(serves), time: Date.now() };
      return fromRows.entries(store.select<RunRow>(UNSERVED, values), page.limit);
    },
  };
}

function spell(serves: readonly ServedGraph[]): string {
  return JSON.stringify(serves.map((served) => ({ ...served, graph: escapeText(served.graph) })));
}

function claimOf(store: Store, row: RunRow, worker: string, leaseMs: number): Claim {
  const { serial, owner } = row;
  const entry = { ...fromRows.entry(row), owned: false };
  const isOwner = (): unknown => store.sql("SELECT 1 FROM runs WHERE serial = ? AND owner = ?").get(serial, owner);
  const set = (assignments: string, values: object): unknown =>
    store.sql(`UPDATE runs SET ${assignments} WHERE serial = :serial`).run({ serial, ...values });
  function leaveRun({ givenBack }: ClaimEnd): void {
    const rest = givenBack
      ? `avoided_by = iif(avoided_until > :time, avoided_by, '') || :worker, avoided_until = :time + :forMs, ${NO_DEATH}`
      : "avoided_by = NULL, avoided_until = NULL, mail_seen = :seen, mail_at = :time, attempts = 0";
    const problem = givenBack?.problem === undefined ? null : escapeText(givenBack.problem);
    const values = { problem, forMs: givenBack?.forMs, seen: row.mail_length };
    set(`owner = NULL, lease_until = 0, problem = :problem, ${rest}`, { ...values, worker, time: Date.now() });
  }

  return {
    entry,
    lease: leaseOf(store, row, leaseMs, () => leaveRun({})),
    attempts: row.attempts - 1,
    bytes: row.bytes,

    progressed: () =>
      store.writing(() => {
        if (isOwner()) set("attempts = 1", {});
      }),

    appendEvents: (batch) =>
      store.writing(() => {
        if (!isOwner()) throw journalErrors.fenced(entry.runId);
        insertEvents(store, serial, batch);
      }),

    end: ({ follows, dueAt, givenBack, events }) =>
      store.writing(() => {
        if (!isOwner()) return void set(NO_DEATH, {});
        if (events) insertEvents(store, serial, events);
        if (follows) set("fingerprint = :fingerprint, graph_version = :version", follows);
        if (dueAt !== undefined) set("due_at = :dueAt", { dueAt });
        leaveRun({ givenBack });
      }),
  };
}
