import { crc32 } from "node:zlib";
import { journalErrors, type Threads } from "pactgraph";
import type { TurnLease } from "pactgraph/internal/journal";
import { SINCE } from "./migrations.ts";
import { isOwned } from "./runs.ts";
import { escapeText, type RunRow, type Store, unescapeText } from "./store.ts";

export function sqliteThreads(store: Store): Threads {
  return {
    read: (thread, before) => store.reading(() => read(store, escapeText(thread), before)),
    delete(thread) {
      store.deleting(() => remove(store, thread), true);
      return store.erase();
    },
  };
}

/** Makes a run that has just been added the last turn of a thread, and says whether it is first in line. */
export function joinThread(store: Store, row: RunRow, thread: string, queue: boolean): boolean {
  const id = escapeText(thread);
  const isFirst = firstInLine(store, id) === undefined;
  if (!queue && !isFirst) throw journalErrors.threadBusy(thread);
  store.sql("INSERT INTO threads (id) VALUES (?) ON CONFLICT DO NOTHING").run(id);
  store.sql("UPDATE runs SET thread = ? WHERE serial = ?").run(id, row.serial);
  row.thread = id;
  return isFirst;
}

/** `fence` throws if the lease was lost. */
export function turnLease(store: Store, row: RunRow, fence: () => void): TurnLease | undefined {
  const { serial, thread, id } = row;
  if (typeof thread !== "string") return undefined;
  return {
    begin() {
      const status = row.status === "failed" || row.status === "cancelled" ? "running" : row.status;
      store.writing(() => {
        fence();
        const begin = store.sql("UPDATE threads SET begun = :serial WHERE id = :thread AND begun <= :serial");
        if (begin.run({ serial, thread }).changes === 0) throw journalErrors.turnPassed(unescapeText(id));
        if ((firstInLine(store, thread) ?? serial) < serial) throw journalErrors.threadBusy(unescapeText(thread));
        if (status !== row.status) store.sql("UPDATE runs SET status = ? WHERE serial = ?").run(status, serial);
      });
      row.status = status;
    },
    leave({ body, whole }) {
      const text = escapeText(body);
      store.writing(() => {
        fence();
        store
          .sql("REPLACE INTO turns SELECT id, begun, ?, ?, ? FROM threads WHERE id = ? AND begun = ?")
          .run(Number(whole), crc32(text), text, thread, serial);
      });
    },
  };
}

function firstInLine(store: Store, thread: string): number | undefined {
  return store
    .sql<{ serial: number }>(
      "SELECT serial FROM runs WHERE thread = ? AND status IN ('running', 'suspended') ORDER BY serial LIMIT 1",
    )
    .get(thread)?.serial;
}

function read(store: Store, thread: string, before: string | undefined): string[] {
  const run = before === undefined ? undefined : store.run(before);
  if (before !== undefined && run?.thread !== thread) throw journalErrors.notFound(before);
  if (!store.has(SINCE.threads)) return [];
  const rows = store
    .sql<{ crc32: number; body: string }>(
      `SELECT crc32, body FROM turns WHERE thread = :thread AND run < :before AND run >= coalesce(
         (SELECT run FROM turns WHERE thread = :thread AND run < :before AND whole ORDER BY run DESC LIMIT 1), 0)
       ORDER BY run`,
    )
    .all({ thread, before: run?.serial ?? Number.MAX_SAFE_INTEGER });
  return rows.map(({ crc32: sum, body }) => {
    if (sum !== crc32(body)) throw journalErrors.unreadable(`the thread "${thread}" is damaged.`);
    return unescapeText(body);
  });
}

function remove(store: Store, thread: string): void {
  const id = escapeText(thread);
  const runs = store.sql<RunRow>("SELECT * FROM runs WHERE thread = ? ORDER BY serial DESC").all(id);
  if (runs.some((run) => isOwned(run))) throw journalErrors.threadBusy(thread);
  for (const { serial } of runs) store.deleteRun(serial);
  store.sql("DELETE FROM threads WHERE id = ?").run(id);
}
