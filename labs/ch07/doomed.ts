// The child process of `crash`. It approves whatever is asked, and is killed while it publishes.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { resume } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { registry } from "./fakes.ts";
import { fileSite } from "./site.ts";
import type { Work } from "./stage.ts";

const [file, folder, runId, moment] = process.argv.slice(2) as [string, string, string, string];
const { release }: Work = await import(pathToFileURL(file).href);
const site = fileSite(join(folder, "site.jsonl"));

const dying = release({
  ...site,
  publish(text, reference) {
    if (moment === "after") site.publish(text, reference);
    process.kill(process.pid, "SIGKILL");
    throw new Error("SIGKILL did not end the process.");
  },
});
const journal = sqliteJournal(join(folder, "runs.db"));
const run = await resume(dying, { runId, journal, registry, onQuestion: () => ({ value: true }) });
throw run.status === "failed" ? run.error : new Error(`The run was ${run.status} without publishing.`);
