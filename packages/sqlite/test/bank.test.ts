import { copyFileSync } from "node:fs";
import { readRun, resume } from "pactgraph";
import { expect, test } from "vitest";
import { bankCases } from "./fixtures/bank.cases.ts";
import { bank } from "./fixtures/bank.graph.ts";
import { site, soleId } from "./support/site.ts";

function openCopy() {
  const { db, open } = site();
  copyFileSync(new URL("fixtures/bank-2.db", import.meta.url), db);
  return open();
}

bankCases(openCopy, new URL("fixtures/bank-2.keys.json", import.meta.url));

test("an amount that is typed into a stored approval is not transformed again", async () => {
  const [journal, done] = [openCopy(), [] as string[]];
  const { graphs, registry } = bank((what) => done.push(what));
  const stored = await readRun(journal, "transformed");
  expect(stored.waiting).toMatchObject([{ data: { args: { amount: 25_000 } } }]);
  const answers = { [soleId(stored)]: { value: { approved: true, args: { amount: 8000 } } } };
  await resume(graphs.ruled, { journal, registry, runId: "transformed", answers });
  expect(done).toEqual(["transformed wire 8000"]);
});
