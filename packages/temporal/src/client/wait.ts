// Waits until a run has ended or only waits. Queries leave nothing in the history, so any number of clients may poll.
import { setMaxListeners } from "node:events";
import { setTimeout as pause } from "node:timers/promises";
import type { Run, RunOptions, Sealed } from "pactgraph";
import { attend, type Report, reviveError, runOf } from "pactgraph/internal";
import { answer, cancel } from "./commands.ts";
import type { RemoteRun } from "./remote.ts";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;
/** A worker logs a warning for each query whose caller has gone, so a call waits this long for its last one. */
const GRACE_MS = 2000;

type Attendant = Parameters<Parameters<typeof attend>[2]>[0];

/** A query costs the server and a worker about half of what a visit does, so they come fast only if `mayWaitSoon`. */
export async function untilAtRest(
  remote: RemoteRun,
  sealed: Sealed,
  options: Pick<RunOptions, "signal" | "onQuestion">,
  mayWaitSoon = true,
): Promise<Run> {
  const querying = new AbortController();
  setMaxListeners(0, querying.signal);
  let pauseMs = mayWaitSoon ? FIRST_PAUSE_MS : LONGEST_PAUSE_MS;
  let polling: Promise<Report> | undefined;

  async function untilSuspended({ signal, ask, mark }: Attendant): Promise<Report> {
    let refusals = Infinity;
    for (;;) {
      await pause(pauseMs, undefined, { signal }).catch(() => signal.throwIfAborted());
      pauseMs = Math.min(pauseMs * 1.3, LONGEST_PAUSE_MS);
      const isQuiet = mark();
      const progress = await remote.progress(querying.signal);
      signal.throwIfAborted();
      if (progress === undefined) continue;

      const { questions, suspended, refusal, dueAt } = progress;
      // Only a fresh refusal counts: the right worker may have come up since the last.
      if (refusal && refusal.count > refusals) throw reviveError(refusal.error);
      refusals = refusal?.count ?? Infinity;
      ask(questions);
      // A run whose timer is due is about to go on.
      if (suspended && dueAt > Date.now() && isQuiet()) return suspended;
    }
  }

  const commands: Parameters<typeof attend>[1] = {
    async answer(answers) {
      await answer(remote, sealed, { answers });
      pauseMs = FIRST_PAUSE_MS;
    },
    cancel: () => cancel(remote, { final: false }),
  };
  try {
    const report = await attend(options, commands, (attendant) => {
      polling = untilSuspended(attendant);
      return Promise.race([remote.finalReport(attendant.signal), polling]);
    });
    return runOf(remote.runId, report);
  } finally {
    const grace = setTimeout(() => querying.abort(), GRACE_MS);
    await Promise.allSettled([polling]);
    clearTimeout(grace);
  }
}
