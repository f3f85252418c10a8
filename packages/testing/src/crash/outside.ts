// What the world does for a run that has suspended: it settles doubts, answers, sends, or lets time pass.
import type { Answer, InDoubt, Journal, Pending, Question, Resolution, ResumeOptions, Run, Sealed } from "pactgraph";
import { send } from "pactgraph";
import { type FakeClock, fakeClock } from "../fake-clock.ts";

type Reply<Given> = Given | undefined | Promise<Given | undefined>;

export interface Outside {
  /** Settles a doubt. Nothing leaves the run in doubt. */
  resolve?: ((doubt: InDoubt) => Reply<Resolution>) | undefined;
  /** Answers a question once the run has suspended. Nothing leaves it open, or lets it expire. */
  answer?: ((question: Question) => Reply<Answer>) | undefined;
  /** Gives a message for a topic that the suspended run waits for. Nothing leaves it waiting, or lets it expire. */
  message?: ((wait: Extract<Pending, { kind: "topic" }>) => Reply<{ payload: unknown }>) | undefined;
}

export type Decisions = Pick<ResumeOptions, "answers" | "resolutions">;

/**
 * Makes the world's next move, and gives what the run is then resumed with. Nothing if there is no move left.
 * A doubt holds up messages and time, which would otherwise overtake work that the unbroken run had finished.
 */
export async function moveOn(
  { waiting, pending }: Run & { status: "suspended" },
  { resolve, answer, message }: Outside,
  graph: Sealed,
  target: { journal: Journal; runId: string; clock: FakeClock },
): Promise<Decisions | undefined> {
  const doubts = waiting.filter((item) => item.kind === "in-doubt");
  const resolutions = await repliesTo(doubts, resolve);
  if (resolutions) return { resolutions };
  const questions = waiting.filter((item) => item.kind === "question");
  const answers = await repliesTo(questions, answer);
  if (answers) return { answers };
  if (doubts.length > 0) return undefined;

  let sent = false;
  for (const wait of pending.filter((item) => item.kind === "topic")) {
    const given = await message?.(wait);
    if (given) await send(graph, { ...target, topic: wait.topic, payload: given.payload });
    sent ||= Boolean(given);
  }
  if (sent) return {};

  const due = [...questions, ...pending].reduce((first, { dueAt = first }) => Math.min(first, Number(dueAt)), Infinity);
  if (due === Infinity) return undefined;
  await target.clock.advance(Math.max(0, due - target.clock.now()));
  return {};
}

async function repliesTo<Item extends { id: string }, Given>(
  items: readonly Item[],
  reply: ((item: Item) => Reply<Given>) | undefined,
): Promise<Record<string, Given> | undefined> {
  const replies: [string, Given][] = [];
  for (const item of items) {
    const given = await reply?.(item);
    if (given) replies.push([item.id, given]);
  }
  return replies.length > 0 ? Object.fromEntries(replies) : undefined;
}

/** A fake clock whose timers also fire in real time, so that nobody has to move it for a retry or a timeout. */
export function runningClock(): FakeClock {
  const clock = fakeClock();
  return {
    ...clock,
    setTimer(callback, ms) {
      const at = clock.now() + ms;
      // Node fires a timer at once if it is set for more than 24 days.
      const real = setTimeout(() => void clock.advance(Math.max(0, at - clock.now())), Math.min(ms, 2 ** 31 - 1));
      const cancelFake = clock.setTimer(() => {
        clearTimeout(real);
        callback();
      }, ms);
      return () => {
        clearTimeout(real);
        cancelFake();
      };
    },
  };
}
