import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { DefiniteError, execute, type Journal, type Run, readRun, resume, send } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { fakeClock } from "pactgraph/testing";
import { order } from "./order.ts";

const USAGE = "Usage: ./verify.sh example order";
const say = (line: string): void => console.log(`   ${line}`);

const { sealed, registry } = order({
  reserve(item) {
    say(`Warehouse: reserved the ${item}.`);
    return item;
  },
  release: (hold) => say(`Warehouse: released the ${hold}.`),
  ship(hold) {
    if (hold === "piano") throw new DefiniteError("The carrier refuses it.");
    say(`Warehouse: shipped the ${hold}.`);
    return "P-1";
  },
});

async function narrate(journal: Journal): Promise<void> {
  const clock = fakeClock(new Date("2030-01-01"));
  const on = (runId: string) => ({ journal, runId, registry, clock });
  async function report(run: Run): Promise<void> {
    const won = (await readRun(journal, run.runId)).steps.find(({ node }) => node === "sale/first");
    const waits = run.pending.map((wait) => (wait.kind === "topic" ? `"${wait.topic}"` : wait.dueAt?.toISOString()));
    if (run.status === "suspended") say(`Suspended, until the first of: ${waits.join(", ")}.`);
    if (run.status === "completed")
      say(`"${won?.outcome}" won. Outcome: ${run.outcome}. Undone: ${run.undone.join(", ") || "nothing"}.`);
    if (run.status === "failed") throw run.error;
  }
  async function place(item: string, story: string): Promise<void> {
    console.log(`\n${story}`);
    await report(await execute(sealed, { item }, on(item)));
  }

  await place("kettle", "1. A payment's webhook comes twice on the next day. Nothing wakes the run for a week.");
  await clock.advance("1d");
  const webhook = { topic: "paid", payload: { euros: 40 }, id: "evt_81" } as const;
  await send(sealed, { ...on("kettle"), ...webhook });
  await send(sealed, { ...on("kettle"), ...webhook });
  await clock.advance("1w");
  await report(await resume(sealed, on("kettle")));

  await place("lamp", "2. The customer cancels, and a payment comes an hour later.");
  await send(sealed, { ...on("lamp"), topic: "cancelled", payload: {} });
  await clock.advance("1h");
  await send(sealed, { ...on("lamp"), ...webhook });
  await report(await resume(sealed, on("lamp")));

  await place("chair", "3. Nothing comes for three days.");
  await clock.advance("3d");
  await report(await resume(sealed, on("chair")));

  await place("piano", "4. The payment comes, but the carrier refuses the parcel.");
  await send(sealed, { ...on("piano"), ...webhook });
  await report(await resume(sealed, on("piano")));
}

function wantsHelp(): boolean | undefined {
  try {
    return parseArgs({ options: { help: { type: "boolean", short: "h" } } }).values.help;
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

if (wantsHelp()) {
  console.log(USAGE);
} else {
  console.log("Four orders, in a SQLite journal. The clock and the warehouse are fakes.");
  const folder = mkdtempSync(join(tmpdir(), "order-"));
  const journal = sqliteJournal(join(folder, "runs.db"));
  await narrate(journal).finally(() => {
    journal.close();
    rmSync(folder, { recursive: true });
  });
}
