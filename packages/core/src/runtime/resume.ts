import { PactError, refusal } from "../errors.ts";
import { differences } from "../graph/fingerprint.ts";
import type { Choice } from "../graph/placement.ts";
import { clearToRun, registryOf } from "../graph/preflight.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import type { Lease } from "../journal/journal.ts";
import type { JournalRecord, Migrated, Started } from "../journal/record.ts";
import { withJournal } from "../journal/recorder.ts";
import { Renaming } from "../journal/renaming.ts";
import { latestPlan, replay } from "../journal/replay.ts";
import type { RunState } from "../journal/run-state.ts";
import { RUN_LIMITS, withLimits } from "../limits.ts";
import { conduct, resultOf } from "./conduct.ts";
import { checkDecisions } from "./decisions.ts";
import { completion } from "./ending.ts";
import { migrate } from "./migrate.ts";
import { matchOpenItems } from "./open-items.ts";
import { checkOptions, type ResumeOptions, type Run } from "./options.ts";
import { Session } from "./session.ts";

interface Loaded {
  readonly state: RunState;
  /** Applied to `state`, but not yet recorded. */
  readonly migrated?: JournalRecord & Migrated;
}

/** Goes on with a stored run. Throws for what keeps it from going on, and then leaves the run as it was. */
export async function resume<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  options: ResumeOptions,
): Promise<Run<O, E>> {
  const { plan, code } = programOf(sealed);
  const { runId, journal, maxTokens, takeOver = false } = options ?? {};
  if (runId === undefined || journal === undefined) {
    throw new PactError("options_invalid", "resume needs the options runId and journal.");
  }
  checkOptions(options);
  const limits = withLimits(RUN_LIMITS, options.limits);

  // What can be refused without the lease is refused first, so that a mistake never fences a working owner.
  const records = await withJournal(() => journal.read(runId));
  let { state, migrated } = await load(sealed, records, options);
  matchOpenItems(state.scheduler, options);
  if (state.end?.status === "completed")
    return resultOf(runId, state.scheduler, completion(state.scheduler)) as Run<O, E>;
  const cleared = clearToRun(plan, options, state.choices);
  if (takeOver) {
    const parts = { runId, code, state, bindings: cleared.bindings, limits, lease: undefined };
    await checkDecisions(new Session(parts, options), options);
  }

  const lease: Lease = await withJournal(() => journal.acquire(runId, { takeOver }));
  let session: Session | undefined;
  try {
    const newer = await withJournal(() => journal.read(runId, records.length));
    if (newer.length > 0) ({ state, migrated } = await load(sealed, [...records, ...newer], options));
    const { bindings } = clearToRun(plan, options, state.choices);
    state.maxTokens = maxTokens ?? state.maxTokens;
    session = new Session({ runId, code, state, bindings, limits, lease }, options);
    const resumed: JournalRecord = { type: "resumed", at: Date.now(), ...(maxTokens && { maxTokens }) };
    await session.reopen(migrated ? [resumed, migrated] : [resumed], await checkDecisions(session, options));
  } catch (refused) {
    await (session?.recorder?.close() ?? withJournal(() => lease.release()).catch(() => {}));
    throw refused;
  }
  return (await conduct(session, true)) as Run<O, E>;
}

async function load(sealed: Sealed, records: readonly JournalRecord[], options: ResumeOptions): Promise<Loaded> {
  const program = programOf(sealed);
  const stored = latestPlan(records);
  const { fingerprint, plan } = sealed;
  if (stored.fingerprint === fingerprint) return { state: replay(records, { plan }) };
  if (options.migrate === undefined) throw graphChanged(stored, sealed);

  const state = replay(records);
  const { nodes = {}, keys = {}, by } = options.migrate;
  const move = { at: Date.now(), plan, nodes: Object.entries(nodes), keys: Object.entries(keys) };
  const { choices } = clearToRun(plan, options, keptChoices(state, new Renaming(stored.plan, move), options));
  const migrated = { type: "migrated", ...move, fingerprint, choices, ...(by !== undefined && { by }) } as const;
  await migrate(state, migrated, program);
  return { state, migrated };
}

export function graphChanged(stored: Started | Migrated, { plan }: Sealed): PactError {
  const issues = differences(stored.plan, plan).map((message) => ({ code: "graph_changed", message, blocking: true }));
  const remedy = "Resume it with the graph that it had, or accept the change with the migrate option.";
  return refusal("graph_changed", `The graph has changed since this run was stored. ${remedy}`, issues);
}

/** A migration keeps the choices that can still be had, and lets preflight make the others again. */
function keptChoices({ choices }: RunState, renaming: Renaming, options: ResumeOptions): Choice[] {
  const ids = new Set<string | null>(registryOf(options).capabilities.map(({ id }) => id));
  return choices
    .filter(({ selected }) => ids.has(selected))
    .map((kept) => ({ ...kept, node: renaming.path(kept.node) }));
}
