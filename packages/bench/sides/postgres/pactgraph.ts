import { setTimeout } from "node:timers/promises";
import { execute, listRuns } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { countGraph, sumGraph } from "../count.ts";
import { outputOf } from "../pactgraph.ts";
import { AT_ONCE, countingWorkloads, SHORT_RUN } from "../work.ts";
import { freshPool } from "./database.ts";
import { SETTLE_MS, serviceWorkloads } from "./service.ts";

const counting = (options: object) =>
  countingWorkloads(async (steps) => {
    const journal = postgresJournal(await freshPool(), options);
    const sealed = countGraph(steps);
    return async () => outputOf(await execute(sealed, {}, { journal })).n;
  });

export const { long, many } = counting({});
export const behind = counting({ sync: "effects" }).long;

export const { queued, sent, sustain } = serviceWorkloads(async (next) => {
  const journal = postgresJournal(await freshPool());
  const [count, sum] = [countGraph(SHORT_RUN, { next }), sumGraph(next)];
  void (await journalWorker({ journal, graphs: [count, sum], concurrency: AT_ONCE })).run();
  const runs = journalRuns(journal);
  return {
    enqueue: () => runs.start(count, {}),
    isBusy: async () => (await listRuns(journal, { status: ["running", "suspended"], limit: 1 })).items.length > 0,
    async listen() {
      const { runId } = await runs.execute(sum, {});
      await setTimeout(SETTLE_MS);
      return runId;
    },
    send: (runId, payload) => runs.send(sum, { runId, topic: "n", payload }),
    countOf: async (runId) => outputOf(await runs.result(count, runId)).n,
    sumOf: async (runId) => outputOf(await runs.result(sum, runId)).n,
  };
});
