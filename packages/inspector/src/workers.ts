// What the journal's queue says about who drives a run.
import type { Journal, Page, RunSummary, StoredRun } from "pactgraph";
import { isServed, withJournal } from "pactgraph/internal/runs";
import { decodeValue } from "pactgraph/internal/scheduler";
import { listUnservable } from "pactgraph/runs";
import type { ListedRun, Problem } from "./api.ts";
import { unless } from "./problems.ts";
import { showError } from "./show/values.ts";

/** `none` is a run that no worker serves or has ever had. A problem says why its workers do not take it now. */
export async function workersOf({ queue }: Journal, run: StoredRun): Promise<"serving" | "none" | Problem> {
  const asking = queue && withJournal(() => Promise.all([queue.entry(run.runId), queue.served()]));
  const [entry, served = []] = (await unless("upgrade_required", asking)) ?? [];
  if (entry?.problem) return showError(decodeValue(entry.problem) as Problem);
  if (isServed(served, run.graph, { fingerprint: run.fingerprint, version: run.plan.version ?? 1 })) return "serving";
  if (entry?.fingerprint === undefined) return "none";
  const remedy = "What you decide is kept until one does. Start a worker, or resume the run here.";
  return { code: "no_worker", message: `No worker holds this run's version of its graph. ${remedy}` };
}

export async function unservedRuns(journal: Journal, cursor: string | undefined): Promise<Page<ListedRun>> {
  const page = await listUnservable(journal, { cursor });
  const items: ListedRun[] = [];
  for (const { runId, reason } of page.items) {
    const summary = await unless<RunSummary>(
      "run_not_found",
      withJournal(() => journal.summary(runId)),
    );
    if (summary) items.push({ ...summary, unserved: showError(reason) });
  }
  return { ...page, items };
}
