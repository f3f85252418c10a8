// Validation and step events are off, and so are snapshots unless the workload is durable. A loop over several steps
// needs a nested workflow, which starts a run on every round, so each loop here repeats one step.
import { createStep, createWorkflow } from "@mastra/core/workflows";
import { z } from "zod";
import { seeded } from "./seed.ts";
import { CONCURRENCY, criticWorkloads, double, increment, kilobyte, needsRevision, range, stages } from "./work.ts";

const schemas = { inputSchema: z.any(), outputSchema: z.any() };
const lean = { validateInputs: false, emitStepEvents: false };
const step = (id, body) => createStep({ id, ...schemas, execute: ({ inputData }) => body(inputData) });
const workflow = (id, options = { shouldPersistSnapshot: () => false }) =>
  createWorkflow({ id, ...schemas, options: { ...lean, ...options } });

function resultOf(run) {
  if (run.status !== "success") throw new Error(`The run is ${run.status}.`, { cause: run.error });
  return run.result;
}
const finish = async (flow, inputData) => resultOf(await (await flow.createRun()).start({ inputData }));
const count = async ({ n }) => ({ n: await increment(n) });

export const loop = (size) => {
  const flow = workflow("loop")
    .dowhile(step("count", count), async ({ inputData }) => inputData.n < size)
    .commit();
  return () => ({ run: async () => (await finish(flow, { n: 0 })).n });
};

export const chain = (size) => () => ({
  async run() {
    const flow = workflow("chain");
    for (const index of range(size)) void flow.then(step(`n${index}`, count));
    return (await finish(flow.commit(), { n: 0 })).n;
  },
});

export const fan = (size) => {
  const flow = workflow("map").foreach(step("each", double), { concurrency: CONCURRENCY }).commit();
  return () => {
    const items = range(size);
    return { run: () => finish(flow, items) };
  };
};

export const { critic, crowd } = criticWorkloads(() => {
  const turns = {
    async criticise(state) {
      const verdict = await stages.criticise(state.draft);
      return { ...state, verdict, next: needsRevision(verdict, state.revisions) ? "approve" : "done" };
    },
    approve: async (state) => ({ ...state, next: (await stages.approve(state.draft)) ? "revise" : "done" }),
    revise: async ({ draft, revisions }) => ({
      draft: await stages.revise(draft),
      revisions: revisions + 1,
      next: "criticise",
    }),
  };
  const flow = workflow("critic")
    .then(step("draft", async ({ task }) => ({ draft: await stages.draft(task), revisions: 0, next: "criticise" })))
    .dountil(
      step("turn", (state) => turns[state.next](state)),
      async ({ inputData }) => inputData.next === "done",
    )
    .commit();
  return async (task) => {
    const { verdict, draft } = await finish(flow, { task });
    return `${verdict}: ${draft}`;
  };
});

// The store itself sets WAL and synchronous=NORMAL. Storage version 2 is experimental, and the quicker of the two.
async function openLog(file, steps, ask) {
  const [{ Mastra }, { LibSQLStore }] = await Promise.all([import("@mastra/core/mastra"), import("@mastra/libsql")]);
  const append = step("append", async ({ log }) => ({ log: [...log, await kilobyte(log.length)] }));
  const confirm = createStep({
    id: "confirm",
    ...schemas,
    execute: async ({ inputData, resumeData, suspend }) => (resumeData ? inputData : suspend({ prompt: "Finish?" })),
  });
  const looping = workflow("log", { storageVersion: 2 }).dowhile(
    append,
    async ({ inputData }) => inputData.log.length < steps,
  );
  const flow = (ask ? looping.then(confirm) : looping).commit();
  const storage = new LibSQLStore({ id: "bench", url: `file:${file}` });
  const mastra = new Mastra({ workflows: { flow }, storage, logger: false });
  await storage.init();
  return { createRun: () => mastra.getWorkflow("flow").createRun({ runId: "log" }), close: () => storage.close() };
}

const empty = () => ({ inputData: { log: [] } });

export const durable = (size) => async (file) => {
  const { createRun, close } = await openLog(file, size, false);
  return { run: async () => resultOf(await (await createRun()).start(empty())).log, close };
};

export const wake = (size) =>
  seeded(
    async (file) => {
      const { createRun, close } = await openLog(file, size, true);
      await (await createRun()).start(empty());
      await close();
    },
    async (file) => {
      const { createRun, close } = await openLog(file, size, true);
      const answer = { step: "confirm", resumeData: { yes: true } };
      return { run: async () => resultOf(await (await createRun()).resume(answer)).log, close };
    },
  );
