// Takes a run as far as it can go, and reports where it stands.

import type { Journal, Question, ResumeOptions, Run, StoredRun } from "pactgraph";
import { PactError, readRun, resume } from "pactgraph";
import { hasCode } from "pactgraph/authoring";
import { resumeOrHandOver } from "pactgraph/runs";
import { answerSchemaAt, hintOf, parseAnswer } from "./answers.ts";
import { continuation, describeWaiting, offering } from "./continuation.ts";
import { type DriveFlags, decider, migrationOf, type ResumeFlags } from "./flags.ts";
import { cancellation } from "./interrupt.ts";
import { withJournal } from "./journal.ts";
import { type GraphModule, loadModuleOf } from "./module.ts";
import { commandLine } from "./terminal/command-line.ts";
import { EXIT, report } from "./terminal/output.ts";
import { showProgress } from "./terminal/progress.ts";
import { atTerminal, readReply } from "./terminal/replies.ts";
import { count, explained, named } from "./terminal/text.ts";

type Options = ResumeOptions & { signal: AbortSignal };
type Decisions = Pick<ResumeOptions, "answers" | "resolutions">;

export interface Driving {
  module: GraphModule;
  journal: Journal;
  runId: string;
  flags: DriveFlags;
}

/** `begin` makes the first call of `execute` or `resume`. It gives nothing if it has left the run to another process. */
export async function drive(driving: Driving, begin: (options: Options) => Promise<Run | undefined>): Promise<void> {
  const { module, journal, runId, flags } = driving;
  const { maxSteps, maxTokens } = flags;
  const options: Options = {
    runId,
    journal,
    registry: module.registry,
    signal: cancellation(),
    ...(maxSteps && { maxSteps }),
    ...(maxTokens && { maxTokens }),
    ...(!flags.quiet && !flags.json && { onEvent: showProgress() }),
  };
  const first = await begin(options);
  if (first === undefined) return reportHandOver(driving);
  let run = first;

  // The run is suspended while a person thinks, so it holds no lease and a closed terminal costs nothing.
  const left = new Set<string>();
  while (run.status === "suspended" && flags.ask && !flags.json && atTerminal()) {
    const question = run.waiting.find((item): item is Question => item.kind === "question" && !left.has(item.id));
    if (question === undefined) break;
    run = (await ask(question, driving, options)) ?? run;
    left.add(question.id);
  }
  await reportRun(run, driving);
}

/** Goes on with a stored run. What `decide` returns is left to the run's owner or its workers, if it has any. */
export function driveStored(
  runId: string,
  flags: ResumeFlags,
  decide?: (stored: StoredRun, module: GraphModule) => Decisions,
): Promise<void> {
  return withJournal(flags, "refuse", async (journal) => {
    const stored = await readRun(journal, runId);
    const module = await loadModuleOf(stored, flags.module);
    const migrate = migrationOf(flags);
    const { takeOver = false } = flags;
    const decisions = decide?.(stored, module);
    const goOn = decisions ? resumeOrHandOver : resume;
    await drive({ module, journal, runId, flags }, (options) =>
      goOn(module.graph, { ...options, ...decisions, takeOver, ...(migrate && { migrate }) }),
    ).catch(nameTheFlag);
  });
}

const REMEDIES = new Map([
  ["run_busy", "If its owner is gone, add --take-over."],
  ["graph_changed", "To accept the change, add --migrate, or --rename-node, --rename-key and --drop-key."],
  ["migration_invalid", "The flags are --rename-node old=new, --rename-key old=new and --drop-key key."],
]);

/** The library's remedies name its own options. */
function nameTheFlag(error: unknown): never {
  if (!(error instanceof PactError && REMEDIES.has(error.code))) throw error;
  throw new PactError(error.code, `${error.message}\n${REMEDIES.get(error.code)}`, { issues: error.issues });
}

/** Nothing if the question is left for later. */
async function ask(question: Question, { module, flags }: Driving, options: Options): Promise<Run | undefined> {
  const shape = answerSchemaAt(module.graph.plan, question.node);
  const invitation = `Answer (${hintOf(shape)}), or Enter to leave it for later: `;
  let lines = ["", ...describeWaiting(question)];
  while (!options.signal.aborted) {
    const reply = await readReply(lines, invitation, options.signal);
    if (options.signal.aborted) break;
    if (reply === undefined) return undefined;
    const answers = { [question.id]: { value: parseAnswer(reply, shape), by: decider(flags) } };
    try {
      return await resume(module.graph, { ...options, answers });
    } catch (error) {
      if (!hasCode(error, "answer_invalid")) throw error;
      lines = explained(error);
    }
  }
  // With its signal aborted, this only records the cancellation.
  return resume(module.graph, options);
}

function reportHandOver({ runId, flags: { db, schema, module } }: Driving): void {
  const command = commandLine("resume", [runId], { db, schema, module, "take-over": true });
  const { commands, lines } = offering("To go on here, if that process is gone for good:", command);
  const recorded = `Recorded. The owner of the run ${runId}, or a worker, goes on with it.`;
  report({ json: { runId, status: "running", commands }, lines: [recorded, ...lines] });
}

async function reportRun(run: Run, { module, journal, flags }: Driving): Promise<void> {
  const { envelope: _, ...result } = run;
  const { runId, status, usage, pending, undone } = run;
  const waiting = run.status === "suspended" ? run.waiting : [];
  const accepts = status === "completed" ? [] : await acceptedBy(journal, runId);
  const next = continuation({ runId, accepts, waiting, pending, plan: module.graph.plan }, flags);
  const tokens = usage.inputTokens + usage.outputTokens;
  const outcome = run.status === "completed" ? `: ${run.outcome}` : "";
  const output = run.status === "completed" ? Object.entries(run.output as object) : [];
  report({
    json: { ...result, commands: next.commands },
    lines: [
      `Run ${runId} ${status}${outcome}${tokens > 0 ? ` (${usage.estimated ? "about " : ""}${count(tokens, "token")})` : ""}`,
      ...output.flatMap(([key, value]) => named(key, value)),
      ...(run.status === "failed" ? explained(run.error) : []),
      ...(undone.length > 0 ? [`Undone: ${undone.join(", ")}`] : []),
      ...next.lines,
    ],
    exitCode: EXIT[status],
  });
}

/** The run may have failed because its journal did, and is then to be resumed once that is back. */
async function acceptedBy(journal: Journal, runId: string): Promise<StoredRun["accepts"]> {
  return (await readRun(journal, runId).catch(() => undefined))?.accepts ?? ["resume"];
}

/** Short enough to type. */
export function newRunId(): string {
  return crypto.randomUUID().slice(-12);
}
