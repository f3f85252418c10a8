import { crc32 } from "node:zlib";
import { journalErrors } from "pactgraph";
import type { Mail, MailQuery, PostOptions, StoredMail } from "pactgraph/internal/journal";
import { codeOf, type Database, DURABLY, PREPARED } from "./database.ts";
import { TABLES_FORMAT } from "./migrations.ts";
import type { Tables } from "./tables.ts";
import { escapeText, unescapeText } from "./text.ts";

const UNIQUE_VIOLATION = "23505";

/** Counting in the run's own row makes senders take turns, with each other and with the append that completes it. */
export async function postMail(
  db: Database,
  tables: Tables,
  runId: string,
  mail: readonly Mail[],
  { createdAt, most = Infinity }: PostOptions,
): Promise<boolean> {
  const ids = mail.map(({ id }) => escapeText(id));
  const topics = mail.map(({ topic }) => escapeText(topic));
  const bodies = mail.map(({ body }) => escapeText(body));
  const target = [escapeText(runId), createdAt, ids];
  const taken = `EXISTS (SELECT FROM ${db.names.mail} AS mail WHERE run = serial AND mail.id = ANY ($3::text[]))`;
  try {
    const posted = await db.query(
      `WITH counted AS (
         UPDATE ${db.names.runs} SET mail_length = mail_length + cardinality($3::text[]), mail_counted = mail_counted + $4
         WHERE id = $1 AND created_at = $2 AND status <> 'completed' AND mail_counted + $4 <= $5::float8 AND NOT ${taken}
           AND (SELECT version FROM ${db.names.format}) = ${TABLES_FORMAT}
         RETURNING serial, mail_length, ${DURABLY}
       ), stored AS (
         INSERT INTO ${db.names.mail} (run, seq, id, topic, crc32, body)
         SELECT serial, mail_length - cardinality($3::text[]) + place, id, topic, crc32, body
         FROM counted,
           unnest($3::text[], $6::text[], $7::bigint[], $8::text[]) WITH ORDINALITY AS batch (id, topic, crc32, body, place)
       )
       SELECT FROM counted`,
      [...target, topics.filter(Boolean).length, most, topics, bodies.map((body) => crc32(body)), bodies],
      PREPARED,
    );
    if (posted.length > 0) return true;
  } catch (error) {
    // Another sender took an id while this one waited for the row.
    if (codeOf(error) === UNIQUE_VIOLATION) return false;
    throw error;
  }

  await tables.exist();
  const [run] = await db.query<{ status: string; taken: string }>(
    `SELECT status, ${taken}::text AS taken FROM ${db.names.runs} WHERE id = $1 AND created_at = $2`,
    target,
  );
  if (run === undefined) throw journalErrors.notFound(runId);
  if (run.taken === "true" || new Set(ids).size < ids.length) return false;
  throw run.status === "completed" ? journalErrors.ended(runId) : journalErrors.mailboxFull(runId);
}

/** The lists stand in subqueries, or PostgreSQL would plan the statement anew for the length of each. */
export async function readMail(db: Database, runId: string, { topics, ids }: MailQuery): Promise<StoredMail[]> {
  const { runs, mail } = db.names;
  const rows = await db.query<Record<"seq" | "id" | "topic" | "crc32" | "body", string>>(
    `SELECT DISTINCT ON (found.seq) found.seq::text, found.id, topic, crc32::text, body
     FROM ${runs} AS stored, LATERAL (
       SELECT next.* FROM unnest((SELECT $2::text[]), (SELECT $3::bigint[]), (SELECT $4::bigint[]))
         AS wanted (name, after, most), LATERAL (
         SELECT * FROM ${mail} WHERE run = serial AND topic = name AND seq > after ORDER BY seq LIMIT most
       ) AS next
       UNION ALL SELECT * FROM ${mail} AS mail WHERE run = serial AND mail.id = ANY ((SELECT $5::text[])::text[])
     ) AS found
     WHERE stored.id = $1 ORDER BY found.seq`,
    [
      escapeText(runId),
      topics.map(({ topic }) => escapeText(topic)),
      topics.map(({ after }) => after),
      topics.map(({ limit }) => Math.min(limit, Number.MAX_SAFE_INTEGER)),
      ids.map(escapeText),
    ],
    PREPARED,
  );
  return rows.map((row) => {
    if (Number(row.crc32) !== crc32(row.body)) {
      throw journalErrors.unreadable(`mail ${row.seq} of the run ${JSON.stringify(runId)} is damaged.`);
    }
    return {
      seq: Number(row.seq),
      id: unescapeText(row.id),
      topic: unescapeText(row.topic),
      body: unescapeText(row.body),
    };
  });
}
