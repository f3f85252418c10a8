import type { Command } from "commander";
import { type Journal, listRuns, listWaiting, type RunStatus, readRun } from "pactgraph";
import { continuation } from "../continuation.ts";
import { type Flags, statuses, wholeNumber } from "../flags.ts";
import { DEFAULT_DB, withJournal } from "../journal.ts";
import { commandLine } from "../terminal/command-line.ts";
import { type Report, report } from "../terminal/output.ts";
import { table, time } from "../terminal/text.ts";

interface RunsFlags extends Flags {
  status?: RunStatus[];
  waiting?: boolean;
  limit?: number;
  cursor?: string;
}

export function addRuns(program: Command): void {
  program
    .command("runs")
    .description("list runs, newest first, or what they wait for")
    .option("--status <list>", "only these: running, interrupted, suspended, completed, failed, cancelled", statuses)
    .option("--waiting", "list the open questions and doubts, with the commands that settle them")
    .option("--limit <n>", "runs on a page (default: 50, at most 1000)", wholeNumber(1))
    .option("--cursor <cursor>", "go on where the page before ended")
    .action(async (flags: RunsFlags) => {
      report(await withJournal(flags, "empty", (journal) => (flags.waiting ? waits : runs)(journal, flags)));
    });
}

async function runs(journal: Journal, flags: RunsFlags): Promise<Report> {
  const { items, next } = await listRuns(journal, flags);
  const rows = items.map((run) => [run.runId, run.status, run.graph, time(run.updatedAt), run.labels.module ?? "-"]);
  const lines =
    rows.length > 0
      ? table([["RUN", "STATUS", "GRAPH", "UPDATED", "MODULE"], ...rows])
      : [`No ${flags.status ? "such " : ""}runs in ${flags.db ?? DEFAULT_DB}.`];
  return { json: { runs: items, next }, lines: [...lines, ...nextPage(next, flags)] };
}

async function waits(journal: Journal, flags: RunsFlags): Promise<Report> {
  const { items, next } = await listWaiting(journal, flags);
  const waiting: object[] = [];
  const lines: string[] = [];
  for (const runId of new Set(items.map(({ run }) => run.runId))) {
    const run = await readRun(journal, runId);
    lines.push(...(lines.length > 0 ? [""] : []), `Run ${runId} of ${run.graph}, ${run.status} ${time(run.updatedAt)}`);
    for (const item of run.waiting) {
      const ways = continuation({ ...run, waiting: [item] }, flags);
      waiting.push({ runId, ...item, commands: ways.commands });
      for (const line of ways.lines) lines.push(line);
    }
  }
  if (lines.length === 0) lines.push(next ? "Nothing waits on this page." : "Nothing waits.");
  return { json: { waiting, next }, lines: [...lines, ...nextPage(next, flags)] };
}

function nextPage(cursor: string | undefined, { db, status, waiting, limit }: RunsFlags): string[] {
  if (cursor === undefined) return [];
  return ["", "Next page:", `  ${commandLine("runs", [], { waiting, status: status?.join(), limit, cursor, db })}`];
}
