import { execute, listRuns, resume } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { describe, expect, test } from "vitest";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { deskCases } from "../../sqlite/test/fixtures/desk.cases.ts";
// biome-ignore lint/style/noRestrictedImports: as above
import { shopCases } from "../../sqlite/test/fixtures/shop.cases.ts";
import { connect, forEachWait, restore } from "./support/database.ts";
import { approving, COMPLETED, INPUT, payroll } from "./support/payroll.ts";

async function load(dump: string) {
  return postgresJournal(connect({ connectionString: await restore(dump) }));
}

describe("agents, maps and forks in a dump of format 1", () => deskCases(() => load("desk-1.sql")));
describe.each(["shop-2.sql", "shop-2-plan-apart.sql"])(
  "waits, undos, queued runs and a thread in %s, of format 2",
  (name) => shopCases(() => load(name)),
);

test("a dump of format 1 is loaded, and its runs go on from where they stood", async () => {
  const journal = await load("format-1.sql");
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
