// State is declared with Annotation, which validates nothing. Only the durable workloads have a checkpointer.
import { Annotation, Command, DeltaChannel, END, interrupt, Send, START, StateGraph } from "@langchain/langgraph";
import { seeded } from "./seed.ts";
import { criticWorkloads, double, increment, kilobyte, needsRevision, range, stages } from "./work.ts";

const unlimited = { recursionLimit: 1_000_000 };
const Counter = Annotation.Root({ n: Annotation() });
const count = async ({ n }) => ({ n: await increment(n) });

export const loop = (size) => {
  const graph = new StateGraph(Counter)
    .addNode("a", count)
    .addNode("b", count)
    .addEdge(START, "a")
    .addEdge("a", "b")
    .addConditionalEdges("b", ({ n }) => (n < size ? "a" : END))
    .compile();
  return () => ({ run: async () => (await graph.invoke({ n: 0 }, unlimited)).n });
};

export const chain = (size) => () => ({
  async run() {
    const builder = new StateGraph(Counter);
    for (const index of range(size))
      builder.addNode(`n${index}`, count).addEdge(index ? `n${index - 1}` : START, `n${index}`);
    return (await builder.compile().invoke({ n: 0 }, unlimited)).n;
  },
});

export const fan = (size) => {
  const out = Annotation({ reducer: (all, more) => all.concat(more), default: () => [] });
  const graph = new StateGraph(Annotation.Root({ items: Annotation(), out }))
    .addNode("each", async ({ item }) => ({ out: [await double(item)] }))
    .addConditionalEdges(START, ({ items }) => items.map((item) => new Send("each", { item })))
    .compile();
  return () => {
    const items = range(size);
    return { run: async () => (await graph.invoke({ items })).out };
  };
};

export const { critic, crowd } = criticWorkloads(() => {
  const keys = ["task", "draft", "verdict", "approved", "revisions"];
  const graph = new StateGraph(Annotation.Root(Object.fromEntries(keys.map((key) => [key, Annotation()]))))
    .addNode("write", async ({ task }) => ({ draft: await stages.draft(task) }))
    .addNode("criticise", async ({ draft }) => ({ verdict: await stages.criticise(draft) }))
    .addNode("approve", async ({ draft }) => ({ approved: await stages.approve(draft) }))
    .addNode("revise", async ({ draft, revisions }) => ({
      draft: await stages.revise(draft),
      revisions: revisions + 1,
    }))
    .addEdge(START, "write")
    .addEdge("write", "criticise")
    .addConditionalEdges("criticise", ({ verdict, revisions }) => (needsRevision(verdict, revisions) ? "approve" : END))
    .addConditionalEdges("approve", ({ approved }) => (approved ? "revise" : END))
    .addEdge("revise", "criticise")
    .compile();
  return async (task) => {
    const { verdict, draft } = await graph.invoke({ task, revisions: 0 });
    return `${verdict}: ${draft}`;
  };
});

// "sync" stores each step before the next starts, as the other sides do.
const thread = { ...unlimited, durability: "sync", configurable: { thread_id: "log" } };

async function openLog(file, steps, last) {
  const { SqliteSaver } = await import("@langchain/langgraph-checkpoint-sqlite");
  const checkpointer = SqliteSaver.fromConnString(file);
  checkpointer.setup();
  checkpointer.db.pragma("synchronous = NORMAL");
  const log = new DeltaChannel((all, writes) => all.concat(...writes), { initialValueFactory: () => [] });
  const graph = new StateGraph(Annotation.Root({ n: Annotation(), log: () => log }))
    .addNode("append", async ({ n }) => ({ n: n + 1, log: [await kilobyte(n)] }))
    .addNode("confirm", () => void interrupt("Finish?"))
    .addEdge(START, "append")
    .addConditionalEdges("append", ({ n }) => (n < steps ? "append" : last))
    .compile({ checkpointer });
  return { invoke: async (input) => (await graph.invoke(input, thread)).log, close: () => checkpointer.db.close() };
}

export const durable = (size) => async (file) => {
  const { invoke, close } = await openLog(file, size, END);
  return { run: () => invoke({ n: 0 }), close };
};

export const wake = (size) =>
  seeded(
    async (file) => {
      const { invoke, close } = await openLog(file, size, "confirm");
      await invoke({ n: 0 });
      close();
    },
    async (file) => {
      const { invoke, close } = await openLog(file, size, "confirm");
      return { run: () => invoke(new Command({ resume: true })), close };
    },
  );
