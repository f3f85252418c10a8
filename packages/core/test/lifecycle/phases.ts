// Brings a run of the payout graph into each phase, as a user could.
import { setTimeout as pause } from "node:timers/promises";
import { execute, type Journal, readRun, resume, send } from "pactgraph";
import { journalRuns, type StartOptions } from "pactgraph/runs";
import { APPROVAL, MESSAGE, type Payout } from "./graph.ts";
import type { Phase } from "./table.ts";

export interface Staged {
  /** The ids of its question and of its doubt, also if they are no longer open. */
  question: string;
  doubt: string;
  /** Lets the owner of a running run go on, and waits until it has left. */
  finishWork(): Promise<unknown>;
}

const timeOut = () => Promise.reject(new Error("The bank did not reply."));

export async function stage(
  phase: Phase,
  { graph, once, takeEffects }: Payout,
  place: { journal: Journal; runId: string },
  start: Pick<StartOptions, "thread" | "maxSteps" | "limits"> = {},
): Promise<Staged> {
  const { journal, runId } = place;
  const runs = journalRuns(journal);
  const input = { deposit: ["undoing", "undo-failed", "closed"].includes(phase), chat: [] };
  if (phase === "queued") {
    await runs.start(graph, input, { runId, ...start });
    return { question: "unasked", doubt: "undoubted", finishWork: async () => {} };
  }

  let endWork = (): void => {};
  const workEnds = new Promise<void>((resolve) => (endWork = resolve));
  once(runId, "charge", timeOut);
  once(runId, "work", (signal) => Promise.race([workEnds, whenAborted(signal)]));
  const abort = new AbortController();
  const owner = execute(graph, input, { ...place, ...start, signal: abort.signal });
  const [question, doubt] = await untilAllWait(journal, runId);
  const finishWork = () => {
    endWork();
    return owner;
  };
  if (phase === "running") return { question, doubt, finishWork };

  if (phase === "aborted") abort.abort();
  // Its owner is fenced, as if it had died, and so can store nothing more.
  if (phase === "interrupted") await (await journal.acquire(runId, { takeOver: true })).release();
  await finishWork();

  const settle = (id: string, action: "complete" | "fail") =>
    resume(graph, { ...place, resolutions: { [id]: { action } } });
  const staged = { question, doubt, finishWork: async () => {} };
  if (phase === "stopping") {
    // The cancel finds an owner, which then leaves without having read it.
    const lease = await journal.acquire(runId, { takeOver: false });
    await runs.cancel(runId);
    await lease.release();
  } else if (phase === "cancelled") await runs.cancel(runId);
  else if (phase === "failed") await giveUp(doubt);
  else if (phase === "completed") {
    await send(graph, { ...place, ...MESSAGE } as never);
    await resume(graph, { ...place, answers: { [question]: { value: APPROVAL } } });
    await settle(doubt, "complete");
  } else if (input.deposit) {
    await runs.cancel(runId, { final: true });
    if (phase === "undo-failed") once(runId, "refund", timeOut);
    if (phase !== "undoing") await settle(doubt, "complete");
    // A second resolution of the same doubt would be `answer_stale` in any phase.
    if (phase === "closed") staged.doubt = "undoubted";
    if (phase === "undo-failed") await giveUp(await openDoubt());
  }
  takeEffects(runId);
  return staged;

  /** The run fails, and lists the visit as a new doubt, since only a resolution may run it again. */
  async function giveUp(id: string): Promise<void> {
    await settle(id, "fail");
    staged.doubt = await openDoubt();
  }

  async function openDoubt(): Promise<string> {
    return (await readRun(journal, runId)).waiting.find(({ kind }) => kind === "in-doubt")?.id as string;
  }
}

function whenAborted(signal: AbortSignal): Promise<never> {
  return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
}

async function untilAllWait(journal: Journal, runId: string): Promise<[question: string, doubt: string]> {
  for (; ; await pause(2)) {
    const run = await readRun(journal, runId).catch((error) => {
      if (error.code !== "run_not_found") throw error;
    });
    const [question, doubt] = ["question", "in-doubt"].map((kind) => run?.waiting.find((item) => item.kind === kind));
    if (question && doubt && run?.pending.length) return [question.id, doubt.id];
  }
}
