import { postgresJournal } from "pactgraph/postgres";
import { Pool } from "pg";
import { onTestFinished } from "vitest";
import { project } from "./project.ts";
import { workerCases } from "./worker.cases.ts";

const connectionString = process.env.PACTGRAPH_TEST_POSTGRES as string;

workerCases(project(), () => {
  const pool = new Pool({ connectionString });
  onTestFinished(() => pool.end());
  const schema = `worker_${crypto.randomUUID().slice(0, 8)}`;
  return { journal: postgresJournal(pool, { schema }), flags: ["--db", connectionString, "--schema", schema] };
});
