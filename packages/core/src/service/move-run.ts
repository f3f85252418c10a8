// Moves a stored run to the plan in hand: by a migration that was asked for, or by itself if the graph is the same.

import type { ResumeOptions } from "../driver/options.ts";
import { trustOf } from "../graph/fingerprint.ts";
import { choicesToKeep, hasGotWorse, isOutdated } from "../graph/placement.ts";
import { withKeysOf } from "../graph/plan.ts";
import { clearToRun, registryOf } from "../graph/preflight.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import { applyMigration } from "../journal/migration.ts";
import type { JournalRecord } from "../journal/record.ts";
import { Renaming } from "../journal/renaming.ts";
import * as records from "../lifecycle/records.ts";
import { takeSentResults } from "../stored/decide.ts";
import type { LoadedRun } from "../stored/load.ts";
import { fitsAsItIs, graphChanged, migrate, refuseDowngrade } from "../stored/migrate.ts";

/**
 * Even a run whose graph is unchanged must move if the plan in hand says something else of untrusted content, or if a
 * capability is not what the run stored of it. Throws `graph_changed`.
 */
export function mustMove(sealed: Sealed, { scheduler, stored }: LoadedRun, options: ResumeOptions): boolean {
  const { plan, fingerprint } = sealed;
  if (stored.fingerprint !== fingerprint) {
    if (options.migrate === undefined) throw graphChanged(stored, sealed);
    return true;
  }
  if (scheduler.end?.status === "completed") return false;
  const [{ choices }, registry] = [scheduler, registryOf(options)];
  if (isOutdated(plan, trustOf(stored.plan), choices, registry)) return true;
  if (options.migrate === undefined) return false;
  // Only `migrate` lets a run do without a capability that it chose.
  const made = choices.filter(({ selected }) => selected !== null);
  return choicesToKeep(made, registry).length < made.length || hasGotWorse(plan, choices, registry);
}

/** Applies the move to a run that was replayed from its start, and gives the records for it. */
export async function moveRun(
  sealed: Sealed,
  run: LoadedRun,
  options: ResumeOptions,
  at: number,
): Promise<JournalRecord[]> {
  const { scheduler, stored } = run;
  const { plan, fingerprint } = sealed;
  const { journal, runId, migrate: { nodes = {}, keys = {}, by } = {} } = options;

  if (stored.fingerprint === fingerprint && fitsAsItIs(scheduler, plan)) {
    const kept = choicesToKeep(scheduler.choices, options.migrate && registryOf(options));
    const { choices } = clearToRun(plan, options, kept);
    // Renames lead from another graph, so a run that has this one already takes none.
    const move = { plan: withKeysOf(plan, stored.plan), nodes: [], keys: [], choices, isSameGraph: true } as const;
    const migrated = records.migrated({ ...move, fingerprint }, at, by);
    applyMigration(scheduler, migrated);
    return [migrated];
  }

  refuseDowngrade(stored.plan, plan);
  const results = await takeSentResults(journal, runId, scheduler, options, at);
  const move = { plan, nodes: Object.entries(nodes), keys: Object.entries(keys) };
  const renaming = new Renaming(stored.plan, move);
  const kept = choicesToKeep(scheduler.choices, registryOf(options));
  const renamed = kept.map((choice) => ({ ...choice, node: renaming.path(choice.node) }));
  const { choices } = clearToRun(plan, options, renamed);
  const migrated = records.migrated({ ...move, fingerprint, choices }, at, by);
  await migrate(scheduler, migrated, programOf(sealed));
  return [...results, migrated];
}
