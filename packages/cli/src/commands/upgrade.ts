import type { Command } from "commander";
import type { Flags } from "../flags.ts";
import { journalName, upgradeJournal } from "../journal.ts";
import { report } from "../terminal/output.ts";

export function addUpgrade(program: Command): void {
  program
    .command("upgrade")
    .description("bring a journal's tables up to this version")
    .action(async (flags: Flags) => {
      const { from, to } = await upgradeJournal(flags);
      const tables = `The tables in ${journalName(flags)}`;
      const change = from === 0 ? "were made" : `were upgraded from migration ${from} to ${to}`;
      report({ json: { from, to }, lines: [`${tables} ${from === to ? "are up to date" : change}.`] });
    });
}
