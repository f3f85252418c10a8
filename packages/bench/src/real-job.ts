// The rows of a chat: an agent with tools, whose model is replayed by a server.
import { type Comparison, type Section, SIDES, type Side } from "./rows.ts";

const WITH_A_STORE: Side[] = ["pactgraph", "mastra", "langgraph"];
const EVERY_SIDE: Side[] = [...WITH_A_STORE, "sdk"];

/** Replays the conversations in `file`, or else the benchmark's own. */
export function realJob(file?: string): Section {
  const replay = (side: Side, setup: string, ...options: string[]) => [
    ...["chat/sample.ts", SIDES[side].module, setup, ...options],
    ...(file ? ["--conversations", file] : []),
  ];
  const together = (side: Side) => replay(side, "together");

  const timed = (name: string, where: string, count: string, sides: Side[], command: Comparison["command"]) => {
    const common = { name, sides, command };
    const [all, first] = [`${where}: ${count} conversations, 16 at once`, `${where}: to the first token`];
    return [
      { ...common, title: all, unit: "s", scale: 1 / 1000, target: { times: 2 } },
      { ...common, title: first, unit: "ms", field: "firstTokenMs", target: { times: 1.5 } },
    ] satisfies Comparison[];
  };
  const half = (setup: string) => (side: Side) => replay(side, setup, "--limit", "100");
  const counted = { name: "together", sides: WITH_A_STORE, command: together };

  return {
    name: "chat",
    title: "The real job",
    server: "postgres",
    comparisons: [
      ...timed("together", "One process", "all", EVERY_SIDE, together),
      { ...counted, title: "Stored", unit: "MB", field: "databaseMb", target: { within: 3, of: "mastra" } },
      { ...counted, title: "Statements", unit: "a turn", field: "statementsPerTurn" },
      // The peers have no worker to set apart, so their samples are those of one process.
      ...timed("apart", "Two processes", "all", WITH_A_STORE, (side) =>
        side === "pactgraph" ? replay(side, "apart") : together(side),
      ),
      ...timed("delayed", "1 ms to the database", "the first 100", WITH_A_STORE, half("delayed")),
      ...timed("sqlite", "SQLite", "the first 100", WITH_A_STORE, half("sqlite")),
    ],
  };
}

export const GROWING_CHAT: Section = {
  name: "chat-growth",
  title: "As a chat grows",
  server: "postgres",
  growth: [
    {
      name: "turns",
      title: "A turn with `keepLast`, by turns in its thread: 200 → 2,000",
      unit: "ms",
      commands: ["200", "2000"].map((turns) => ["chat/gauges.ts", "turn", turns]),
      atMost: 2,
    },
    {
      name: "streams",
      title: "Peak heap with 500 streams at once",
      unit: "MB",
      commands: [["--max-old-space-size=512", "chat/gauges.ts", "streams", "500"]],
      once: true,
      atMost: 512,
    },
  ],
};
