// A decision about a run that another process drives is left in the run's mail, for that process to go on with.

import type { Journal, StoredRun } from "pactgraph";
import { hasCode } from "pactgraph/internal/library";
import { isServed } from "pactgraph/internal/runs";
import type { AnswerOptions } from "pactgraph/runs";
import type { ResumeFlags } from "./flags.ts";
import type { GraphModule } from "./module.ts";
import { commandLine } from "./terminal/command-line.ts";
import { report } from "./terminal/output.ts";

/**
 * Whether the run has an owner, or rests between the visits of a worker that is still there.
 * Going on with it here would run its nodes on the wrong machine, and keep its events from those who watch it.
 */
export async function isDrivenElsewhere(
  { queue }: Journal,
  { runId, status, graph, fingerprint, plan }: StoredRun,
): Promise<boolean> {
  if (status === "running") return true;
  if (queue === undefined || (status !== "suspended" && status !== "interrupted")) return false;
  try {
    if ((await queue.entry(runId)).lastEvent === 0) return false;
    return isServed(await queue.served(), graph, { fingerprint, version: plan.version ?? 1 });
  } catch (error) {
    // The tables are from before there were workers.
    if (hasCode(error, "upgrade_required")) return false;
    throw error;
  }
}

export async function handOver(
  journal: Journal,
  module: GraphModule,
  decisions: AnswerOptions,
  flags: ResumeFlags,
): Promise<void> {
  const { runId } = decisions;
  const { journalRuns } = await import("pactgraph/runs");
  await journalRuns(journal).answer(module.graph, decisions);
  const command = commandLine("resume", [runId], {
    db: flags.db,
    schema: flags.schema,
    module: flags.module,
    "take-over": true,
  });
  report({
    json: { runId, status: "running", commands: [command] },
    lines: [
      `Recorded. The process that drives the run ${runId} goes on with it.`,
      "",
      "If that process is gone:",
      `  ${command}`,
    ],
  });
}
