import { crc32 } from "node:zlib";
import { escapeText, type StoredSnapshot, unescapeText } from "pactgraph/store";
import type { Database } from "./database.ts";
import { asText } from "./sql.ts";

/** The checksum starts from the length, so that it covers both. */
export async function saveSnapshot(
  db: Database,
  { serial, owner }: { serial: string; owner: string },
  { length, body }: StoredSnapshot,
): Promise<void> {
  const text = escapeText(body);
  await db.query(
    `INSERT INTO ${db.names.snapshots} (run, length, crc32, body)
     SELECT serial, $3, $4, $5 FROM ${db.names.runs} WHERE serial = $1 AND owner = $2 FOR KEY SHARE
     ON CONFLICT (run) DO UPDATE SET length = excluded.length, crc32 = excluded.crc32, body = excluded.body`,
    [serial, owner, length, crc32(text, length), text],
  );
}

export async function readSnapshot(db: Database, runId: string): Promise<StoredSnapshot | undefined> {
  const [row] = await db.query<Record<"length" | "crc32" | "body", string>>(
    `SELECT ${asText("snapshot.length", "crc32")}, body
     FROM ${db.names.runs} AS stored JOIN ${db.names.snapshots} AS snapshot ON run = serial
     WHERE id = $1 AND snapshot.length BETWEEN 0 AND stored.length`,
    [escapeText(runId)],
  );
  if (row === undefined || Number(row.crc32) !== crc32(row.body, Number(row.length))) return undefined;
  return { length: Number(row.length), body: unescapeText(row.body) };
}
