// One instance of an application. For each message, it starts or answers a run, and replies with what happened.
import { execute, type PactError, type ResumeOptions, resume } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { Pool } from "pg";
import { INPUT, payroll } from "./payroll.ts";

export interface Order extends Pick<ResumeOptions, "runId" | "answers"> {
  schema: string;
}

const pool = new Pool({ connectionString: process.env.PACTGRAPH_TEST_POSTGRES, max: 1 });

process.on("message", ({ schema, ...order }: Order) => {
  const ran: string[] = [];
  const sealed = payroll((name) => ran.push(name));
  const options = { ...order, journal: postgresJournal(pool, { schema }) };
  void (order.answers ? resume(sealed, options) : execute(sealed, INPUT, options))
    .then(({ status }) => status)
    .catch(({ code }: PactError) => code)
    .then((end) => process.send?.({ end, ran }));
});
await pool.query("SELECT");
process.send?.("ready");
