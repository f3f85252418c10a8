// The first process. It starts the payout, and dies where a crash hurts most.
import { execute } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { Ledger } from "./ledger.ts";
import { payout } from "./payout.ts";

const [runId, journalPath, ledgerPath, moment] = process.argv.slice(2) as [string, string, string, string];
const ledger = new Ledger(ledgerPath);

const { sealed, registry } = payout({
  transfer(order) {
    if (moment === "after") ledger.transfer(order);
    process.kill(process.pid, "SIGKILL");
    throw new Error("SIGKILL did not end the process.");
  },
});
await execute(sealed, { to: "the bakery", euros: 120 }, { runId, registry, journal: sqliteJournal(journalPath) });
