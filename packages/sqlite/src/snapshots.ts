import { crc32 } from "node:zlib";
import { PactError } from "pactgraph";
import { escapeText, type StoredSnapshot } from "pactgraph/store";
import type { RunRow, Store } from "./store.ts";

/** The checksum starts from the length, so that it covers both. */
export function saveSnapshot(store: Store, { serial, owner }: RunRow, { length, body }: StoredSnapshot): void {
  // Undoing the escapes would take a quarter of a resume's time, and the runtime's own snapshots need none.
  const text = body.isWellFormed() && !body.includes("\0") && !body.startsWith('"') ? body : JSON.stringify(body);
  const replace = "REPLACE INTO snapshots SELECT serial, ?, ?, ? FROM runs WHERE serial = ? AND owner = ?";
  unlessDamaged(() => store.writing(() => store.sql(replace).run(length, crc32(text, length), text, serial, owner)));
}

export function readSnapshot(store: Store, runId: string): StoredSnapshot | undefined {
  const select = `SELECT snapshots.length, crc32, body FROM runs JOIN snapshots ON run = serial
    WHERE id = ? AND snapshots.length BETWEEN 0 AND runs.length`;
  const row = unlessDamaged(() => store.select<StoredSnapshot & { crc32: number }>(select, escapeText(runId))[0]);
  if (row === undefined || row.crc32 !== crc32(row.body, row.length)) return undefined;
  return { length: row.length, body: row.body.startsWith('"') ? JSON.parse(row.body) : row.body };
}

/** Runs can do without snapshots, even if their pages or their table are lost. */
function unlessDamaged<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof PactError && error.code === "journal_unreadable") return undefined;
    throw error;
  }
}
