import { RESUME, type ResumeOptions, type Run } from "../../driver/options.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import { wholeLease } from "../../journal/complete.ts";
import { checkOptions } from "../../options.ts";
import { refuseOtherRun } from "../../stored/run-rules.ts";
import { type CurrentRun, entryOf, lookAsOwner, withLists } from "../current-run.ts";
import { checkResume, goOn } from "../go-on.ts";
import { type Service, serviceOf } from "../service.ts";
import { toRun } from "../wait.ts";

/**
 * Goes on with a stored run: it takes the answers given, wakes what is due, and reads what was sent.
 *
 * @example
 * const run = await resume(sealed, { journal, runId, answers: { [question.id]: { value: true, by: "ana" } } });
 * @throws What keeps the run from going on, and then leaves it as it was: `options_invalid`, `run_not_found`,
 * `run_busy`, `answer_stale`, `answer_invalid`, `graph_changed`, `migration_invalid`, `preflight_failed`,
 * `journal_unreadable`, or `run_ended`, also for an answer to a run that has failed or was cancelled.
 */
export async function resume<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  options: ResumeOptions,
): Promise<Run<O, E>> {
  programOf(sealed);
  checkOptions(options, RESUME, ["runId", "journal"]);
  const { runId, journal, takeOver = false } = options;
  const service = serviceOf(journal, options);

  const { status } = await entryOf(service, runId);
  await refuseOtherRun(journal, runId, options);
  // Where there may be an owner, a mistake is refused before it could fence that one. A result needs no lease at all.
  if (takeOver || status === "running" || status === "completed") {
    const run = await checkResume(service, sealed, await lookAhead(service, sealed, runId), options);
    if (run.phase === "completed") return toRun(await withLists(service, run)) as Run<O, E>;
  }
  const lease = await wholeLease(() => journal.acquire(runId, { takeOver }));
  // Nothing that was read before the lease counts: the run may have gone on since, or another may have its id.
  return (await goOn(service, sealed, lease, lookAsOwner(service, runId, sealed), options)) as Run<O, E>;
}

/** What an owner would find. With no lease, the id may go to another run between two pages, and then it reads again. */
async function lookAhead(service: Service, sealed: Sealed, runId: string): Promise<CurrentRun> {
  for (let before = await entryOf(service, runId); ; ) {
    const looking = lookAsOwner(service, runId, sealed);
    await looking.catch(() => {});
    const after = await entryOf(service, runId);
    if (after.createdAt === before.createdAt) return looking;
    before = after;
  }
}
