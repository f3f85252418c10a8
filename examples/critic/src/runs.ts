// A run that outlives the command: what is stored with it, and how to come back to it.
import { resolve } from "node:path";
import { createRegistry, execute, type Journal, type RunOptions, readRun, resume } from "pactgraph";
import { type Document, documentOf, MAX_BYTES, readDocument } from "./document.ts";
import { connectModels, type ModelChoices, parseChoices } from "./model-flags.ts";
import { UsageError } from "./options.ts";
import { criticPipeline } from "./pipeline.ts";
import { COPY_TASK } from "./prompts.ts";
import { standIns } from "./stand-ins/models.ts";

const VERIFY = resolve(import.meta.dirname, "../../../verify.sh");

/** The text to proofread, and the run that is already at work on it, if there is one. */
export interface Job extends Document {
  file: string;
  models: ModelChoices;
  runId?: string;
  /** Set for a stored run in which a language model has played the drafter. */
  draftedByModel?: boolean;
}

export async function newJob(file: string, models: ModelChoices): Promise<Job> {
  return { file, models, ...(await readDocument(file)) };
}

/** Takes the text and models from the journal, since the file may have changed or gone. */
export async function storedJob(journal: Journal, runId: string): Promise<Job> {
  const { labels, envelope } = await readRun(journal, runId);
  const { file, bom, lineEnd, models = "{}" } = labels;
  const text = envelope.get("source")?.value;
  if (file === undefined || bom === undefined || lineEnd === undefined || typeof text !== "string") {
    throw new UsageError(`The run ${runId} was not started by this example.`);
  }
  const { drafter, ...others } = parseChoices(models);
  const draftedByModel = drafter !== undefined && envelope.get("draft") !== undefined;
  return { runId, file, models: others, draftedByModel, ...documentOf(text, { bom, lineEnd }) };
}

/** Starts the job's run, or goes on with it. */
export async function drive({ runId, file, models, text, layout }: Job, given: RunOptions & { journal: Journal }) {
  const options = {
    ...given,
    // The drafter is always the stand-in, which repeats the file. A language model could change it with no approval.
    registry: createRegistry(Object.values({ ...standIns, ...(await connectModels(models)) })),
    // A file at the limit needs room to grow as it is fixed.
    limits: { valueBytes: 2 * MAX_BYTES },
  };
  if (runId !== undefined) return resume(criticPipeline(), { ...options, runId });
  const labels = { file: resolve(file), models: JSON.stringify(models), ...layout };
  return execute(criticPipeline(), { task: COPY_TASK, source: text }, { ...options, labels });
}

/** Its paths are absolute, so it works from any folder. */
export function resumeCommand(db: string, runId: string): string {
  return [VERIFY, "example", "critic", "--db", resolve(db), "--resume", runId].map(shellWord).join(" ");
}

function shellWord(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
