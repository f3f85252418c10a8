import { postgresJournal } from "pactgraph/postgres";
import { expect, test } from "vitest";
import { nearbyCases } from "./nearby.cases.ts";
import { connect, freshName } from "./postgres.ts";
import { journalService } from "./service.ts";
import { soon } from "./suite.ts";
import { beganAtOnce, gate, idle, speaking, talk } from "./talking.ts";
import { troubledTurnCases } from "./troubled-turns.cases.ts";

const open = () => postgresJournal(connect(), { schema: freshName() });
nearbyCases(open);
troubledTurnCases(open);

/** A client and its worker. The statement that stores the first run commits, but its reply is lost after `meanwhile`. */
async function losingReply(schema: string, meanwhile: () => unknown, leaseMs = 30_000) {
  const pool = connect();
  let hasLost = false;
  async function query(config: { text: string; values: unknown[] }) {
    const result = await pool.query(config);
    if (hasLost || !config.text.includes("is_first")) return result;
    hasLost = true;
    await meanwhile();
    throw new Error("Connection reset");
  }
  const { journal, runs, serve } = journalService(postgresJournal({ totalCount: 0, query }, { schema, leaseMs }));
  const { asked, options } = speaking();
  await Promise.all([idle(journal), serve([talk], options)]);
  return { journal, runs, asked, hasLost: () => hasLost };
}

test("a turn that was stored as claimed goes on, once, although the reply was lost", async () => {
  const { journal, runs, asked, hasLost } = await losingReply(freshName(), () => {});
  const runId = await runs.start(talk, { said: "a" }, { thread: "t" });
  expect(await runs.result(talk, runId)).toMatchObject({ output: { log: ["re a"] } });
  expect([hasLost(), asked, await beganAtOnce(journal, runId)]).toEqual([true, ["a"], true]);
});

test("a start whose reply never came succeeds, and leaves the turn to the worker that has taken it since", async () => {
  const [schema, rest] = [freshName(), gate()];
  const [other, second] = [journalService(postgresJournal(connect(), { schema })), speaking((word) => [rest, word])];
  await other.serve([talk], second.options);
  async function untilTaken() {
    await connect().query(`UPDATE ${schema}.pactgraph_runs SET lease_until = 'epoch'`);
    await soon(() => expect(second.asked).toEqual(["a"]));
    // The journal gives up on a silent statement after the length of a lease.
    await gate()();
  }
  const { runs, asked } = await losingReply(schema, untilTaken, 2000);
  const runId = await runs.start(talk, { said: "a" }, { thread: "t" });
  rest.open();
  expect(await runs.result(talk, runId)).toMatchObject({ output: { log: ["a"] } });
  expect([asked, second.asked]).toEqual([[], ["a"]]);
});
