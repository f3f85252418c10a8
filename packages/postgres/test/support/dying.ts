// Runs the tally with `sync: "effects"`, prints each step, and kills itself in the one that it is given.
import { writeSync } from "node:fs";
import { execute } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { Pool } from "pg";
import { tally } from "./tally.ts";

const [schema, last] = process.argv.slice(2);
const pool = new Pool({ connectionString: process.env.PACTGRAPH_TEST_POSTGRES });
const sealed = tally((name, n) => {
  writeSync(1, `${name} ${n}\n`);
  if (`${name} ${n}` === last) process.kill(process.pid, "SIGKILL");
});
await execute(sealed, {}, { journal: postgresJournal(pool, { schema, sync: "effects" }), runId: "r" });
