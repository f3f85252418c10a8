import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { execute, readRun, resume } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { expect, test } from "vitest";
import { connect, forEachWait, freshName } from "./support/database.ts";
import { proxy } from "./support/proxy.ts";
import { tally } from "./support/tally.ts";

const DONE = { status: "completed", output: { n: 60 } };
const DYING = fileURLToPath(new URL("support/dying.ts", import.meta.url));

test("an effect starts only once all steps before it are stored, and its result is stored before the next", async () => {
  const journal = postgresJournal(connect(), { schema: freshName(), sync: "effects" });
  const seen: unknown[] = [];
  const sealed = tally(async (name, n) => {
    if (name === "count" && (n % 10 !== 1 || n === 1)) return;
    const finished = (await journal.read("r")).flatMap((record) => (record.type === "finished" ? record.node : []));
    seen.push(name === "count" ? finished.at(-1) : finished.filter((node) => node === "count").length);
  });
  expect(await execute(sealed, {}, { journal, runId: "r" })).toMatchObject(DONE);
  expect(seen).toEqual([10, "mail", 20, "pay", 30, "mail", 40, "pay", 50, "mail", 60]);
  expect(await readRun(journal, "r")).toMatchObject({ status: "completed" });
});

test("plain steps go on while the database is silent, and no effect follows them", async () => {
  const line = await proxy();
  const journal = postgresJournal(connect({ connectionString: line.url }), {
    schema: freshName(),
    sync: "effects",
    leaseMs: 1000,
  });
  const ran: string[] = [];
  const stop = new AbortController();
  const sealed = tally((name, n) => {
    if (ran.push(`${name} ${n}`) === 1) {
      void line.at("finished", "goes silent");
      line.refuse("hang up", Infinity);
    }
    if (n === 10) stop.abort();
  });
  const run = await execute(sealed, {}, { journal, signal: stop.signal });
  expect(run).toMatchObject({ status: "failed", error: { code: "journal_failed" } });
  expect(ran.at(-1)).toBe("count 10");
});

test.each(["count 7", "mail 30", "pay 40", "count 41", "count 59"])(
  "kill -9 in %s repeats no payment",
  async (last) => {
    const schema = freshName();
    const child = spawnSync(process.execPath, ["--import", "jiti/register", DYING, schema, last], { encoding: "utf8" });
    expect(child.signal, child.stderr).toBe("SIGKILL");
    const ran = child.stdout.trim().split("\n");
    const sealed = tally((name, n) => ran.push(`${name} ${n}`));
    const options = { journal: postgresJournal(connect(), { schema, sync: "effects" }), runId: "r", takeOver: true };
    let run = await resume(sealed, options);
    expect(run.status).toBe(last.startsWith("pay") ? "suspended" : "completed");
    run = await resume(sealed, { ...options, resolutions: forEachWait(run, { action: "complete", outcome: "done" }) });
    expect(run).toMatchObject(DONE);
    expect(ran.filter((step) => step.startsWith("pay"))).toEqual(["pay 20", "pay 40", "pay 60"]);
    expect(ran.filter((step) => step.startsWith("mail"))).toHaveLength(last.startsWith("mail") ? 4 : 3);
  },
);
