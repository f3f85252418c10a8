import { execute, resume } from "pactgraph";
import { postgresJournal, upgradePostgres } from "pactgraph/postgres";
import { journalConformance } from "pactgraph/testing";
import { Pool } from "pg";
import { beforeAll, describe, expect, test } from "vitest";
import { connect, freshName, SERVER } from "./support/database.ts";
import { approving, COMPLETED, INPUT, payroll } from "./support/payroll.ts";

describe("where search_path puts a namesake that fails before each of PostgreSQL's functions and types", () => {
  const traps = freshName();
  const options = `-c search_path=${traps},pg_catalog`;

  beforeAll(async () => {
    const pool = new Pool({ connectionString: SERVER });
    await pool.query(`CREATE SCHEMA ${traps}; DO $$ DECLARE known record; BEGIN
      FOR known IN SELECT proname, oidvectortypes(proargtypes) AS types FROM pg_proc
        WHERE pronamespace = 'pg_catalog'::regnamespace
      LOOP BEGIN
        EXECUTE format('CREATE FUNCTION ${traps}.%I (%s) RETURNS void LANGUAGE plpgsql AS %L',
          known.proname, known.types, 'BEGIN RAISE ''a namesake was called''; END');
        -- A function of ours cannot take every type that PostgreSQL's own can.
        EXCEPTION WHEN feature_not_supported THEN NULL;
      END; END LOOP;
      FOR known IN SELECT typname FROM pg_type WHERE typnamespace = 'pg_catalog'::regnamespace AND typarray <> 0 LOOP
        EXECUTE format('CREATE TYPE ${traps}.%I AS ENUM ()', known.typname);
      END LOOP;
    END $$`);
    await pool.end();
  });

  test("a statement that does not name their schema fails", async () => {
    await expect(connect({ options }).query("SELECT now()")).rejects.toThrow("a namesake was called");
    await expect(connect({ options }).query("SELECT 'a'::text")).rejects.toThrow("invalid input value for enum");
  });

  test("an upgrade hands out rights", async () => {
    const schema = freshName();
    const { to } = await upgradePostgres(connect({ options }), { schema });
    expect(await upgradePostgres(connect({ options }), { schema })).toEqual({ from: to, to });
  });

  const open = ({ leaseMs }: { leaseMs: number }) =>
    postgresJournal(connect({ options }), { schema: freshName(), leaseMs });
  for (const { name, run } of journalConformance(open)) test(name, run);
});

/** A turn of a thread, which needs the journal's functions, waits in tables that were found through search_path. */
async function waitingTurn() {
  const [pool, schema] = [connect(), freshName()];
  await pool.query(`CREATE SCHEMA ${schema}`);
  const journal = postgresJournal(connect({ options: `-c search_path=${schema}` }));
  await execute(payroll(), INPUT, { journal, runId: "r", thread: "t" });
  const finish = (name: string) =>
    resume(payroll(), { journal: postgresJournal(pool, { schema: name }), runId: "r", onQuestion: approving });
  return { pool, schema, finish };
}

test("tables that were made through search_path can be opened by their schema's name", async () => {
  const { schema, finish } = await waitingTurn();
  expect(await finish(schema)).toMatchObject(COMPLETED);
});

test("an upgrade follows a schema that was renamed", async () => {
  const { pool, schema, finish } = await waitingTurn();
  await pool.query(`ALTER SCHEMA ${schema} RENAME TO ${schema}_new`);
  await upgradePostgres(pool, { schema: `${schema}_new` });
  expect(await finish(`${schema}_new`)).toMatchObject(COMPLETED);
});

test("an open journal keeps to its tables when its connection's search_path changes", async () => {
  const { schema } = await waitingTurn();
  const pool = connect({ options: `-c search_path=${schema}`, max: 1 });
  const journal = postgresJournal(pool);
  await journal.open();
  await pool.query("SET search_path = ''");
  expect(await resume(payroll(), { journal, runId: "r", onQuestion: approving })).toMatchObject(COMPLETED);
});
