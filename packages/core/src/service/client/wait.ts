// The calls that wait for a run. They only read, so any number of clients may wait at once.

import { setMaxListeners } from "node:events";
import { onAbort } from "../../driver/abort.ts";
import type { Run } from "../../driver/options.ts";
import { hasCode } from "../../errors.ts";
import type { Sealed } from "../../graph/seal.ts";
import { decodeValue } from "../../journal/codec.ts";
import type { QueueEntry } from "../../journal/queue.ts";
import type { Question } from "../../scheduler/status.ts";
import { reviveError, type StoredError } from "../../scheduler/transition.ts";
import type { Attending } from "../types.ts";
import { answer, stillWaiting } from "./answer.ts";
import { cancel } from "./cancel.ts";
import {
  type Client,
  entries,
  graphFor,
  ifEnded,
  isOpen,
  type Standing,
  standingOf,
  toRun,
  unlessOutage,
} from "./client.ts";

/** When one worker has refused a run, the others get this many polls to take it. */
const POLLS_AFTER_REFUSAL = 4;

export async function result(client: Client, sealed: Sealed, runId: string, signal?: AbortSignal): Promise<Run> {
  const standing = await until(client, runId, signal, async (entry) => {
    if (entry.graph !== sealed.plan.graph) graphFor(client, sealed, await standingOf(client, entry));
    return ifEnded(client, entry);
  });
  return toRun(standing);
}

export function untilAtRest(client: Client, runId: string): Promise<Standing> {
  const checkServed = refusalCheck(client);
  return until(client, runId, undefined, (entry) => ifAtRest(client, checkServed(entry)));
}

/** Waits until the run has ended or only waits. Meanwhile it puts questions to `onQuestion`, and cancels on `signal`. */
export async function attend(client: Client, sealed: Sealed, runId: string, options: Attending): Promise<Run> {
  const { signal, onQuestion } = options;
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const fail = (thrown: unknown): void => over.abort(thrown);
  const checkServed = refusalCheck(client);
  const asked = new Set<string>();
  let busy = 0;
  let begun = 0;
  let askedAt = 0;

  /** While this is under way, the run is not at rest. */
  function track(work: Promise<void>): void {
    busy++;
    begun++;
    work.then(() => busy--, fail);
  }

  async function ask(question: Question): Promise<void> {
    asked.add(question.id);
    const given = await onQuestion?.(question, { signal: over.signal });
    if (given === undefined || over.signal.aborted) return;
    await answer(client, sealed, { runId, answers: { [question.id]: given } }).catch((error: unknown) => {
      // The run goes on without this answer.
      if (!hasCode(error, "answer_stale", "run_ended")) throw error;
    });
  }

  const forget = signal && onAbort(signal, () => track(cancel(client, runId, { final: false })));
  try {
    // What was under way when an entry was read may or may not show in it.
    let quietSince = busy === 0 ? begun : -1;
    const standing = await until(client, runId, over.signal, async (entry) => {
      if (onQuestion && entry.length !== askedAt && isOpen(entry) && !signal?.aborted) {
        const open = stillWaiting(await standingOf(client, entry));
        askedAt = entry.length;
        for (const item of open) if (item.kind === "question" && !asked.has(item.id)) track(ask(item));
      }
      const wasQuiet = quietSince === begun;
      quietSince = busy === 0 ? begun : -1;
      return wasQuiet || !isOpen(entry) ? ifAtRest(client, checkServed(entry)) : undefined;
    });
    return toRun(standing);
  } finally {
    forget?.();
    over.abort();
  }
}

async function until(
  client: Client,
  runId: string,
  signal: AbortSignal | undefined,
  find: (entry: QueueEntry) => Promise<Standing | undefined>,
): Promise<Standing> {
  const all = entries(client, runId, signal);
  try {
    for (;;) {
      const found = await find((await all.next()).value).catch(unlessOutage);
      if (found) return found;
    }
  } finally {
    await all.return(undefined as never);
  }
}

async function ifAtRest(client: Client, entry: QueueEntry): Promise<Standing | undefined> {
  if (entry.status !== "suspended") return ifEnded(client, entry);
  if (entry.owned || entry.hasMail || (entry.dueAt ?? Infinity) <= client.clock.now()) return undefined;
  const standing = await standingOf(client, entry);
  // A queued run without a due time waits only for its turn.
  return standing.scheduler.end?.queued && entry.dueAt === undefined ? undefined : standing;
}

/** Passes entries through, and throws the reason why workers refuse the run once that has stood for a while. */
function refusalCheck({ pollMs }: Client): (entry: QueueEntry) => QueueEntry {
  let since = Infinity;
  return (entry) => {
    since = entry.problem && !entry.owned ? Math.min(since, performance.now()) : Infinity;
    if (performance.now() - since < POLLS_AFTER_REFUSAL * pollMs) return entry;
    throw reviveError(decodeValue(entry.problem as string) as StoredError);
  };
}
