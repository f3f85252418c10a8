import { postgresJournal } from "pactgraph/postgres";
import { Pool } from "pg";
import { afterAll } from "vitest";
import { lifecycleCases } from "./lifecycle/cases.ts";

const connectionString = process.env.PACTGRAPH_TEST_POSTGRES as string;
const schema = `lifecycle_${process.pid}`;
const pool = new Pool({ connectionString });
afterAll(() => pool.end());

lifecycleCases(postgresJournal(pool, { schema }), ["--db", connectionString, "--schema", schema]);
