import { Annotation, END, START, StateGraph } from "@langchain/langgraph";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { countingWorkloads, increment } from "../work.ts";
import { freshPool } from "./database.ts";

const counting = (durability) =>
  countingWorkloads(async (steps) => {
    const checkpointer = new PostgresSaver(await freshPool());
    await checkpointer.setup();
    const graph = new StateGraph(Annotation.Root({ n: Annotation() }))
      .addNode("count", async ({ n }) => ({ n: await increment(n) }))
      .addEdge(START, "count")
      .addConditionalEdges("count", ({ n }) => (n < steps ? "count" : END))
      .compile({ checkpointer });
    return async () => {
      const configurable = { thread_id: crypto.randomUUID() };
      return (await graph.invoke({ n: 0 }, { recursionLimit: 1_000_000, durability, configurable })).n;
    };
  });

// "sync" stores each step before the next starts. "async" stores it while the next one runs.
export const { long, many } = counting("sync");
export const behind = counting("async").long;
