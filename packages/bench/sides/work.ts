// What every side does: the sizes and the bodies of the nodes. A side adds only its own wiring.
import { z } from "zod";

/** One timed call. Making a trial and closing it are not timed. */
export interface Trial {
  run(): Promise<unknown>;
  close?(): unknown;
}

/** Sets up what a program makes once. The function it returns opens a trial whose database is at `file`. */
export type Setup = (size: number) => Opener | Promise<Opener>;
export type Opener = (file: string) => Trial | Promise<Trial>;

/** The default of Pactgraph's `map`. */
export const CONCURRENCY = 64;

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);
export const increment = async (n: number): Promise<number> => n + 1;
export const double = async (n: number): Promise<number> => n * 2;
export const kilobyte = async (n: number): Promise<string> => String(n).padEnd(1024, "x");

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
