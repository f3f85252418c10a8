// Whatever the runtime has read before it holds a lease, another process may make untrue. Each such moment is tried.
import assert from "node:assert/strict";
import {
  deleteRun,
  execute,
  graph,
  type Journal,
  key,
  listWaiting,
  node,
  PactError,
  pruneRuns,
  type ResumeOptions,
  readRun,
  resume,
  seal,
} from "pactgraph";
import { human } from "pactgraph/nodes";
import { z } from "zod";
import { fakeClock } from "../fake-clock.ts";
import { type Cases, EPOCH } from "./samples.ts";

const runId = "refund";
const state = { amount: key(z.number()) };
const OLD = { before: new Date(EPOCH + 1), status: ["suspended"] } as const;

/** These never reach the store, and give no promise. */
const LOCAL_CALLS: readonly PropertyKey[] = ["now", "notify", "listen"];

/** A journal that awaits `before` ahead of each call. */
export function interleaved(journal: Journal, before: () => unknown): Journal {
  const wrap = <Target extends object>(target: Target): Target =>
    new Proxy(target, {
      get(_, name) {
        const member: unknown = Reflect.get(target, name);
        if (name === "mailbox" || name === "queue") return wrap(member as object);
        if (typeof member !== "function") return member;
        if (LOCAL_CALLS.includes(name)) return member.bind(target);
        return async (...args: unknown[]) => {
          await before();
          return member.apply(target, args);
        };
      },
    });
  return wrap(journal);
}

/** Nothing where the work was refused because another process had come first. */
export function unlessOvertaken<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (!(error instanceof PactError && /^(run_busy|run_not_found|answer_stale)$/.test(error.code))) throw error;
    return undefined;
  });
}

/** A run that asks whether to refund 40, and what other processes can do to it a second later. */
async function refund(journal: Journal) {
  const paid: number[] = [];
  const approve = human(state, {
    reads: ["amount"],
    ask: ({ amount }) => `Refund ${amount}?`,
    answer: z.literal(true),
    apply: (_, { exit }) => exit.done(),
  });
  const pay = node(state, {
    reads: ["amount"],
    contract: { sideEffectClass: "external", idempotency: "single-shot" },
    run({ amount }, { exit }) {
      paid.push(amount);
      return exit.done();
    },
  });
  const edges = { approve: "pay", pay: "done" } as const;
  const sealed = seal(
    graph(state, { name: "refund", input: ["amount"], nodes: { approve, pay }, start: "approve", edges }),
  );
  const clock = fakeClock(EPOCH);
  const start = (amount: number) =>
    execute(sealed, { amount }, { journal, runId, clock, labels: { amount: `${amount}` } });
  const goOn = (options: Partial<ResumeOptions>) => resume(sealed, { journal, runId, clock, ...options });

  const asked = await start(40);
  const answers = { [(asked.status === "suspended" && asked.waiting[0]?.id) || ""]: { value: true } };
  await clock.advance("1s");
  const moves = {
    delete: () => deleteRun(journal, runId),
    "re-create": () => deleteRun(journal, runId).then(() => start(9999)),
    complete: () => goOn({ answers }),
    prune: () => pruneRuns(journal, OLD),
    "take over": () => goOn({ takeOver: true }),
  };
  return { paid, answers, goOn, moves };
}

type Refund = Awaited<ReturnType<typeof refund>>;
/** `onEvent` ends the interleaving once the run is under way. From there on, its lease guards each write. */
type Operation = (journal: Journal, run: Refund, onEvent: () => void) => Promise<unknown>;

const MOVES = ["delete", "re-create", "complete", "prune", "take over"] as const;

function overtaken(operation: Operation): Cases[string] {
  return async (journal) => {
    for (const move of MOVES) for (let gap = 0; await overtake(journal, operation, move, gap); ) gap++;
  };
}

/** Makes the move just before call number `gap` of the operation. Says whether there was such a call. */
async function overtake(journal: Journal, operation: Operation, move: (typeof MOVES)[number], gap: number) {
  const run = await refund(journal);
  const place = `With "${move}" before call ${gap + 1}`;
  let [calls, reached, moved] = [0, false, false];
  const slow = interleaved(journal, async () => {
    if (calls++ !== gap) return;
    reached = true;
    moved = (await unlessOvertaken<unknown>(run.moves[move]())) !== undefined;
  });
  await unlessOvertaken(operation(slow, run, () => (calls = Infinity)));

  const stored = await unlessOvertaken(readRun(journal, runId));
  if (move === "re-create" && moved) {
    const prompts = stored?.waiting.map((item) => item.kind === "question" && item.prompt);
    assert.deepEqual([prompts, run.paid], [["Refund 9999?"], []], `${place}, the new run must be left alone.`);
  } else {
    const isPaid = stored?.status === "completed" || (move === "complete" && moved);
    assert.deepEqual(run.paid, isPaid ? [40] : [], `${place}, only a completed run may have paid, and once.`);
    if (isPaid) assert.equal(stored?.status, "completed", `${place}, the answered run must be kept.`);
  }
  await unlessOvertaken(deleteRun(journal, runId));
  return reached;
}

export const overtaking: Cases = {
  "gives an answer to its own run or to none, whatever comes between its calls": overtaken(
    (journal, { goOn, answers }, onEvent) => goOn({ journal, answers, onEvent }),
  ),

  "does the same for an answer that takes the run over": overtaken((journal, { goOn, answers }, onEvent) =>
    goOn({ journal, answers, onEvent, takeOver: true }),
  ),

  "prunes no run that was answered or replaced since it was listed": overtaken((journal) => pruneRuns(journal, OLD)),

  "lists no question under the labels of another run": overtaken(async (journal) => {
    for (const item of (await listWaiting(journal)).items)
      assert.equal(item.kind === "question" && item.prompt, `Refund ${item.run.labels.amount}?`);
  }),
};
