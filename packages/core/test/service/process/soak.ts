// Many runs on three worker processes, while the test plays the outside world. It never resumes a run.
import { setTimeout as pause } from "node:timers/promises";
import { type Journal, type PactError, readRun } from "pactgraph";
import { journalRuns, readEvents } from "pactgraph/runs";
import { expect } from "vitest";
import { answering } from "../suite.ts";
import type { Fleet } from "./fleet.ts";
import { order } from "./graphs.ts";

const CUSTOMERS = 24;

export interface Soak {
  count: number;
  /** What workers are ended with, and how many of them. Each is replaced. */
  signal: "SIGKILL" | "SIGTERM";
  endings: number;
  /** Called once, when about half of the effects have happened. */
  halfway?(): Promise<void>;
}

/** As a client would: it tries again after an outage, and takes it for success if its first try got through. */
async function insist<Result>(call: () => Promise<Result>, gotThrough: string[] = []): Promise<Result | undefined> {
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
export async function soak(
  journal: Journal,
  { ledger, spawn, lines }: Fleet,
  { count, signal, endings, halfway }: Soak,
) {
  const [runs, sealed] = [journalRuns(journal), order(ledger)];
  const numbers = [...Array(count).keys()];
  const workers = await Promise.all([spawn(), spawn(), spawn()]);
  let isOver = false;

  /** Whether the run has completed, or rests in doubt. It must not end in any other way. */
  async function isSettled(runId: string) {
    const run = await readRun(journal, runId);
    expect([run.status, run.error]).toEqual([expect.not.stringMatching(/failed|cancelled/), undefined]);
    return run.status === "completed" || (run.status === "suspended" && run.waiting[0]?.kind === "in-doubt");
  }

  async function shop(n: number) {
    const runId = `order-${n}`;
    await insist(() => runs.start(sealed, { n }, { runId }), ["run_exists"]);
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
    let seed = 15;
    for (let round = 1; round <= endings; round++) {
      while (!isOver && lines().length < (1.8 * count * round) / (endings + 1)) await pause(5);
      seed = (seed * 48_271) % 2_147_483_647;
      const exit = await workers[seed % 3]?.end(signal);
      expect(exit).toEqual(signal === "SIGKILL" ? [null, signal] : [0, null]);
      workers[seed % 3] = await spawn();
      if (round === Math.ceil(endings / 2)) await halfway?.();
    }
  }

  const queue = numbers.values();
  const customers = Array.from({ length: CUSTOMERS }, async () => {
    for (const n of queue) await shop(n);
  });
  await Promise.all([trouble(), Promise.all(customers).finally(() => (isOver = true))]);

  const inDoubt = [];
  const expected = new Set<string>();
  for (const n of numbers) {
    const runId = `order-${n}`;
    while (!(await isSettled(runId))) await pause(50);
    const run = await readRun(journal, runId);
    if (run.status === "suspended") inDoubt.push(runId);
    else {
      expect(run.output).toEqual({ parcel: `box ${n}`, verdict: `yes ${n}` });
      expected.add(`reserve ${n}`).add(`pay ${n}`);
    }
    const events = await readEvents(journal, runId);
    expect(events.map(({ position }) => position)).toEqual(events.map((_, index) => index + 1));
  }
  const happened = new Set(lines());
  expect(lines()).toHaveLength(happened.size);
  expect([...expected].filter((line) => !happened.has(line))).toEqual([]);
  return inDoubt;
}
