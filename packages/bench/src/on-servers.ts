// The rows that need PostgreSQL or Temporal.
import { type Growth, type Section, SIDES, type Side } from "./rows.ts";

const EVERY_SIDE: Side[] = ["pactgraph", "dbos", "langgraph", "floor"];

const onPostgres = (name: string, size: number, sides = EVERY_SIDE) => ({
  unit: "ms",
  sides,
  command: (side: Side) => ["sample.ts", `postgres/${SIDES[side].module}`, name, String(size)],
});

const sustained = {
  name: "sustained",
  sides: ["pactgraph", "dbos"],
  command: (side: Side) => ["postgres/sustained.ts", SIDES[side].module, "60"],
  once: true,
  scale: 1000,
} as const;

export const ON_POSTGRES: Section = {
  name: "postgres",
  title: "On PostgreSQL",
  server: "postgres",
  comparisons: [
    { name: "long", title: "One run of 200 steps", ...onPostgres("long", 200), target: { times: 3 } },
    { name: "many", title: "160 runs of 3 steps, 16 at once", ...onPostgres("many", 160), target: { times: 4 } },
    {
      name: "queued",
      title: "The same runs queued, and drained by one worker with 16 places",
      ...onPostgres("queued", 160, ["pactgraph", "dbos"]),
      target: { times: 3 },
    },
    { ...sustained, title: "Such runs, queued for a minute", unit: "µs a run", target: { times: 3 } },
    { ...sustained, title: "Their tables afterwards", unit: "kB a run", field: "databaseMb" },
    {
      name: "sent",
      title: "From `send` to the next node's start",
      ...onPostgres("sent", 1, ["pactgraph", "dbos"]),
      target: { times: 1.5 },
    },
    {
      name: "behind",
      title: 'One run of 200 steps, with `sync: "effects"`',
      ...onPostgres("behind", 200, ["pactgraph", "dbos", "langgraph"]),
      // DBOS has no mode that writes steps behind.
      command: (side) => onPostgres(side === "dbos" ? "long" : "behind", 200).command(side),
      target: { times: 20 },
    },
  ],
};

const asleep = (name: string, title: string): Growth => ({
  name,
  title,
  unit: "ms",
  commands: [10_000, 1_000_000].map((size) => ["sample.ts", "postgres/asleep.ts", name, String(size)]),
  atMost: 2,
});

export const AT_SCALE: Section = {
  name: "scale",
  title: "Among sleeping runs on PostgreSQL: 10,000 → 1,000,000",
  server: "postgres",
  growth: [
    asleep("poll", "An idle worker's poll"),
    asleep("due", "Wake 1,000 due runs, and finish them"),
    asleep("inbox", "A page of the Inbox, with 25 questions"),
  ],
};

const onTemporal = (name: string, size: number) => ({
  unit: "ms",
  sides: ["pactgraph", "handwritten"] as const,
  command: (side: Side) => ["sample.ts", `temporal/${SIDES[side].module}`, name, String(size)],
});

export const ON_TEMPORAL: Section = {
  name: "temporal",
  title: "On Temporal",
  server: "temporal",
  comparisons: [
    { name: "workflow", title: "One run of 100 steps", ...onTemporal("long", 100), target: { times: 0.9 } },
    { name: "workflows", title: "48 runs of 3 steps, 16 at once", ...onTemporal("many", 48), target: { times: 0.9 } },
  ],
};
