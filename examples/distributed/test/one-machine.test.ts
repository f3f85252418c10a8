import { sqliteJournal } from "pactgraph/sqlite";
import { onJournal } from "./scenario.ts";
import { scenarioSuite } from "./suite.ts";

scenarioSuite("in process, on SQLite", async (graphs, registry) => {
  const journal = sqliteJournal(":memory:");
  return { ...(await onJournal(journal)(graphs, registry)), close: async () => journal.close() };
});
