import type { LeftByTurn, Threads, TurnChanges, TurnLease } from "pactgraph/store";
import { escapeText, journalErrors, packBody, unescapeText, unpackBody } from "pactgraph/store";
import { RUN_COLUMNS, type RunRow, type Store } from "./store.ts";

/** Of a row of `turns`. No serial is used twice, and the checksum changes when a turn leaves something else. */
const STAMP = "(run || ':' || crc32)";

/** The stamp of a thread's values, or of those before a serial. It is empty if no turn has left any. */
function stampOfThread(store: Store, escapedThread: string, before = Number.MAX_SAFE_INTEGER): string {
  const last = `SELECT ${STAMP} AS stamp FROM turns WHERE thread = ? AND run < ? ORDER BY run DESC LIMIT 1`;
  return store.sql<{ stamp: string }>(last).get(escapedThread, before)?.stamp ?? "";
}

export function sqliteThreads(store: Store): Threads {
  return {
    read: (thread, before, known = []) => store.reading(() => read(store, escapeText(thread), before, known)),
    version: (thread) => store.reading(() => version(store, escapeText(thread))),
    delete(thread) {
      store.writing(() => remove(store, thread), true);
      return store.erase();
    },
  };
}

/** For a turn that has just been added: makes its thread if need be, and says whether it is first in line. */
export function joinThread(store: Store, row: RunRow, thread: string, mayQueue: boolean): boolean {
  const isFirst = firstInLine(store, escapeText(thread)) === row.serial;
  if (!isFirst && !mayQueue) throw journalErrors.threadBusy(thread);
  store.sql("INSERT INTO threads (id) VALUES (?) ON CONFLICT DO NOTHING").run(row.thread);
  return isFirst;
}

/** `fence` throws if the lease was lost. */
export function turnLease(store: Store, row: RunRow, fence: () => void): TurnLease | undefined {
  const { serial, thread, id } = row;
  if (thread === null) return undefined;
  return {
    stampOf: ({ body }) => `${serial}:${packBody(body).crc32}`,
    begin() {
      const status = row.status === "failed" || row.status === "cancelled" ? "running" : row.status;
      const stamp = store.writing(() => {
        fence();
        const begin = store.sql("UPDATE threads SET begun = :serial WHERE id = :thread AND begun <= :serial");
        if (begin.run({ serial, thread }).changes === 0) throw journalErrors.turnPassed(unescapeText(id));
        if ((firstInLine(store, thread) ?? serial) < serial) throw journalErrors.threadBusy(unescapeText(thread));
        if (status !== row.status) store.sql("UPDATE runs SET status = ? WHERE serial = ?").run(status, serial);
        return stampOfThread(store, thread, serial);
      });
      row.status = status;
      return stamp;
    },
  };
}

/** It needs the write lock, and does not check the lease. */
export function leave(store: Store, { thread, serial }: RunRow, { body, whole, total }: TurnChanges): void {
  const left = "SELECT id, begun, :whole, :crc32, :body FROM threads WHERE id = :thread AND begun = :serial";
  store.sql(`REPLACE INTO turns ${left}`).run({ ...packBody(body), whole: Number(whole), thread, serial });
  store.sql("UPDATE threads SET total = ? WHERE id = ? AND begun = ?").run(total ?? null, thread, serial);
}

/** Whether a new turn could begin at once, with the values that have this stamp. */
export function isReadyFor(store: Store, thread: string, stamp: string): boolean {
  const escaped = escapeText(thread);
  return firstInLine(store, escaped) === undefined && stampOfThread(store, escaped) === stamp;
}

function firstInLine(store: Store, thread: string): number | undefined {
  const first =
    "SELECT serial FROM runs WHERE thread = ? AND status IN ('running', 'suspended') ORDER BY serial LIMIT 1";
  return store.sql<{ serial: number }>(first).get(thread)?.serial;
}

function read(store: Store, thread: string, before: string | undefined, known: readonly string[]): LeftByTurn[] {
  const run = before === undefined ? undefined : store.run(before);
  if (before !== undefined && run?.thread !== thread) throw journalErrors.notFound(before);
  const isKnown = `instr(:known, ' ' || ${STAMP} || ' ')`;
  const rows = store
    .sql<{ stamp: string; crc32: number; body: string | null }>(
      `SELECT ${STAMP} AS stamp, crc32, CASE WHEN NOT ${isKnown} THEN body END AS body FROM turns
       WHERE thread = :thread AND run < :before AND run >= coalesce(
         (SELECT run FROM turns WHERE thread = :thread AND run < :before AND (whole OR ${isKnown}) ORDER BY run DESC LIMIT 1),
         0
       ) ORDER BY run`,
    )
    .all({ thread, before: run?.serial ?? Number.MAX_SAFE_INTEGER, known: ` ${known.join(" ")} ` });
  return rows.map(({ stamp, crc32, body }) =>
    body === null ? { stamp } : { stamp, body: unpackBody({ crc32, body }, `the thread "${thread}"`) },
  );
}

function version(store: Store, thread: string): string {
  const turn =
    "SELECT serial, status, length, mail_length, mail_seen, lease_until > :time FROM runs WHERE thread = :thread";
  const watched = store
    .sql(
      `${turn} AND status IN ('running', 'suspended')
       UNION SELECT * FROM (${turn} ORDER BY serial DESC LIMIT 1) ORDER BY serial`,
    )
    .all({ thread, time: Date.now() });
  return JSON.stringify([stampOfThread(store, thread), watched]);
}

function remove(store: Store, thread: string): void {
  const id = escapeText(thread);
  const runs = store
    .sql<RunRow>(`SELECT ${RUN_COLUMNS} FROM runs WHERE thread = :id ORDER BY serial DESC`)
    .all({ id, time: Date.now() });
  if (runs.some(({ owned }) => owned)) throw journalErrors.threadBusy(thread);
  for (const { serial } of runs) store.deleteRun(serial);
  store.sql("DELETE FROM threads WHERE id = ?").run(id);
}
