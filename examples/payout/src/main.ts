import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { resume } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { Ledger } from "./ledger.ts";
import { payout, reconcile } from "./payout.ts";

const USAGE =
  "Usage: ./verify.sh example payout [--early]\n\n  --early  kill the process before the transfer, not after";
const JITI = resolve(import.meta.dirname, "../../../node_modules/jiti/lib/jiti-cli.mjs");
const runId = "payout-1";

async function narrate(folder: string, moment: "before" | "after"): Promise<void> {
  const [journalPath, ledgerPath] = [join(folder, "runs.db"), join(folder, "ledger.jsonl")];
  const ledger = new Ledger(ledgerPath);
  const showLedger = (): void => {
    const transfers = ledger.transfers().map(({ id, euros }) => `${id} (${euros} euros)`);
    console.log(`   Ledger: ${transfers.join(", ") || "empty"}\n`);
  };

  console.log(`1. A child process starts a payout, and is killed just ${moment} the transfer.`);
  const doomed = [JITI, join(import.meta.dirname, "doomed.ts"), runId, journalPath, ledgerPath, moment];
  const { signal, status } = spawnSync(process.execPath, doomed, { stdio: "inherit" });
  console.log(`   It ended by ${signal ?? `exit code ${status}`}, with no result on record.`);
  showLedger();

  console.log("2. This process resumes the run.");
  const { sealed, registry } = payout(ledger);
  const journal = sqliteJournal(journalPath);
  // The owner is known to be dead, so there is no need to wait for its lease to run out.
  const found = await resume(sealed, { runId, registry, journal, takeOver: true });
  const doubt = found.status === "suspended" ? found.waiting[0] : undefined;
  if (doubt?.kind !== "in-doubt") throw new Error(`The run is ${found.status}, and not in doubt.`);
  console.log(`   "${doubt.node}" is single-shot, so it is not run again: the run is ${found.status}, in doubt.`);
  console.log(`   ${doubt.cause.message}`);
  showLedger();

  console.log("3. It looks in the ledger for the calls that the doubt lists.");
  for (const { capability, args, idempotencyKey } of doubt.calls) {
    console.log(`   ${capability} ${JSON.stringify(args)}, with the idempotency key ${idempotencyKey}`);
  }
  const resolution = reconcile(ledger, doubt);
  console.log(`   The resolution is "${resolution.action}".\n`);

  console.log("4. It resumes the run with that resolution.");
  const run = await resume(sealed, { runId, registry, journal, resolutions: { [doubt.id]: resolution } });
  journal.close();
  if (run.status !== "completed") throw new Error(`The run is ${run.status}.`);
  console.log(`   Receipt: ${run.output.receipt}`);
  showLedger();
  console.log(`Times the money moved: ${ledger.transfers().length}`);
}

function readFlags(): { early?: boolean; help?: boolean } {
  try {
    return parseArgs({ options: { early: { type: "boolean" }, help: { type: "boolean", short: "h" } } }).values;
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    process.exit(2);
  }
}

const { early, help } = readFlags();
if (help) {
  console.log(USAGE);
} else {
  const folder = mkdtempSync(join(tmpdir(), "payout-"));
  await narrate(folder, early ? "before" : "after").finally(() => rmSync(folder, { recursive: true }));
}
