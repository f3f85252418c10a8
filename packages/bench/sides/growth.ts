// Pactgraph alone, at two sizes.
import { execute, type Journal, listRuns, resume } from "pactgraph";
import { countGraph } from "./count.ts";
import {
  answering,
  chainGraph,
  criticPipeline,
  logGraph,
  loopGraph,
  openJournal,
  outputOf,
  waking,
} from "./pactgraph.ts";
import { seeded } from "./seed.ts";
import { criticWorkloads, range, type Setup } from "./work.ts";

export { branches, critic, fan, loop, wake } from "./pactgraph.ts";

/** Enough steps that they, and not the filling of the state, are what is timed. */
const WIDE_STEPS = 50_000;

export const wide: Setup = (size) => {
  const sealed = loopGraph(WIDE_STEPS, { spare: size - 1 });
  return () => ({
    async run() {
      const run = await execute(sealed, { n: 0 });
      const last = size === 1 ? 1 : Number(run.envelope.get(`k${size - 2}`)?.value) + 2;
      return outputOf(run).n === WIDE_STEPS && last;
    },
  });
};

export const walk: Setup = (size) => {
  const sealed = chainGraph(size);
  return () => ({ run: async () => outputOf(await execute(sealed, { n: 0 })).n });
};

export const build: Setup = (size) => () => ({ run: async () => Object.keys(chainGraph(size).plan.nodes).length });

export const buildChecked: Setup = (size) => () => ({
  run: async () => chainGraph(size, { untrusted: ["n"] }).plan.nodes.length,
});

export const { critic: checkedCritic } = criticWorkloads(criticPipeline({ untrusted: ["task"] }));
export const { critic: steeredCritic } = criticWorkloads(criticPipeline({ inThread: true }));

export const wakeCounter: Setup = (size) => waking(countGraph(size, { ask: true }), ({ n }) => n);

const asking = logGraph(1, { ask: true });

/** Times `work` on a journal that holds `size` suspended runs. */
const amongStored =
  (work: (journal: Journal, size: number) => Promise<number>): Setup =>
  (size) =>
    seeded(
      async (file) => {
        const journal = await openJournal(file);
        for (const _ of range(size)) answering(await execute(asking, {}, { journal }));
        journal.close();
      },
      async (file) => {
        const journal = await openJournal(file);
        return { run: () => work(journal, size), close: journal.close };
      },
    );

export const stored = amongStored(async (journal, size) => {
  const answer = answering(await execute(asking, {}, { journal }));
  return outputOf(await resume(asking, { journal, ...answer })).log.length * size;
});

export const list = amongStored(async (journal) => {
  let count = 0;
  let cursor: string | undefined;
  do {
    const page = await listRuns(journal, { cursor });
    count += page.items.length;
    cursor = page.next;
  } while (cursor !== undefined);
  return count;
});
