// What every side does: the sizes and the bodies of the nodes. A side adds only its own wiring.
import { z } from "zod";

/** One timed call. Making a trial and closing it are not timed. */
export interface Trial {
  run(): Promise<unknown>;
  /** Reads what the call has left in a store, where the call itself gives nothing. */
  result?(): Promise<unknown>;
  close?(): unknown;
}

/** Sets up what a program makes once. The function it returns opens a trial whose database is at `file`. */
export type Setup = (size: number) => Opener | Promise<Opener>;
export type Opener = (file: string) => Trial | Promise<Trial>;

/** The default of Pactgraph's `map`. */
export const CONCURRENCY = 64;

/** Where many runs are measured: how many steps each has, and how many are under way. */
export const SHORT_RUN = 3;
export const AT_ONCE = 16;

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
export const increment = async (n: number): Promise<number> => n + 1;
export const double = async (n: number): Promise<number> => n * 2;
export const kilobyte = async (n: number): Promise<string> => String(n).padEnd(1024, "x");

/** Reducers as they are often written, which copy the whole list at each write. */
export const copying = {
  spread: (all: number[], more: number[]): number[] => [...all, ...more],
  concat: (all: number[], more: number[]): number[] => all.concat(more),
};

export const TEXT_LENGTH = 500_000;
/** Changes one character, a different one each time. */
export function editText(text: string, n: number): string {
  const at = (n * 7919) % text.length;
  return `${text.slice(0, at)}!${text.slice(at + 1)}`;
}

/** Does `work` so many times, with `lanes` under way. */
export async function inLanes<Result>(
  times: number,
  work: (index: number) => Promise<Result>,
  lanes = AT_ONCE,
): Promise<Result[]> {
  const results: Result[] = [];
  let started = 0;
  const lane = async () => {
    while (started < times) results.push(await work(started++));
  };
  await Promise.all(range(lanes).map(lane));
  return results;
}

/** The workloads of a database or server, given a way to run a count from 0 to `steps`. */
export function countingWorkloads(
  build: (steps: number) => Promise<() => Promise<unknown>>,
): Record<"long" | "many", Setup> {
  return {
    async long(size) {
      const run = await build(size);
      return () => ({ run });
    },
    async many(size) {
      const run = await build(SHORT_RUN);
      return () => ({ run: () => inLanes(size, run) });
    },
  };
}

const fakeModel = (reply: (prompt: string) => string) =>
  async function* (prompt: string) {
    yield { type: "text" as const, text: reply(prompt) };
  };

export const models = {
  drafter: fakeModel((task) => `draft of ${task}`),
  critic: fakeModel((draft) => (draft.startsWith("better") ? '{"verdict":"clean"}' : '{"verdict":"issues"}')),
  reviser: fakeModel((draft) => `better ${draft}`),
};

async function complete(chunks: AsyncIterable<{ text: string }>): Promise<string> {
  let text = "";
  for await (const chunk of chunks) text += chunk.text;
  return text;
}

export const Verdict = z.object({ verdict: z.enum(["issues", "clean"]) });
export const person = async (_prompt: string): Promise<boolean> => true;
export const needsRevision = (verdict: string, revisions: number): boolean => verdict === "issues" && revisions < 2;

/** What Pactgraph's `stream` and `human` nodes do with the same models and person, for sides that have no such nodes. */
export const stages = {
  draft: (task: string) => complete(models.drafter(task)),
  criticise: async (draft: string) => Verdict.parse(JSON.parse(await complete(models.critic(draft)))).verdict,
  approve: (draft: string) => person(`Revise?\n${draft}`),
  revise: (draft: string) => complete(models.reviser(draft)),
};

/** The two critic workloads, given a way to run the pipeline once. */
export function criticWorkloads(build: () => (task: string) => Promise<unknown>): { critic: Setup; crowd: Setup } {
  const workload =
    (drive: (review: ReturnType<typeof build>, tasks: string[]) => Promise<unknown[]>): Setup =>
    (size) => {
      const review = build();
      const tasks = range(size).map((index) => `task ${index}`);
      return () => ({ run: () => drive(review, tasks) });
    };
  return {
    critic: workload(async (review, tasks) => {
      const drafts = [];
      for (const task of tasks) drafts.push(await review(task));
      return drafts;
    }),
    crowd: workload((review, tasks) => Promise.all(tasks.map((task) => review(task)))),
  };
}
