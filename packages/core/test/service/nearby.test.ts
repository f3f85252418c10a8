import { join } from "node:path";
import { memoryJournal } from "pactgraph";
import { journalRuns } from "pactgraph/runs";
import { describe, expect, test } from "vitest";
import { nearbyCases } from "./nearby.cases.ts";
import { journalService } from "./service.ts";
import { freshSqlite, scratch } from "./sqlite.ts";
import { idle, speaking, talk } from "./talking.ts";
import { troubledTurnCases } from "./troubled-turns.cases.ts";

describe.each([
  ["in memory", memoryJournal],
  ["on SQLite", freshSqlite],
])("%s", (_, open) => {
  nearbyCases(open);
  troubledTurnCases(open);
});

test("a worker on SQLite hears of a run that another connection has stored, without a poll", async () => {
  const path = join(scratch(), "runs.db");
  const [own, other] = [freshSqlite(path), freshSqlite(path)];
  const { serve, clock } = journalService(own);
  await Promise.all([idle(own), serve([talk], { ...speaking().options, pollMs: 3_600_000 })]);
  expect(await journalRuns(other, { clock }).execute(talk, { said: "a" })).toMatchObject({ output: { log: ["re a"] } });
});
