import { type Journal, journalErrors, PactError } from "pactgraph";
import { checkOptions, type Rules, rule } from "pactgraph/internal/visit";
import { Abilities } from "./abilities.ts";
import { appender } from "./append.ts";
import { type Claim, type Creation, claimManyNew, claimNew, claimStored, creationOf } from "./claims.ts";
import { Database, DURABLY, MAX_TIMER_MS, type PostgresPool } from "./database.ts";
import { type LeaseParts, PostgresLease } from "./lease.ts";
import { postMail, readMail } from "./mailbox.ts";
import { LAST_MIGRATION, THREADS_MIGRATION, WAITS_MIGRATION } from "./migrations.ts";
import { postgresNotes } from "./notes.ts";
import { readEvents } from "./queue/events.ts";
import { postgresHints } from "./queue/hints.ts";
import { postgresQueue } from "./queue/queue.ts";
import { areFewEnoughToShare, readRecords } from "./records.ts";
import { listPage, summarizeRun } from "./runs.ts";
import { readSnapshot } from "./snapshots.ts";
import { Tables } from "./tables.ts";
import { escapeText } from "./text.ts";
import { deleteThread, readTurns } from "./threads.ts";
import { together } from "./together.ts";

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
 * A journal that any number of machines may share. The first run makes its tables. The pool stays yours to end.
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
  const tables = new Tables(db);
  const abilities = new Abilities(db, tables);
  const parts: LeaseParts = { db, abilities, leaseMs, append: appender(db, leaseMs), writesBehind: sync === "effects" };

  async function createAlone(creation: Creation): Promise<Claim> {
    await tables.ensure();
    const add = () => claimNew(db, creation, leaseMs);
    return creation.thread === undefined ? add() : abilities.require("store threads", add);
  }
  const createTogether = together(
    (creations: readonly Creation[]) => claimManyNew(db, creations, leaseMs),
    createAlone,
  );

  function onRun<Rest extends unknown[], Result>(call: (runId: string, ...rest: Rest) => Promise<Result>): typeof call {
    return async (runId, ...rest) => {
      if (!(await tables.exist())) throw journalErrors.notFound(runId);
      return call(runId, ...rest);
    };
  }

  const hasThreads = async (): Promise<boolean> => (await tables.exist()) && tables.migration >= THREADS_MIGRATION;

  /** For a statement that needed a free run, and met none. */
  async function refuse(runId: string): Promise<never> {
    await summarizeRun(db, runId);
    throw journalErrors.busy(runId);
  }

  return {
    durable: true,
    open: () => (tables.migration >= LAST_MIGRATION ? undefined : tables.ensure()),
    now: () => Date.now(),
    erase() {},

    async create(run, records, options) {
      const creation = creationOf(run, records, options?.queue);
      const mayShare =
        tables.migration >= LAST_MIGRATION && run.thread === undefined && areFewEnoughToShare(creation.bodies);
      return new PostgresLease(parts, await (mayShare ? createTogether : createAlone)(creation));
    },

    acquire: onRun(async (runId, { takeOver }) => {
      await tables.migrateIfAble();
      const claim = await claimStored(db, runId, takeOver, leaseMs);
      return claim ? new PostgresLease(parts, claim) : refuse(runId);
    }),

    read: onRun((runId, skip = 0, limit = Infinity) => readRecords(db, runId, skip, limit)),
    summary: onRun((runId) => summarizeRun(db, runId)),
    async list(query) {
      if (!(await (query.thread === undefined ? tables.exist() : hasThreads()))) return { items: [] };
      return listPage(db, tables.migration < WAITS_MIGRATION ? { ...query, mayNeedSomebody: false } : query);
    },

    delete: onRun(async (runId) => {
      const deleted = await db.query(
        `DELETE FROM ${db.names.runs} WHERE id = $1 AND lease_until <= now() RETURNING ${DURABLY}`,
        [escapeText(runId)],
      );
      if (deleted.length === 0) await refuse(runId);
    }),

    readSnapshot: (runId) => abilities.ifAble("read snapshots", () => readSnapshot(db, runId)),
    notes: postgresNotes(db, tables, abilities),
    queue: postgresQueue({ ...parts, tables, hints: postgresHints(pool, schema, leaseMs) }),
    events: { read: async (...query) => (await abilities.ifAble("read events", () => readEvents(db, ...query))) ?? [] },
    threads: {
      async read(thread, before) {
        if (await hasThreads()) return abilities.require("read threads", () => readTurns(db, thread, before));
        if (before !== undefined) throw journalErrors.notFound(before);
        return [];
      },
      async delete(thread) {
        if (await hasThreads()) await abilities.require("delete threads", () => deleteThread(db, thread));
      },
    },
    mailbox: {
      async post(runId, mail, checks) {
        if (tables.migration === 0 && !(await tables.exist())) throw journalErrors.notFound(runId);
        return abilities.require("store messages", () => postMail(db, tables, runId, mail, checks));
      },
      read: async (runId, query) => (await abilities.ifAble("read messages", () => readMail(db, runId, query))) ?? [],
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
    return await new Tables(new Database(pool, options.schema, DEFAULT_LEASE_MS)).upgrade();
  } catch (cause) {
    if (cause instanceof PactError) throw cause;
    const problem = `The journal was not upgraded: ${(cause as Error).message}.`;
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
