import { PactError } from "pactgraph";
import { checkOptions, type Journal, type Rules, rule } from "pactgraph/store";
import { appender } from "./append.ts";
import { creator } from "./create.ts";
import { Database } from "./database.ts";
import { type Leasing, leaseOf, renewer } from "./lease.ts";
import { postMail, readMail } from "./mailbox.ts";
import { postgresNotes } from "./notes.ts";
import { upgradeTables } from "./open.ts";
import { readEvents } from "./queue/events.ts";
import { postgresHints } from "./queue/hints.ts";
import { postgresQueue } from "./queue/queue.ts";
import { readRecords } from "./records.ts";
import { acquireRun, deleteRun, listPage, type OwnedRun, pruneRuns, summarizeRun } from "./runs.ts";
import { readSnapshot } from "./snapshots.ts";
import { MAX_TIMER_MS, type PostgresPool, statementSender } from "./statements.ts";
import { deleteThread, readTurns, threadVersion } from "./threads.ts";

const DEFAULT_LEASE_MS = 15_000;
/** PostgreSQL cuts a longer name short, so two journals could become one. */
const MAX_NAME_BYTES = 63;

/** Where a PostgreSQL journal keeps its tables, and how long its leases last. */
export interface PostgresJournalOptions {
  /** Taken exactly as written, and made if missing. By default the connection's `search_path` decides. */
  readonly schema?: string | undefined;
  /** How long a silent owner keeps a run, and how long a statement may take (at least a second). Default 15,000. */
  readonly leaseMs?: number | undefined;
  /**
   * What a run waits for the database for. With `"steps"`, the default, it waits after each step. With `"effects"`,
   * steps that have no effect and use no tool or model are stored behind its back, and a crash may repeat them.
   */
  readonly sync?: "steps" | "effects" | undefined;
}

const OPTIONS: Rules<PostgresJournalOptions> = {
  schema: rule.such(isName, `a name of 1 to ${MAX_NAME_BYTES} bytes`),
  leaseMs: rule.whole(1, MAX_TIMER_MS),
  sync: rule.oneOf(["steps", "effects"]),
};

/**
 * A journal that any number of machines may share. Its first use makes or migrates its tables. The pool stays yours
 * to end.
 *
 * @example
 * const journal = postgresJournal(new Pool({ connectionString }), { schema: "agents" });
 * await execute(sealed, input, { journal });
 *
 * @throws `options_invalid`. It does not connect until it is used.
 */
export function postgresJournal(pool: PostgresPool, options: PostgresJournalOptions = {}): Journal {
  checkArguments("postgresJournal", pool, options);
  const { schema, leaseMs = DEFAULT_LEASE_MS, sync = "steps" } = options;
  const db = new Database(pool, schema, leaseMs);
  const [append, renew] = [appender(db, leaseMs), renewer(db, leaseMs)];
  const leasing: Leasing = { db, leaseMs, append, renew, writesBehind: sync === "effects" };
  const afterDeleting = (): void => db.parts.forgetStored();
  const create = creator(db, leaseMs);

  return {
    durable: true,
    open: () => db.open(),
    now: () => db.now(),
    create: async (run, records, options) =>
      leaseOf(leasing, (await create(run, records, { mayWait: options?.queue ?? false })) as OwnedRun),
    acquire: async (runId, { takeOver }) => leaseOf(leasing, await acquireRun(db, runId, takeOver, leaseMs)),
    read: (runId, skip, limit) => readRecords(db, runId, skip, limit),
    summary: (runId) => summarizeRun(db, runId),
    list: (query) => listPage(db, query),
    delete: (runId) => deleteRun(db, runId).then(afterDeleting),
    prune: (runs) => pruneRuns(db, runs),
    // Deleted rows stay in the server's files until it vacuums them, which is not up to a client.
    erase: afterDeleting,
    readSnapshot: (runId) => readSnapshot(db, runId),
    notes: postgresNotes(db),
    queue: postgresQueue(leasing, create, postgresHints(pool, db)),
    events: { read: (runId, after, limit) => readEvents(db, runId, after, limit) },
    threads: {
      read: (...asked) => readTurns(db, ...asked),
      version: (thread) => threadVersion(db, thread),
      delete: (thread) => deleteThread(db, thread).then(afterDeleting),
    },
    mailbox: {
      post: (runId, mail, checks) => postMail(db, runId, mail, checks),
      read: (runId, query) => readMail(db, runId, query),
    },
  };
}

/**
 * Makes or migrates a journal's tables, and gives the number of their last migration before and after; 0 is no tables.
 * Each role that may read or add records gets the same rights on the later tables. Call it as the tables' owner.
 *
 * @example
 * const { from, to } = await upgradePostgres(ownerPool, { schema: "agents" });
 *
 * @throws `options_invalid`; `journal_unreadable` if the tables are damaged or newer; otherwise `journal_failed`.
 */
export async function upgradePostgres(
  pool: PostgresPool,
  options: Pick<PostgresJournalOptions, "schema"> = {},
): Promise<{ from: number; to: number }> {
  // The journal's own options may be given again. The others only concern runs.
  checkArguments("upgradePostgres", pool, options);
  try {
    return await upgradeTables(statementSender(pool, DEFAULT_LEASE_MS), options.schema);
  } catch (error) {
    if (error instanceof PactError && !error.details?.transient) throw error;
    const cause = (error instanceof PactError ? error.cause : error) as Error;
    const problem = `The journal was not upgraded: ${cause.message}.`;
    const remedy = "Connect as the role that owns its tables, while no backup or long transaction is using them.";
    throw new PactError("journal_failed", `${problem} ${remedy}`, { cause });
  }
}

function checkArguments(caller: string, pool: PostgresPool, options: PostgresJournalOptions): void {
  if (typeof pool?.query !== "function" || typeof pool.totalCount !== "number") {
    throw new PactError("options_invalid", `${caller} needs a pool, such as new pg.Pool({ connectionString }).`);
  }
  checkOptions(options, OPTIONS);
}

function isName(name: unknown): boolean {
  return typeof name === "string" && /^[^\0\p{Cs}]+$/u.test(name) && Buffer.byteLength(name) <= MAX_NAME_BYTES;
}
