// What a row of the benchmark is. The rows themselves are in real-job.ts, in-process.ts and on-servers.ts.

export const SIDES = {
  pactgraph: { title: "Pactgraph", module: "pactgraph.ts", entry: "pactgraph" },
  xstate: { title: "XState", module: "xstate.js", entry: "xstate" },
  mastra: { title: "Mastra", module: "mastra.js", entry: "@mastra/core/workflows" },
  dbos: { title: "DBOS", module: "dbos.js", entry: "@dbos-inc/dbos-sdk" },
  langgraph: { title: "LangGraph.js", module: "langgraph.js", entry: "@langchain/langgraph" },
  handwritten: { title: "Hand-written workflow", module: "handwritten.js", entry: "@temporalio/workflow" },
  floor: { title: "Bare loop", module: "floor.js", entry: "immer" },
  sdk: { title: "AI SDK loop, no store", module: "sdk.js", entry: "ai" },
} as const;
export type Side = keyof typeof SIDES;
export const PEERS = (Object.keys(SIDES) as Side[]).filter((side) => !["pactgraph", "floor", "sdk"].includes(side));

/** Pactgraph must be so many times as good as the best peer, or stay below a bound, or within a multiple of one side. */
export type Target = { times: number } | { atMost: number } | { within: number; of: Side };

/** One row of a comparison. In every unit, less is better. */
export interface Comparison {
  name: string;
  title: string;
  unit: string;
  sides: readonly Side[];
  /** A script in sides/ and its arguments. Rows with the same command share their samples. */
  command(side: Side): string[];
  /** What is read of a sample, if not its `value`. */
  field?: "databaseMb" | "firstTokenMs" | "statementsPerTurn";
  /** One round is enough: the figure is no time, or is itself the mean of a minute. */
  once?: true;
  /** Turns a sample into the unit. */
  scale?: number;
  target?: Target;
}

/** Pactgraph against itself. With two commands the limit is on the ratio of their figures; with one, on the figure. */
export interface Growth {
  name: string;
  title: string;
  unit: string;
  commands: readonly string[][];
  once?: true;
  atMost: number;
}

export type Server = "postgres" | "temporal";

/** Rows that are reported together. */
export interface Section {
  name: string;
  title: string;
  /** It runs while these rows are measured, and their scripts find its address in the variable SERVER. */
  server?: Server;
  comparisons?: readonly Comparison[];
  growth?: readonly Growth[];
}
