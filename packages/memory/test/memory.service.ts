import { randomUUID } from "node:crypto";
import { postgresJournal } from "pactgraph/postgres";
import { Pool } from "pg";
import { afterAll } from "vitest";
import { memoryCases } from "./cases.ts";

const pool = new Pool({ connectionString: process.env.PACTGRAPH_TEST_POSTGRES });
afterAll(() => pool.end());

memoryCases(() => postgresJournal(pool, { schema: randomUUID() }));
