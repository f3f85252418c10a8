// `secure_delete` writes zeros over a deleted row. This removes the copies that SQLite keeps elsewhere.
import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "better-sqlite3";
import { PactError } from "pactgraph";
import { LOCK_WAIT_MS } from "./database.ts";

/** Rebuilding holds the write lock, so a larger file would hold up every run for too long. */
const MOST_BYTES_TO_REBUILD = 8 * 1024 * 1024;
const READER_WAIT_MS = 10_000;
const RETRY_MS = 50;

/** Call it after a deletion has been committed. */
export async function erase(db: Database): Promise<void> {
  if (db.memory) return;
  try {
    // When SQLite moves a row to fill up a page, a piece of it may stay in the unused middle of the page that it left.
    if (bytesInUse(db) <= MOST_BYTES_TO_REBUILD) db.exec("VACUUM");
    for (const deadline = Date.now() + READER_WAIT_MS; !emptyLog(db); await sleep(RETRY_MS)) {
      if (Date.now() > deadline) throw new Error("another connection is still reading it");
    }
  } catch (cause) {
    const problem = `The data was deleted, but its bytes may still be in the file: ${(cause as Error).message}.`;
    throw new PactError("journal_failed", `${problem} The next deletion erases them.`, { cause });
  }
}

function bytesInUse(db: Database): number {
  const size = "SELECT (page_count - freelist_count) * page_size";
  return db.prepare(`${size} FROM pragma_page_count, pragma_freelist_count, pragma_page_size`).pluck().get() as number;
}

/** The log holds earlier versions of each page. Nobody can write while this waits for a reader, so it waits briefly. */
function emptyLog(db: Database): boolean {
  db.pragma(`busy_timeout = ${RETRY_MS}`);
  try {
    return db.pragma("wal_checkpoint(TRUNCATE)", { simple: true }) === 0;
  } finally {
    db.pragma(`busy_timeout = ${LOCK_WAIT_MS}`);
  }
}
