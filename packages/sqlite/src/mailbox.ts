import { crc32 } from "node:zlib";
import { journalErrors, type Mailbox } from "pactgraph";
import type { Mail, MailQuery, PostOptions, StoredMail } from "pactgraph/internal/journal";
import { SINCE } from "./migrations.ts";
import { escapeText, type RunRow, type Store, unescapeText } from "./store.ts";

type MailRow = StoredMail & { crc32: number };

export function sqliteMailbox(store: Store): Mailbox {
  return {
    post(runId, mail, options) {
      store.migrateTo(SINCE.mail);
      return store.writing(() => post(store, runId, mail, options), !options.syncFollows);
    },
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
  const insert = store.sql("INSERT INTO mail (run, seq, id, topic, crc32, body) VALUES (?, ?, ?, ?, ?, ?)");
  for (const { id, topic, body } of mail) {
    const text = escapeText(body);
    insert.run(run.serial, ++seq, escapeText(id), escapeText(topic), crc32(text), text);
  }
  store.sql("UPDATE runs SET mail_length = ?, mail_counted = ? WHERE serial = ?").run(seq, counted, run.serial);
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
  const distinct = [...new Map(rows.map((row) => [row.seq, row])).values()].sort((a, b) => a.seq - b.seq);
  return distinct.map(({ seq, id, topic, body, crc32: sum }) => {
    if (sum !== crc32(body)) throw journalErrors.unreadable(`mail ${seq} of the run "${run.id}" is damaged.`);
    return { seq, id: unescapeText(id), topic: unescapeText(topic), body: unescapeText(body) };
  });
}

function withId(store: Store, run: RunRow, id: string): MailRow | undefined {
  if (!run.mail_length) return undefined;
  return store.sql<MailRow>("SELECT * FROM mail WHERE run = ? AND id = ?").get(run.serial, escapeText(id));
}
