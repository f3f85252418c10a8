import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { holds, start } from "./moves.ts";
import { type Cases, RUNNING, record, records } from "./samples.ts";

/** Wide enough for a store on another machine, and narrow enough to catch a wrong unit or time zone. */
const MOST_SKEW_MS = 600_000;

/** These are given a journal that has not been opened. */
export const opening: Cases = {
  async "may be opened twice at once, and again while a run goes on"(journal) {
    await Promise.all([journal.open(), journal.open()]);
    const lease = await start(journal);
    await journal.open();
    await lease.append([record(1)], RUNNING);
    await holds(journal, records(0, 2));
  },

  async "tells the time in epoch milliseconds, with no promise"(journal) {
    await journal.open();
    const first = journal.now();
    assert.ok(Math.abs(first - Date.now()) < MOST_SKEW_MS, `now() gave ${first} at ${Date.now()}.`);
    await sleep(50);
    assert.ok(journal.now() > first, "now() must move on.");
  },
};
