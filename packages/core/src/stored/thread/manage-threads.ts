import { ignoring } from "../../errors.ts";
import { withOpenJournal } from "../../journal/complete.ts";
import type { Journal, RunStatus, RunSummary } from "../../journal/journal.ts";
import { checkOptions } from "../../options.ts";
import { onlyUndoes } from "../../scheduler/ending.ts";
import type { Pairs } from "../../scheduler/transition.ts";
import type { Entry } from "../../state/envelope.ts";
import { lend } from "../../state/loan.ts";
import { loadRun } from "../load.ts";
import { everyRun } from "../manage-runs.ts";
import { committed, forgetValues, readValues, threadsOf } from "./values.ts";

/** The statuses of a thread's open turn, and of the turns that wait behind it. */
const IN_LINE: readonly RunStatus[] = ["running", "interrupted", "suspended"];

/** A conversation as it stands. */
export interface StoredThread {
  /** By key: what its turns have committed, the open one included. */
  readonly values: Readonly<Record<string, unknown>>;
  /** Its turns, oldest first: also the queued ones, but not those that were deleted. */
  readonly runIds: readonly string[];
}

/**
 * A thread's values and turns. It needs no graph. A thread that was never used has none of either.
 *
 * @example
 * const { values, runIds } = await readThread(journal, "t1");
 *
 * @throws `options_invalid` or `journal_unreadable`.
 */
export async function readThread(journal: Journal, thread: string): Promise<StoredThread> {
  threadsOf(journal, thread);
  const turns = await listTurns(journal, thread);
  // In this order, since an open turn may end at any time, and has then left its values.
  const latest = await committedByOpenTurn(journal, thread, turns);
  const { entries } = await readValues(journal, thread);
  return {
    values: Object.fromEntries([...entries, ...latest].map(([key, { value }]) => [key, lend(value)])),
    runIds: turns.map(({ runId }) => runId),
  };
}

/**
 * Removes a thread: its values and all of its runs, also those that wait. Forks of its runs stay.
 *
 * @example
 * await deleteThread(journal, "t1");
 *
 * @throws `thread_busy` while one of its runs has an owner; `options_invalid`.
 */
export async function deleteThread(journal: Journal, thread: string, noOptions?: never): Promise<void> {
  checkOptions(noOptions, {});
  const threads = threadsOf(journal, thread);
  await withOpenJournal(journal, () => threads.delete(thread));
  forgetValues(journal, thread);
}

/** What the turns that have ended left under a key. */
export interface ThreadValue {
  readonly value: unknown;
  /** Whether one of them may be of journal format 2, in which a stopped turn left nothing of an open agent. */
  readonly hasFormat2: boolean;
}

/**
 * What the turns that have ended left under a key. Unlike `readThread`, it reads none of the thread's runs.
 *
 * @example
 * const { value: messages } = await readThreadValue(journal, "t1", "chat");
 * @throws `options_invalid` or `journal_unreadable`.
 */
export async function readThreadValue(journal: Journal, thread: string, key: string): Promise<ThreadValue> {
  const { entries, hasFormat2 } = await withOpenJournal(journal, () => readValues(journal, thread));
  return { value: lend(entries.get(key)?.value), hasFormat2 };
}

/**
 * All of a thread's turns, oldest first. With "in-line", only the open one and those that wait behind it.
 *
 * @example
 * const [open] = await listTurns(journal, "t1", "in-line");
 * @throws `options_invalid` or `journal_failed`.
 */
export async function listTurns(journal: Journal, thread: string, only?: "in-line"): Promise<RunSummary[]> {
  const turns: RunSummary[] = [];
  for await (const turn of everyRun(journal, { thread, status: only && IN_LINE })) turns.push(turn);
  return turns.reverse();
}

async function committedByOpenTurn(journal: Journal, thread: string, turns: RunSummary[]): Promise<Pairs<Entry>> {
  for (const { runId } of turns.filter(({ status }) => IN_LINE.includes(status))) {
    const { scheduler } = (await loadRun(journal, runId).catch(ignoring("run_not_found"))) ?? {};
    if (scheduler === undefined) continue;
    if (!scheduler.carried) break;
    if (!onlyUndoes(scheduler)) return committed(scheduler);
    // It may be back in line only to undo, with older values than later turns have left.
    const before = await readValues(journal, thread, runId).catch(ignoring("run_not_found"));
    if (before?.version === (await readValues(journal, thread)).version) return committed(scheduler);
  }
  return [];
}
