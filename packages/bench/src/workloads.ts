export const SIDES = {
  pactgraph: { title: "Pactgraph", module: "pactgraph.ts", entry: "pactgraph" },
  xstate: { title: "XState", module: "xstate.js", entry: "xstate" },
  mastra: { title: "Mastra", module: "mastra.js", entry: "@mastra/core/workflows" },
  langgraph: { title: "LangGraph.js", module: "langgraph.js", entry: "@langchain/langgraph" },
  floor: { title: "Bare loop", module: "floor.js", entry: "immer" },
} as const;
export type Side = keyof typeof SIDES;
export const PEERS = ["xstate", "mastra", "langgraph"] as const;

const EVERY_SIDE = Object.keys(SIDES) as Side[];
const WITH_A_STORE = EVERY_SIDE.filter((side) => side !== "xstate");

/** Pactgraph must be `times` as good as the best peer, or as the one named. Or its figure must be `atMost`. */
export type Target = { times: number; peer?: Side } | { atMost: number };

/** One row of the comparison. In every unit, less is better. */
export interface Comparison {
  name: string;
  title: string;
  unit: string;
  sides: readonly Side[];
  /** A script in sides/ and its arguments. Rows with the same command share their samples. */
  command(side: Side): string[];
  field?: "databaseMb";
  /** Turns a sample into the unit. */
  scale?: number;
  target?: Target;
}

const timed = (name: string, size: number, sides = EVERY_SIDE) => ({
  sides,
  command: (side: Side) => ["sample.ts", SIDES[side].module, name, String(size)],
});
const timedEach = (name: string, size: number, sides = EVERY_SIDE) => ({
  ...timed(name, size, sides),
  scale: 1000 / size,
});
const importing = (...more: string[]) => ({
  sides: EVERY_SIDE,
  command: (side: Side) => ["import.js", SIDES[side].entry, ...more],
});
const durable = timed("durable", 1000, WITH_A_STORE);

export const COMPARISONS: readonly Comparison[] = [
  {
    name: "loop",
    title: "Two-node loop, 2,000 steps",
    unit: "µs a step",
    ...timedEach("loop", 2000),
    target: { times: 4 },
  },
  { name: "chain", title: "Build and run a chain of 200", unit: "ms", ...timed("chain", 200), target: { times: 3 } },
  { name: "map", title: "Map over 1,000 items", unit: "ms", ...timed("fan", 1000), target: { times: 4 } },
  { name: "critic", title: "Critic pipeline", unit: "µs a run", ...timedEach("critic", 100), target: { times: 2.5 } },
  {
    name: "concurrent",
    title: "Critic, 1,000 runs at once",
    unit: "µs a run",
    ...timedEach("crowd", 1000),
    target: { times: 2.5 },
  },
  { name: "durable", title: "1,000 durable steps of 1 KB", unit: "ms", ...durable, target: { times: 6 } },
  { name: "durable", title: "Their database", unit: "MB", ...durable, field: "databaseMb", target: { atMost: 2 } },
  { name: "resume", title: "Resume after those steps", unit: "ms", ...timed("wake", 1000, WITH_A_STORE) },
  {
    name: "synced",
    title: "Synced single-shot step",
    unit: "µs a step",
    ...timedEach("synced", 100, ["pactgraph", "floor"]),
  },
  { name: "import", title: "Import", unit: "ms", ...importing(), target: { times: 6, peer: "langgraph" } },
  { name: "import", title: "Import, with zod", unit: "ms", ...importing("zod") },
];

/** Pactgraph against itself. With two commands the limit is on the ratio of their figures; with one, on the figure. */
export interface Growth {
  name: string;
  title: string;
  unit: string;
  commands: readonly string[][];
  atMost: number;
}

const sized = (name: string, ...sizes: number[]) => sizes.map((size) => ["sample.ts", "growth.ts", name, String(size)]);
const gauged = (name: string, ...sizes: number[]) => sizes.map((size) => ["gauges.ts", name, String(size)]);
const tenfold = (name: string, title: string, setup: string, size: number): Growth => ({
  name,
  title: `${title}: ${size.toLocaleString("en")} → ${(size * 10).toLocaleString("en")}`,
  unit: "ms",
  commands: sized(setup, size, size * 10),
  atMost: 15,
});

export const GROWTH: readonly Growth[] = [
  {
    name: "keys",
    title: "50,000 steps, by keys in the state: 1 → 10,000",
    unit: "ms",
    commands: sized("wide", 1, 10_000),
    atMost: 2,
  },
  tenfold("steps", "Execute, by steps", "loop", 2000),
  tenfold("nodes", "Execute, by nodes", "walk", 1000),
  tenfold("branches", "Execute, by map items", "fan", 1000),
  tenfold("branches", "Execute, by parallel branches", "branches", 300),
  tenfold("seal", "Build and seal, by nodes", "build", 1000),
  tenfold("replay", "Resume, by stored steps", "wake", 1000),
  tenfold("stored", "Execute and resume one run, by stored runs", "stored", 200),
  tenfold("stored", "List every run, by stored runs", "list", 200),
  {
    name: "types",
    title: "tsc's checking, by nodes: 100 → 1,000",
    unit: "ms",
    commands: gauged("types", 100, 1000),
    atMost: 15,
  },
  {
    name: "heap",
    title: "Heap gained from step 100,000 to 1,000,000",
    unit: "KB",
    commands: gauged("heap", 1e6),
    atMost: 500,
  },
  {
    name: "suspended",
    title: "Heap kept for a suspended run of 4 KB",
    unit: "bytes",
    commands: gauged("suspended", 2000),
    atMost: 100,
  },
];
