// What starting a run takes where it is a turn of a thread.

import { hasCode } from "../../errors.ts";
import type { Journal } from "../../journal/journal.ts";
import { IN_LINE, turnsOf } from "../../stored/thread/manage-threads.ts";
import { cancel } from "./cancel.ts";
import type { Client } from "./client.ts";

/** By journal and thread: the latest start that is under way in this process. */
const starting = new WeakMap<Journal, Map<string, Promise<string>>>();

/** Starts that nobody awaits one by one would otherwise race each other to the database. */
export async function inCallOrder({ journal }: Client, thread: string, start: () => Promise<string>): Promise<string> {
  const latest = starting.get(journal) ?? new Map<string, Promise<string>>();
  const own = latest.get(thread)?.then(start, start) ?? start();
  starting.set(journal, latest.set(thread, own));
  try {
    return await own;
  } finally {
    if (latest.get(thread) === own) latest.delete(thread);
  }
}

/** Newest first, so that none of them runs a node when the one before it stops. */
export async function interruptTurnsBefore(client: Client, thread: string, runId: string): Promise<void> {
  const line = (await turnsOf(client.journal, thread, IN_LINE)).map((turn) => turn.runId);
  for (const earlier of line.slice(0, Math.max(0, line.indexOf(runId))).reverse()) {
    await cancel(client, earlier, { final: true, inTurn: true }).catch((error: unknown) => {
      // It has been deleted, or has ended and been passed.
      if (!hasCode(error, "run_not_found", "run_ended")) throw error;
    });
  }
}
