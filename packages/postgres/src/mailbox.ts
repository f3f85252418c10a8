import type { Mail, MailQuery, PostOptions, StoredMail } from "pactgraph/store";
import { escapeText, fromRows, journalErrors, packBody } from "pactgraph/store";
import type { Database } from "./database.ts";
import { hasState, UNIQUE_VIOLATION } from "./failures.ts";
import { isOurFormat } from "./schema.ts";
import { asText, DURABLY, NOW_MS, TEXT } from "./sql.ts";
import { PREPARED } from "./statements.ts";

/** Counting in the run's own row makes senders take turns, with each other and with the append that completes it. */
export async function postMail(
  db: Database,
  runId: string,
  mail: readonly Mail[],
  { createdAt, most = Infinity }: PostOptions,
): Promise<boolean> {
  const ids = mail.map(({ id }) => escapeText(id));
  const topics = mail.map(({ topic }) => escapeText(topic));
  const bodies = mail.map(({ body }) => packBody(body));
  const target = [escapeText(runId), createdAt, ids];
  const added = `pg_catalog.cardinality($3::${TEXT}[])`;
  const taken = `EXISTS (SELECT FROM ${db.names.mail} AS mail WHERE run = serial AND mail.id = ANY ($3::${TEXT}[]))`;
  try {
    const posted = await db.query(
      `WITH counted AS (
         UPDATE ${db.names.runs} SET mail_length = mail_length + ${added}, mail_counted = mail_counted + $4,
           mail_at = CASE WHEN mail_length > mail_seen THEN mail_at ELSE ${NOW_MS} END
         WHERE id = $1 AND created_at = $2 AND status <> 'completed' AND mail_counted + $4 <= $5::bigint AND NOT ${taken}
           AND ${isOurFormat(db.names)}
         RETURNING serial, mail_length, ${DURABLY}
       ), stored AS (
         INSERT INTO ${db.names.mail} (run, seq, id, topic, crc32, body)
         SELECT serial, mail_length - ${added} + place, id, topic, crc32, body
         FROM counted,
           unnest($3::${TEXT}[], $6::${TEXT}[], $7::bigint[], $8::${TEXT}[]) WITH ORDINALITY AS batch (id, topic, crc32, body, place)
       )
       SELECT FROM counted`,
      [
        ...target,
        topics.filter(Boolean).length,
        Math.min(most, Number.MAX_SAFE_INTEGER),
        topics,
        bodies.map(({ crc32 }) => crc32),
        bodies.map(({ body }) => body),
      ],
      PREPARED,
    );
    if (posted.length > 0) return true;
  } catch (error) {
    // Another sender took an id while this one waited for the row.
    if (hasState(error, UNIQUE_VIOLATION)) return false;
    throw error;
  }

  await db.checkFormat();
  const [run] = await db.query<{ status: string; taken: string }>(
    `SELECT status, ${asText(taken)} AS taken FROM ${db.names.runs} WHERE id = $1 AND created_at = $2`,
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
    `SELECT DISTINCT ON (found.seq) ${asText("found.seq", "crc32")}, found.id, topic, body
     FROM ${runs} AS stored, LATERAL (
       SELECT next.* FROM unnest((SELECT $2::${TEXT}[]), (SELECT $3::bigint[]), (SELECT $4::bigint[]))
         AS wanted (name, after, most), LATERAL (
         SELECT * FROM ${mail} WHERE run = serial AND topic = name AND seq > after ORDER BY seq LIMIT most
       ) AS next
       UNION ALL SELECT * FROM ${mail} AS mail WHERE run = serial AND mail.id = ANY ((SELECT $5::${TEXT}[])::${TEXT}[])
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
  return fromRows.mail(rows, runId);
}
