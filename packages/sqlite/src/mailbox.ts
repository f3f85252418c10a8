import type { Mail, Mailbox, MailQuery, PostOptions, StoredMail } from "pactgraph/store";
import { escapeText, fromRows, journalErrors, packBody } from "pactgraph/store";
import type { RunRow, Store } from "./store.ts";

type MailRow = StoredMail & { crc32: number };

export function sqliteMailbox(store: Store): Mailbox {
  return {
    post: (runId, mail, options) => store.writing(() => post(store, runId, mail, options), !options.syncFollows),
    read: (runId, query) => store.reading(() => read(store, runId, query)),
  };
}

function post(store: Store, runId: string, mail: readonly Mail[], { createdAt, most }: PostOptions): boolean {
  const run = store.existingRun(runId);
  if (run.created_at !== createdAt) throw journalErrors.notFound(runId);
  const ids = new Set(mail.map(({ id }) => id));
  if (ids.size < mail.length || mail.some(({ id }) => withId(store, run, id))) return false;
  if (run.status === "completed") throw journalErrors.ended(runId);
  const counted = (run.mail_counted ?? 0) + mail.filter(({ topic }) => topic !== "").length;
  if (counted > (most ?? Infinity)) throw journalErrors.mailboxFull(runId);

  let seq = run.mail_length ?? 0;
  const insert = store.sql("INSERT INTO mail VALUES (:run, :seq, :id, :topic, :crc32, :body)");
  for (const { id, topic, body } of mail) {
    insert.run({ run: run.serial, seq: ++seq, id: escapeText(id), topic: escapeText(topic), ...packBody(body) });
  }
  store
    .sql(
      `UPDATE runs SET mail_length = ?, mail_counted = ?, mail_at = iif(mail_length > coalesce(mail_seen, 0), mail_at, ?)
       WHERE serial = ?`,
    )
    .run(seq, counted, Date.now(), run.serial);
  return true;
}

function read(store: Store, runId: string, { topics, ids }: MailQuery): StoredMail[] {
  const run = store.run(runId);
  if (!run?.mail_length) return [];
  const select = store.sql<MailRow>(
    "SELECT * FROM mail WHERE run = ? AND topic = ? AND seq > ? ORDER BY seq LIMIT ? + 0",
  );
  const rows = [
    ...topics.flatMap(({ topic, after, limit }) =>
      select.all(run.serial, escapeText(topic), after, Math.min(limit, Number.MAX_SAFE_INTEGER)),
    ),
    ...ids.flatMap((id) => withId(store, run, id) ?? []),
  ];
  return fromRows.mail(rows, runId);
}

function withId(store: Store, run: RunRow, id: string): MailRow | undefined {
  if (!run.mail_length) return undefined;
  return store.sql<MailRow>("SELECT * FROM mail WHERE run = ? AND id = ?").get(run.serial, escapeText(id));
}
