import { readFileSync } from "node:fs";
import { execute, listRuns, resume } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { expect, test } from "vitest";
import { connect, forEachWait, freshDatabase } from "./support/database.ts";
import { approving, COMPLETED, INPUT, payroll } from "./support/payroll.ts";

test("a dump of format 1 is loaded, and its runs go on from where they stood", async () => {
  const connectionString = await freshDatabase();
  await connect({ connectionString }).query(readFileSync(new URL("fixtures/format-1.sql", import.meta.url), "utf8"));
  const journal = postgresJournal(connect({ connectionString }));
  const ran: string[] = [];
  const sealed = payroll((name) => ran.push(name));
  expect((await listRuns(journal)).items).toMatchObject([
    { runId: "in-doubt", graph: "payroll" },
    { runId: "suspended", status: "suspended" },
    { runId: "completed", status: "completed", labels: { team: "accounts" } },
  ]);

  expect(await resume(sealed, { journal, runId: "completed" })).toMatchObject(COMPLETED);
  expect(ran).toEqual([]);

  expect(await resume(sealed, { journal, runId: "suspended", onQuestion: approving })).toMatchObject(COMPLETED);
  expect(ran.splice(0)).toEqual(["pay", "book", "file", "notify"]);

  // The dead owner's lease ends by the clock of the server that was dumped.
  const doubted = await resume(sealed, { journal, runId: "in-doubt", takeOver: true });
  expect(doubted).toMatchObject({ status: "suspended", waiting: [{ kind: "in-doubt", node: "pay" }] });
  const resolutions = forEachWait(doubted, { action: "complete" });
  expect(await resume(sealed, { journal, runId: "in-doubt", resolutions })).toMatchObject(COMPLETED);
  expect(ran).toEqual(["book", "file", "notify"]);

  expect(await execute(sealed, INPUT, { journal, onQuestion: approving })).toMatchObject(COMPLETED);
});
