import type { Command } from "commander";
import { type Journal, listRuns, type RunQuery, type RunStatus } from "pactgraph";
import { listWaitingRuns } from "pactgraph/explain";
import { continuation, offering } from "../continuation.ts";
import { type Flags, labels, statuses, wholeNumber } from "../flags.ts";
import { journalName, withJournal } from "../journal.ts";
import { commandLine } from "../terminal/command-line.ts";
import { type Report, report } from "../terminal/output.ts";
import { explained, indented, table, time } from "../terminal/text.ts";

interface RunsFlags extends Flags {
  status?: RunStatus[];
  graph?: string;
  label?: Record<string, string>;
  waiting?: boolean;
  limit?: number;
  cursor?: string;
}

export function addRuns(program: Command): void {
  program
    .command("runs")
    .description("list runs, newest first, or what they wait for")
    .option("--status <list>", "only these: running, interrupted, suspended, completed, failed, cancelled", statuses)
    .option("--graph <name>", "only runs of this graph")
    .option("--label <name=value>", "only runs with this label (repeatable)", labels)
    .option("--waiting", "list the open questions, doubts, timers and topics, with the commands that settle them")
    .option("--limit <n>", "runs on a page (default: 50, at most 1000)", wholeNumber(1))
    .option("--cursor <cursor>", "go on where the page before ended")
    .action(async (flags: RunsFlags) => {
      report(await withJournal(flags, "empty", (journal) => (flags.waiting ? waitingRuns : runs)(journal, flags)));
    });
}

function queryOf({ status, graph, label, limit, cursor }: RunsFlags): Partial<RunQuery> {
  return { status, graph, labels: label, cursor, ...(limit && { limit }) };
}

async function runs(journal: Journal, flags: RunsFlags): Promise<Report> {
  const { items, next } = await listRuns(journal, queryOf(flags));
  const rows = items.map((run) => [run.runId, run.status, run.graph, time(run.updatedAt), run.labels.module ?? "-"]);
  const none = `No ${(flags.status ?? flags.graph ?? flags.label) !== undefined ? "such " : ""}runs in ${journalName(flags)}.`;
  const lines = rows.length > 0 ? table([["RUN", "STATUS", "GRAPH", "UPDATED", "MODULE"], ...rows]) : [none];
  return { json: { runs: items, next }, lines: [...lines, ...nextPage(next, flags)] };
}

async function waitingRuns(journal: Journal, flags: RunsFlags): Promise<Report> {
  const page = await listWaitingRuns(journal, queryOf(flags));
  const { next } = page;
  const unreadable = (page.unreadable ?? []).map(({ runId, error: { code, message } }) => ({
    runId,
    error: { code, message },
  }));
  const waiting: object[] = [];
  const pending: object[] = [];
  const lines: string[] = [];
  for (const { run, ...waits } of page.items) {
    const { runId, status } = run;
    const commandsFor = (part: Partial<typeof waits>): string[] =>
      continuation({ runId, ...waits, waiting: [], pending: [], ...part }, flags).commands;
    for (const item of waits.waiting) waiting.push({ runId, ...item, commands: commandsFor({ waiting: [item] }) });
    for (const item of waits.pending) pending.push({ runId, ...item, commands: commandsFor({ pending: [item] }) });
    lines.push(...(lines.length > 0 ? [""] : []), `Run ${runId} of ${run.graph}, ${status} ${time(run.updatedAt)}`);
    for (const line of continuation({ runId, ...waits }, flags).lines) lines.push(line);
  }
  if (lines.length === 0) lines.push(next ? "Nothing waits on this page." : "Nothing waits.");
  for (const { runId, error } of unreadable)
    lines.push("", `Run ${runId} cannot be read:`, ...indented(explained(error)));
  return {
    json: { waiting, ...(pending.length > 0 && { pending }), next, ...(unreadable.length > 0 && { unreadable }) },
    lines: [...lines, ...nextPage(next, flags)],
  };
}

function nextPage(cursor: string | undefined, flags: RunsFlags): string[] {
  if (cursor === undefined) return [];
  const { waiting, graph, limit, db, schema } = flags;
  const label = Object.entries(flags.label ?? {}).map((pair) => pair.join("="));
  const status = flags.status?.join();
  return offering("Next page:", commandLine("runs", [], { waiting, status, graph, label, limit, cursor, db, schema }))
    .lines;
}
