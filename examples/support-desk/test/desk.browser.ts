import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sqliteJournal } from "pactgraph/sqlite";
import { beforeAll } from "vitest";
import { startDesk } from "./instance.ts";
import { modelServer } from "./model-server.ts";
import { type Site, scenarios } from "./scenarios.ts";

let site: Site;

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-"));
  const model = await modelServer();
  const desk = await startDesk("--db", join(folder, "desk.db"), ...model.flagsFor("only"));
  const journal = sqliteJournal(join(folder, "desk.db"));
  site = { url: desk.url, output: desk.output, journal, model };
  return async () => {
    await desk.kill();
    model.close();
    journal.close();
    rmSync(folder, { recursive: true });
  };
});

scenarios(() => site);
