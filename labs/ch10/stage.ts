import {
  type Capability,
  createRegistry,
  listRuns,
  type Message,
  memoryJournal,
  type Sealed,
  type Tool,
} from "pactgraph";
import { type JournalWorker, type JournalWorkerOptions, journalRuns, type Runs } from "pactgraph/runs";
import { fakeClock } from "pactgraph/testing";
import { memorySite } from "../ch07/site.ts";
import { frontPage } from "../ch09/front-page.ts";
import { schedule as scheduleOn } from "../ch09/solution/pipeline.ts";
import { MONDAY, type Schedule } from "../ch09/stage.ts";
import { assistant } from "./fakes.ts";

export type Submission = { author: string; draft: string };
export type SubmitTool = Capability<Tool<Submission, void>>;
export type Chat = Sealed<{ chat: readonly Message[]; author: string }>;
export type Handler = (request: Request) => Promise<Response>;

/** What the chapter's pipeline.ts exports. */
export interface Work {
  startWorker(options: JournalWorkerOptions): Promise<JournalWorker>;
  sayYes(runs: Runs, schedule: Schedule, runId: string, questionId: string): Promise<void>;
  submitTool(runs: Runs, schedule: Schedule): SubmitTool;
  turn(tool: SubmitTool): Chat;
  serve(runs: Runs, chat: Chat): Handler;
}

/** Sets up an empty journal on Monday, with a client and no worker. */
export function newOffice(work: Work) {
  const site = memorySite();
  const schedule = scheduleOn(site, frontPage());
  const clock = fakeClock(MONDAY);
  const journal = memoryJournal();
  const runs = journalRuns(journal, { clock });
  const tool = work.submitTool(runs, schedule);
  const chat = work.turn(tool);
  const registry = createRegistry([assistant, tool]);

  /** Keeps a worker up for as long as `during` takes. */
  async function withWorker<T>(during: () => Promise<T>, graphs: Sealed[] = [schedule, chat]): Promise<T> {
    const worker = await work.startWorker({ journal, graphs, registry, clock });
    try {
      return await during();
    } finally {
      await worker.shutdown();
    }
  }

  /** Waits until a worker has brought the run to a question. */
  async function question(runId: string) {
    for await (const { event } of runs.watch(runId)) if (event.type === "run-end") break;
    const [open] = await runs.waiting(runId);
    if (open?.kind !== "question") throw new Error("The run should be waiting for an answer.");
    return open;
  }

  const submitted = async () => (await listRuns(journal, { graph: "schedule" })).items;

  return { site, schedule, clock, journal, runs, chat, withWorker, question, submitted };
}
