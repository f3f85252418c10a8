import type { Command } from "commander";
import type { Entry, Envelope, Incident, Journal, Step, StoredRun } from "pactgraph";
import { readChanges, readRun, readState } from "pactgraph";
import { wordIncident } from "pactgraph/explain";
import { continuation } from "../continuation.ts";
import { type Flags, wholeNumber } from "../flags.ts";
import { withJournal } from "../journal.ts";
import { type Report, report } from "../terminal/output.ts";
import { count, explained, indented, named, preview, quoted, table, time } from "../terminal/text.ts";

export function addShow(program: Command): void {
  program
    .command("show")
    .description("show a run's steps, writes, decisions and state")
    .argument("<run>", "the run's id")
    .option("--step <n>", "show the whole state after this step; 0 is the start", wholeNumber(0))
    .action(async (runId: string, flags: Flags & { step?: number }) => {
      const { step } = flags;
      const shown = await withJournal(flags, "refuse", async (journal) =>
        step === undefined ? history(await readRun(journal, runId), flags) : stateAt(journal, runId, step),
      );
      report(shown);
    });
}

function history(run: StoredRun, flags: Flags): Report {
  const { envelope, plan: _, ...facts } = run;
  const { inputTokens, outputTokens, estimated } = run.usage;
  const tokens = `${inputTokens} in, ${outputTokens} out${estimated ? " (estimated)" : ""}`;
  const state = entriesOf(envelope);
  const next = continuation(run, flags);

  // Slot n holds step n and what happened after it.
  const slots = [[], ...run.steps.map(describeStep)];
  for (const { step, id, reason } of run.checkpoints) slots[step]?.push(`        checkpoint ${id}: ${reason}`);
  for (const incident of run.incidents) {
    const slot = slots[incident.afterStep];
    for (const line of describeIncident(incident)) slot?.push(`      ${line}`);
  }
  return {
    json: { ...facts, state: Object.fromEntries(state), commands: next.commands },
    lines: [
      ...table([
        ["Run", run.runId],
        ["Graph", run.labels.module ? `${run.graph} (${run.labels.module})` : run.graph],
        ["Status", run.outcome ? `${run.status}: ${run.outcome}` : run.status],
        ["Started", time(run.createdAt)],
        ["Updated", time(run.updatedAt)],
        ...(inputTokens + outputTokens > 0 ? [["Tokens", tokens]] : []),
        ...(run.current.length > 0 ? [["At", run.current.join(", ")]] : []),
        ...(run.undone.length > 0 ? [["Undone", run.undone.join(", ")]] : []),
      ]),
      ...(run.error ? inDetail(run.error) : []),
      "",
      `History (${count(run.steps.length, "step")})`,
      ...slots.flat(),
      "",
      "State",
      ...indented(table(state.map(([key, entry]) => [key, sourceOf(entry), preview(entry.value)]))),
      ...next.lines,
    ],
  };
}

function describeStep({ step, node, type, outcome, to, writes }: Step): string[] {
  const route = to === undefined ? outcome : `${outcome} → ${to}`;
  return [
    `${String(step).padStart(4)}  ${node}${type === "join" ? " (join)" : ""}: ${route}`,
    ...writes.map((write) => {
      const { key, origin, patches, value, update } = write;
      if ("update" in write) return `        ${key} += ${preview(update)} (${origin})`;
      return `        ${key} ${patches ? `edited in ${count(patches.length, "place")}` : `= ${preview(value)}`} (${origin})`;
    }),
  ];
}

function describeIncident(incident: Incident): string[] {
  const { title, prompt, error, changes = [] } = wordIncident(incident, preview);
  return [
    `${title} at ${time(incident.at)}`,
    ...(prompt === undefined ? [] : quoted(prompt)),
    ...indented([...(error ? inDetail(error) : []), ...changes]),
  ];
}

function inDetail(error: NonNullable<StoredRun["error"]>): string[] {
  const details = Object.entries(error.details ?? {}).flatMap(([name, value]) => named(`details.${name}`, value));
  return [...explained(error), ...indented(details)];
}

async function stateAt(journal: Journal, runId: string, step: number): Promise<Report> {
  const state = entriesOf(await readState(journal, runId, { step }));
  const changes = await readChanges(journal, runId, { step });
  return {
    json: { runId, step, state: Object.fromEntries(state), changes },
    lines: [
      `Run ${runId} after step ${step}, which wrote ${changes.map(({ key }) => key).join(", ") || "nothing"}`,
      ...state.flatMap(([key, entry]) => named(`${key} (${sourceOf(entry)})`, entry.value)),
    ],
  };
}

function entriesOf(envelope: Envelope): [string, Entry][] {
  return envelope.keys().map((key) => [key, envelope.get(key) as Entry]);
}

function sourceOf({ origin, writer }: Entry): string {
  return writer === undefined ? origin : `${origin}, from ${writer}`;
}
