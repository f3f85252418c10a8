// Where a stored run stands now. Every command begins with this, and asks the lifecycle what follows from it.
import type { Sealed } from "../graph/seal.ts";
import { withOpenJournal } from "../journal/complete.ts";
import type { RunStatus } from "../journal/journal.ts";
import type { QueueEntry, ReadSoFar } from "../journal/queue.ts";
import type { RunInPhase } from "../lifecycle/commands.ts";
import { phaseOf } from "../lifecycle/phase.ts";
import { checkOptions, rule } from "../options.ts";
import type { Waiting } from "../scheduler/status.ts";
import { openWaits } from "../scheduler/waking.ts";
import { type LoadedRun, loadRun } from "../stored/load.ts";
import { type Delivery, NO_MAIL, readOrders } from "../stored/mail.ts";
import { graphChanged } from "../stored/migrate.ts";
import { waitingIn } from "../stored/read-run.ts";
import type { Service } from "./service.ts";

/** A run at one moment, with the decisions and the cancel that wait in its mail. */
export interface CurrentRun extends LoadedRun, RunInPhase {
  readonly entry: QueueEntry;
  readonly status: RunStatus;
  readonly mail: Delivery;
}

export function checkRunId(runId: unknown): void {
  checkOptions({ runId }, { runId: rule.name }, ["runId"]);
}

const WITH_RECORDS: ReadSoFar = { length: 0 };

export function entryOf({ journal }: Service, runId: string, since?: ReadSoFar): Promise<QueueEntry> {
  checkRunId(runId);
  return withOpenJournal(journal, () => journal.queue.entry(runId, since));
}

/** Throws `run_not_found`, `journal_unreadable` or `journal_failed`. */
export async function look(service: Service, runId: string, inHand?: Sealed): Promise<CurrentRun> {
  return runAt(service, await entryOf(service, runId, WITH_RECORDS), inHand);
}

/** For whoever has just taken the run's lease: the run as it would be without that. */
export async function lookAsOwner(service: Service, runId: string, inHand?: Sealed): Promise<CurrentRun> {
  return runAt(service, { ...(await entryOf(service, runId, WITH_RECORDS)), owned: false }, inHand);
}

/** The run as it was when the entry was read, even if it has gone on since. */
export async function runAt({ journal }: Service, entry: QueueEntry, inHand?: Sealed): Promise<CurrentRun> {
  const { runId, length, records, mailLength, status } = entry;
  const loaded = await loadRun(journal, runId, { inHand, length, records });
  const mail = mailLength > 0 && status !== "completed" ? await readOrders(journal, runId, loaded.scheduler) : NO_MAIL;
  return currentRun(entry, loaded, mail);
}

/** For a caller that gets the run's result. A worker's snapshot may lack the long lists that a result shows. */
export async function withLists({ journal }: Service, run: CurrentRun, inHand?: Sealed): Promise<CurrentRun> {
  if (run.scheduler.unlisted === undefined) return run;
  return { ...run, ...(await loadRun(journal, run.runId, { inHand, length: run.length, withoutSnapshot: true })) };
}

/** For a worker, whose claim came with the entry. */
export async function claimedRun({ journal }: Service, entry: QueueEntry, loaded: LoadedRun): Promise<CurrentRun> {
  const { end } = loaded.scheduler;
  const awaitsMessage = openWaits(loaded.scheduler).some(({ node }) => node.topic !== undefined);
  // Such a run reads all of its mail before it does anything else, so reading it here would only cost a round trip.
  const readsItself = awaitsMessage && end?.status === "suspended" && !end.queued && entry.thread === undefined;
  const mail =
    readsItself || entry.mailLength === 0 ? NO_MAIL : await readOrders(journal, entry.runId, loaded.scheduler);
  return currentRun(entry, loaded, mail);
}

function currentRun(entry: QueueEntry, loaded: LoadedRun, mail: Delivery): CurrentRun {
  const status = entry.status === "running" && !entry.owned ? "interrupted" : entry.status;
  return { ...loaded, runId: entry.runId, entry, status, mail, phase: phaseOf(loaded.scheduler, status, mail.cancel) };
}

export function stillWaiting({ scheduler, status, mail }: CurrentRun): Waiting[] {
  return waitingIn(scheduler, status, mail);
}

/** The version of the graph that the run follows, if the caller has it. */
export function ownGraph({ graphs }: Service, sealed: Sealed, { stored }: LoadedRun): Sealed | undefined {
  const versions = [sealed, ...graphs.filter(({ plan }) => plan.graph === sealed.plan.graph)];
  return versions.find(({ fingerprint }) => fingerprint === stored.fingerprint);
}

export function refuseGraph(sealed: Sealed, { stored }: LoadedRun): never {
  throw graphChanged(stored, sealed, "Pass the graph that it had, or add that to the graphs option of journalRuns.");
}
