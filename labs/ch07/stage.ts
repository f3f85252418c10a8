import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { execute, type InDoubt, type Resolution, type ResumeOptions, type Run, type Sealed } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import type { CrashScenario } from "pactgraph/testing";
import { registry } from "./fakes.ts";
import { fileSite, type Site } from "./site.ts";

export type Release = Sealed<{ task: string }>;

/** What the chapter's pipeline.ts exports. */
export interface Work {
  file: string;
  release(site: Site): Release;
  sayYes(sealed: Release, stored: ResumeOptions, questionId: string): Promise<Run | "stale">;
  reconcile(site: Site, doubt: InDoubt): Resolution;
  recover(sealed: Release, stored: ResumeOptions, site: Site): Promise<Run>;
  scenario(site: Site): CrashScenario<{ task: string }>;
}

interface Stage {
  site: Site;
  sealed: Release;
  stored: ResumeOptions;
  /** The id of the first question, at which the run is suspended. */
  asked: string;
  /** Lets a child process go on with the run, until it is killed just before or after the site gets the post. */
  crash(moment: "before" | "after"): void;
}

const JITI = resolve(import.meta.dirname, "../../node_modules/jiti/lib/jiti-cli.mjs");
const runId = "monads";

export function openQuestion(run: Run | "stale"): string {
  if (run === "stale") throw new Error("The answer was called stale, but its question was open.");
  if (run.status === "failed") throw run.error;
  const open = run.status === "suspended" ? run.waiting[0] : undefined;
  if (open?.kind !== "question") throw new Error(`The run is ${run.status}, and should be waiting for an answer.`);
  return open.id;
}

/** Starts a run with a SQLite journal and a site in a temporary folder, and clears them away after `play`. */
export async function onStage<T>(work: Pick<Work, "file" | "release">, play: (stage: Stage) => Promise<T>): Promise<T> {
  const folder = mkdtempSync(join(tmpdir(), "ch07-"));
  const site = fileSite(join(folder, "site.jsonl"));
  const journal = sqliteJournal(join(folder, "runs.db"));

  function crash(moment: string): void {
    const args = [JITI, join(import.meta.dirname, "doomed.ts"), work.file, folder, runId, moment];
    const { signal, stderr } = spawnSync(process.execPath, args, { encoding: "utf8" });
    if (signal !== "SIGKILL") throw new Error(`The child process ended before it could be killed.\n${stderr}`);
  }

  try {
    const sealed = work.release(site);
    const stored = { runId, journal, registry };
    const asked = openQuestion(await execute(sealed, { task: "Explain monads" }, stored));
    return await play({ site, sealed, stored, asked, crash });
  } finally {
    journal.close();
    rmSync(folder, { recursive: true });
  }
}
