// A SQLite journal for each test, and the nodes that the recovery tests share.
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteJournal } from "pactgraph/sqlite";
import { onTestFinished, vi } from "vitest";
import { z } from "zod";
import { EFFECT, logging, state } from "../gates.ts";
import { changedLease } from "../leases.ts";
import { js, type Loose } from "../plain.ts";

/** Drives the run "r". Each call has a connection of its own, as a new process would. */
export function store(options: { leaseMs?: number } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const connect = () => {
    const journal = sqliteJournal(join(folder, "runs.db"), options);
    onTestFinished(() => journal.close());
    return journal;
  };
  const journal: Loose = connect();
  return {
    journal,
    start: (sealed: Loose, more = {}, input = {}) => js.execute(sealed, input, { journal, runId: "r", ...more }),
    resume: (sealed: Loose, more = {}) => js.resume(sealed, { journal: connect(), runId: "r", ...more }),
    fork: (sealed: Loose, step: number, more = {}) =>
      js.forkRun(sealed, { journal, runId: "r", newRunId: "f", at: { step }, ...more }),
    read: (runId: Loose = "r") => js.readRun(journal, runId),
  };
}

/** The journal, with a hook that runs before each append and may throw. */
export function tapped(journal: Loose, hook: (records: Loose[], options: Loose) => void) {
  const tap = (lease: Loose) =>
    changedLease(lease, {
      append(records: Loose[], options: Loose) {
        hook(records, options);
        return lease.append(records, options);
      },
    });
  return {
    ...journal,
    create: (...args: Loose[]) => tap(journal.create(...args)),
    acquire: (...args: Loose[]) => tap(journal.acquire(...args)),
  };
}

/** The journal, until the first record of this type about this node. Nothing is stored from then on. */
export const dyingAt = (journal: Loose, type: string, node?: string) =>
  tapped(journal, (records) => {
    if (records.some((record) => record.type === type && record.node === node)) throw new Error("disk full");
  });

/** A single-shot node that logs the word, and a spy that gets each call's idempotency key. */
export function effect(word: string, spec = {}) {
  const calls = vi.fn();
  return { calls, node: logging(word, (context) => calls(context.idempotencyKey), { contract: EFFECT, ...spec }) };
}

export function throwing(error: Error = new Error("line cut")) {
  return () => {
    throw error;
  };
}

/** A human node that logs the word and its answer. */
export const ask = (word: string, spec = {}) =>
  js.human(state, {
    writes: ["log"],
    ask: () => `${word}?`,
    answer: z.boolean(),
    apply: (yes, { exit }) => exit.done({ log: [`${word} ${yes}`] }),
    ...spec,
  });

export const answering = (run: Loose, value: unknown = true, index = 0) => ({
  answers: { [run.waiting[index].id]: { value, by: "ana" } },
});

export const resolving = (run: Loose, action: string, more = {}) => ({
  resolutions: { [run.waiting[0].id]: { action, by: "ana", ...more } },
});
