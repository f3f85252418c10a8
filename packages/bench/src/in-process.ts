// The rows that need no server.
import { type Comparison, type Growth, type Section, SIDES, type Side } from "./rows.ts";

const EVERY_SIDE: Side[] = ["pactgraph", "xstate", "mastra", "langgraph", "floor"];
const WITH_A_STORE = EVERY_SIDE.filter((side) => side !== "xstate");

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
const text = timed("text", 1000, ["pactgraph"]);

const COMPARISONS: readonly Comparison[] = [
  {
    name: "loop",
    title: "Two-node loop, 2,000 steps",
    unit: "µs a step",
    ...timedEach("loop", 2000),
    target: { times: 2 },
  },
  { name: "chain", title: "Build and run a chain of 200", unit: "ms", ...timed("chain", 200), target: { times: 2 } },
  { name: "map", title: "Map over 1,000 items", unit: "ms", ...timed("fan", 1000), target: { times: 2 } },
  { name: "critic", title: "Critic pipeline", unit: "µs a run", ...timedEach("critic", 100), target: { times: 2 } },
  {
    name: "concurrent",
    title: "Critic, 1,000 runs at once",
    unit: "µs a run",
    ...timedEach("crowd", 1000),
    target: { times: 2 },
  },
  { name: "durable", title: "1,000 durable steps of 1 KB", unit: "ms", ...durable, target: { times: 2 } },
  { name: "durable", title: "Their database", unit: "MB", ...durable, field: "databaseMb", target: { atMost: 2 } },
  {
    name: "resume",
    title: "Resume after those steps",
    unit: "ms",
    ...timed("wake", 1000, WITH_A_STORE),
    target: { times: 1 },
  },
  {
    name: "synced",
    title: "Synced single-shot step",
    unit: "µs a step",
    ...timedEach("synced", 100, ["pactgraph", "floor"]),
  },
  ...["spread", "concat"].map((name) => ({
    name: "reducers",
    title: `5,000 writes to a reducer with ${name}`,
    unit: "ms",
    ...timed(name, 5000, ["pactgraph", "floor"]),
  })),
  { name: "text", title: "A text of 500 kB, edited 1,000 times", unit: "ms", ...text },
  { name: "text", title: "Its database", unit: "MB", ...text, field: "databaseMb", target: { atMost: 2 } },
  { name: "import", title: "Import", unit: "ms", ...importing() },
  { name: "import", title: "Import, with zod", unit: "ms", ...importing("zod") },
];

const sized = (name: string, ...sizes: number[]) => sizes.map((size) => ["sample.ts", "growth.ts", name, String(size)]);
const gauged = (name: string, ...sizes: number[]) => sizes.map((size) => ["gauges.ts", name, String(size)]);
const tenfold = (name: string, title: string, setup: string, size: number): Growth => ({
  name,
  title: `${title}: ${size.toLocaleString("en")} → ${(size * 10).toLocaleString("en")}`,
  unit: "ms",
  commands: sized(setup, size, size * 10),
  atMost: 15,
});

const GROWTH: readonly Growth[] = [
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
  tenfold("untrusted", "Build and seal with the check for untrusted content, by nodes", "buildChecked", 1000),
  {
    name: "untrusted",
    title: "100 runs of the critic pipeline: with nothing untrusted → with a file, by default",
    unit: "ms",
    commands: [...sized("critic", 100), ...sized("steeredCritic", 100)],
    atMost: 1.25,
  },
  {
    name: "untrusted",
    title: "100 runs of the critic pipeline: with nothing untrusted → with an untrusted task, strictly",
    unit: "ms",
    commands: [...sized("critic", 100), ...sized("checkedCritic", 100)],
    atMost: 1.25,
  },
  tenfold("replay", "Resume, by stored steps", "wake", 1000),
  {
    name: "replay",
    title: "Resume with a constant state, by stored steps: 1,000 → 100,000",
    unit: "ms",
    commands: sized("wakeCounter", 1000, 100_000),
    atMost: 2,
  },
  tenfold("stored", "Execute and resume one run, by stored runs", "stored", 200),
  tenfold("stored", "List every run, by stored runs", "list", 200),
  {
    name: "thread",
    title: "Database of a thread of 100 turns, with 106 kB of text",
    unit: "MB",
    commands: gauged("thread", 100),
    once: true,
    atMost: 0.6,
  },
  {
    name: "thread",
    title: "Database of a thread, by turns: 100 → 1,000",
    unit: "MB",
    commands: gauged("thread", 100, 1000),
    once: true,
    atMost: 12,
  },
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

export const IN_PROCESS: Section = { name: "process", title: "In one process", comparisons: COMPARISONS };
export const GROWING: Section = { name: "growth", title: "As the work grows", growth: GROWTH };
