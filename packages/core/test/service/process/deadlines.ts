// A client answers questions while workers in other processes find that their deadlines have passed.
import { setTimeout as pause } from "node:timers/promises";
import { execute, type Journal, type PactError } from "pactgraph";
import { journalRuns } from "pactgraph/runs";
import { fakeClock } from "pactgraph/testing";
import { expect } from "vitest";
import { answering, firstId } from "../suite.ts";
import type { Fleet } from "./fleet.ts";
import { deadline } from "./graphs.ts";

const DAY = 86_400_000;
const ROUNDS = 100;

/** An answer that was accepted must count, and one that was refused must not. */
export async function raceDeadlines(journal: Journal, { ledger, spawn, lines }: Fleet): Promise<void> {
  const sealed = deadline(ledger);
  await Promise.all([spawn(), spawn()]);

  /** The client's clock stands still before the deadline, so only the journal can settle who was first. */
  async function race(n: number, dueInMs: number, beforeAnswer: (ended: Promise<unknown>) => unknown) {
    const clock = fakeClock(Date.now() - DAY + dueInMs);
    const runs = journalRuns(journal, { clock, pollMs: 20 });
    const asked = await execute(sealed, { n }, { journal, clock });
    const ended = runs.result(sealed, asked.runId);
    await beforeAnswer(ended);
    const accepted = await runs.answer(sealed, { runId: asked.runId, answers: answering(firstId(asked)) }).then(
      () => true,
      (error: PactError) => (error.code === "answer_stale" ? false : Promise.reject(error)),
    );
    expect((await ended).status).toBe("completed");
    return `${accepted ? "pay" : "lapse"} ${n}`;
  }

  const expected = [await race(0, DAY, () => {}), await race(1, 0, (ended) => ended)];
  expect(expected).toEqual(["pay 0", "lapse 1"]);
  // Each worker polls every 50 ms.
  for (let n = 2; n < ROUNDS; n++) expected.push(await race(n, 0, () => pause(n % 40)));
  expect(lines()).toEqual(expected);
}
