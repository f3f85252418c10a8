import { copyFileSync, existsSync } from "node:fs";
import { join } from "node:path";
import Database from "better-sqlite3";
import { execute } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { expect, test } from "vitest";
import ask from "./modules/ask.ts";
import { project } from "./project.ts";

const sealed = ask.graph;
const { cli, json, shell, cwd } = project();

/** The runs 0 to 3, which all wait. The even ones are Ann's. */
async function stocked(db: string) {
  const journal = sqliteJournal(join(cwd, db));
  for (const [index, customer] of ["ann o'k", "bob", "ann o'k", "bob"].entries()) {
    await execute(sealed, { text: "Word?" }, { journal, runId: `${index}`, labels: { customer, rule: "a=b" } });
  }
  journal.close();
  return `--db=${db}`;
}
const idsOf = (items: { runId: string }[]) => items.map(({ runId }) => runId).join("");

test("a first run that is refused leaves no journal", () => {
  expect(json("run", "ask.ts", "--input", '{"text": 7}')).toMatchObject({ exit: 2 });
  expect(existsSync(join(cwd, ".pactgraph"))).toBe(false);
});

test("runs filters by labels and graph, also on the next page", async () => {
  const db = await stocked("filters.db");
  const anns = ["--label", "customer=ann o'k", "--label", "rule=a=b", "--graph", sealed.plan.name, db];
  expect(idsOf(json("runs", ...anns).runs)).toBe("20");
  expect(idsOf(json("runs", "--waiting", ...anns).waiting)).toBe("20");
  const next = cli("runs", "--limit=1", ...anns)
    .stdout.trim()
    .split("\n")
    .at(-1);
  expect(JSON.parse(shell(`${next} --limit=9 --json`).stdout).runs).toMatchObject([{ runId: "0" }]);
  expect(next).toContain("--graph");
  expect(cli("runs", "--graph=other", db).stdout).toMatch(/^No such runs/);
  expect(json("runs", "--label=__proto__=x", db).runs).toEqual([]);
});

test("a run with damaged labels is named, and hides no other", async () => {
  const db = await stocked("damaged.db");
  new Database(join(cwd, "damaged.db")).exec("UPDATE runs SET labels = '{' WHERE id = '1'").close();
  expect(idsOf(json("runs", db).runs)).toBe("3210");
  const { waiting, unreadable } = json("runs", "--waiting", db);
  expect([idsOf(waiting), idsOf(unreadable)]).toEqual(["320", "1"]);
});

test.each([
  [["runs", "--label", "customer"], "name=value"],
  [["runs", "--label", "a=1", "--label", "a=2"], "one value"],
  [["runs", "--schema", "agents"], "postgres://"],
  [["upgrade", "--db", "typo.db"], "no journal"],
])("%j is refused", (args, reason) => {
  expect(json(...args)).toMatchObject({ exit: 2, error: { message: expect.stringContaining(reason) } });
});

test("upgrade migrates a file of the first release, once", () => {
  copyFileSync(new URL("../../sqlite/test/fixtures/format-1.db", import.meta.url), join(cwd, "old.db"));
  expect(json("upgrade", "--db=old.db")).toEqual({ exit: 0, from: 1, to: expect.any(Number) });
  expect(cli("upgrade", "--db=old.db").stdout).toBe("The tables in old.db are up to date.\n");
});
