// Many runs on three worker processes, while the test plays the outside world. It never resumes a run.
import { setTimeout as pause } from "node:timers/promises";
import { type Journal, type PactError, readRun } from "pactgraph";
import { journalRuns, readEvents } from "pactgraph/runs";
import { expect } from "vitest";
import { answering } from "../suite.ts";
import { beganAtOnce } from "../talking.ts";
import type { Fleet, Worker } from "./fleet.ts";
import { order } from "./graphs.ts";

const CUSTOMERS = 24;

/** Something that goes wrong, and passes. It may replace workers in the list. */
export type Fault = (workers: Worker[], fleet: Fleet) => Promise<void>;

export interface Soak {
  count: number;
  /** They come one after another, spread over the runs. */
  faults: readonly Fault[];
  /** Whether workers die, which may leave an effect in doubt. Otherwise every run must complete. */
  mayDoubt?: boolean;
}

/** As a client would: it tries again after an outage, and takes it for success if its first try got through. */
export async function insist<Result>(
  call: () => Promise<Result>,
  gotThrough: string[] = [],
): Promise<Result | undefined> {
  for (let isFirst = true; ; isFirst = false) {
    try {
      return await call();
    } catch (error) {
      const { code } = error as PactError;
      if (!isFirst && gotThrough.includes(code)) return undefined;
      if (code !== "journal_failed") throw error;
      await pause(100);
    }
  }
}

/** Checks that every run has completed or is in doubt, and that no effect was repeated. Gives those in doubt. */
export async function soak(journal: Journal, fleet: Fleet, { count, faults, mayDoubt = false }: Soak) {
  const { ledger, spawn, lines } = fleet;
  const [runs, sealed] = [journalRuns(journal), order(ledger)];
  const numbers = [...Array(count).keys()];
  const workers = await Promise.all([spawn(), spawn(), spawn()]);
  let isOver = false;

  /** Whether the run has completed, or rests in doubt. It must not end in any other way. */
  async function isSettled(runId: string) {
    const run = await readRun(journal, runId);
    expect([run.status, run.error]).toEqual([expect.not.stringMatching(/failed|cancelled/), undefined]);
    const isInDoubt = run.status === "suspended" && run.waiting[0]?.kind === "in-doubt";
    return run.status === "completed" || (mayDoubt && isInDoubt);
  }

  async function shop(n: number) {
    const runId = `order-${n}`;
    // Every other order is a turn that a worker's own process starts, which takes the short way if there is room.
    const isTurn = n % 2 === 1;
    if (isTurn) await workers[n % workers.length]?.startOrder(n);
    const options = { runId, ...(isTurn && { thread: `customer-${n}` }) };
    await insist(() => runs.start(sealed, { n }, options), ["run_exists"]).catch((error: PactError) => {
      if (!isTurn || error.code !== "run_exists") throw error;
    });
    await insist(() => runs.send(sealed, { runId, topic: "delivered", payload: `box ${n}`, id: "only" }));
    for (; ; await pause(100)) {
      const [item] = (await insist(() => runs.waiting(runId))) ?? [];
      // A worker that has only stalled past its lease may still record the effect's result.
      if (item?.kind !== "question" && (await insist(() => isSettled(runId)))) return;
      if (item?.kind !== "question") continue;
      await insist(() => runs.answer(sealed, { runId, answers: answering(item.id, `yes ${n}`) }), ["answer_stale"]);
      return;
    }
  }

  /** Paced by the effects, so that a slow machine sees as much trouble as a fast one. */
  async function trouble() {
    for (const [index, fault] of faults.entries()) {
      while (!isOver && lines().length < (1.8 * count * (index + 1)) / (faults.length + 1)) await pause(5);
      await fault(workers, fleet);
    }
  }

  const queue = numbers.values();
  // One at a time at first, since a worker with a backlog takes no turn at once.
  for (const n of queue) {
    await shop(n);
    if (await insist(() => beganAtOnce(journal, `order-${n}`))) break;
  }
  const customers = Array.from({ length: CUSTOMERS }, async () => {
    for (const n of queue) await shop(n);
  });
  await Promise.all([trouble(), Promise.all(customers).finally(() => (isOver = true))]);

  const inDoubt = [];
  let atOnce = 0;
  const expected = new Set<string>();
  for (const n of numbers) {
    const runId = `order-${n}`;
    while (!(await insist(() => isSettled(runId)))) await pause(50);
    const run = await readRun(journal, runId);
    if (run.status === "suspended") inDoubt.push(runId);
    else {
      expect(run.output).toEqual({ parcel: `box ${n}`, verdict: `yes ${n}` });
      expected.add(`reserve ${n}`).add(`pay ${n}`);
    }
    if (await beganAtOnce(journal, runId)) atOnce++;
    const events = await readEvents(journal, runId);
    expect(events.map(({ position }) => position)).toEqual(events.map((_, index) => index + 1));
  }
  expect(atOnce).toBeGreaterThan(0);
  const happened = new Set(lines());
  expect(lines()).toHaveLength(happened.size);
  expect([...expected].filter((line) => !happened.has(line))).toEqual([]);
  return inDoubt;
}
