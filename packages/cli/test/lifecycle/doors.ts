// Every way in which a command can reach a stored run. Each door has the commands that it offers.
import { createRegistry, deleteRun, followResume, type Journal, resume, type Sealed, send } from "pactgraph";
import { chatHandler, chatThread } from "pactgraph/chat";
import { startInspector } from "pactgraph/inspector";
import { journalRuns, journalWorker, resumeOrHandOver, wake } from "pactgraph/runs";
import { expect, onTestFinished, vi } from "vitest";
// biome-ignore-start lint/style/noRestrictedImports: test fixtures have no public name
import { APPROVAL, MESSAGE, type Payout } from "../../../core/test/lifecycle/graph.ts";
import type { Command, Manner, Phase } from "../../../core/test/lifecycle/table.ts";
// biome-ignore-end lint/style/noRestrictedImports: as above
import { loadModuleOf } from "../../src/module.ts";
import { createProgram } from "../../src/program.ts";

// The command runs in this process, so that it has the test's own graph, and the table takes seconds.
vi.mock(import("../../src/module.ts"), async (original) => ({ ...(await original()), loadModuleOf: vi.fn() }));
vi.mock(import("../../src/terminal/output.ts"), async (original) => ({ ...(await original()), report: () => {} }));

/** A run, and all that a door needs to reach it. */
export interface Target extends Payout {
  journal: Journal;
  /** Tell the command where the journal is. */
  flags: string[];
  runId: string;
  question: string;
  doubt: string;
  payload: string;
}

export interface Door extends Manner {
  /** Each throws an error with a `code` if it is refused. */
  commands: Partial<Record<Command, (target: Target) => Promise<unknown>>>;
  /** For a door that reaches only the turns of a thread. */
  thread?(graph: Sealed, runId: string): string;
  /** Its commands name no run, but go to the thread's open turn. So they leave a turn in these phases alone. */
  passesOver?: Phase[];
  /** The one refusal of a door that does not tell its user why. */
  onlyRefusal?: string;
  /** It cannot reach a journal in this process's memory. */
  needsFlags?: boolean;
  /** It takes the run as far as a worker would. */
  needsNoWorker?: boolean;
}

const registry = createRegistry([]);
const placeOf = ({ journal, runId }: Target) => ({ journal, runId });
const answers = ({ question }: Target) => ({ answers: { [question]: { value: APPROVAL } } });
const message = ({ payload }: Target) => ({ topic: MESSAGE.topic, payload });
const resolutions = ({ doubt }: Target) => ({ resolutions: { [doubt]: { action: "retry" as const } } });

function resuming(goOn: (graph: Sealed, options: Parameters<typeof resume>[1]) => Promise<unknown>): Door["commands"] {
  return {
    answer: (run) => goOn(run.graph, { ...placeOf(run), ...answers(run) }),
    resolve: (run) => goOn(run.graph, { ...placeOf(run), ...resolutions(run) }),
    resume: (run) => goOn(run.graph, placeOf(run)),
    migrate: (run) => goOn(run.nextVersion, { ...placeOf(run), migrate: {} }),
  };
}

const runsOf = ({ journal }: Target) => journalRuns(journal, { pollMs: 5 });

/** The worker is up, but takes nothing yet, so that the run is still in its phase when the command comes. */
const { migrate: _, ...besideWorker } = resuming(async (graph, options) => {
  const worker = await journalWorker({ journal: options.journal, graphs: [graph] });
  onTestFinished(worker.shutdown);
  const run = await resumeOrHandOver(graph, options);
  if (run?.status !== "completed") expect(run).toBeUndefined();
});

async function command(run: Target, name: string, args: string[] = [], graph = run.graph): Promise<void> {
  vi.mocked(loadModuleOf).mockResolvedValue({ path: "payout.ts", graph, registry });
  const quiet = ["answer", "resolve", "resume"].includes(name) ? ["--quiet", "--no-ask"] : [];
  await createProgram().parseAsync([name, run.runId, ...args, ...quiet, ...run.flags], { from: "user" });
}

async function inspector({ journal, graph, runId }: Target, route: string, body: object = {}): Promise<void> {
  const { url, close } = await startInspector({ journal, by: "ana", load: async () => ({ graph, registry }) });
  onTestFinished(close);
  const response = await fetch(`${url}api/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ run: runId, ...body }),
  });
  const reply = await response.json();
  if (!response.ok) throw reply;
}

async function chat(run: Target, path: string, body?: object): Promise<void> {
  const handler = chatHandler({
    runs: runsOf(run),
    graph: run.graph,
    messages: "chat",
    authorize: () => ({ user: "ana" }),
    canAnswer: () => true,
    onError: (error) => expect.unreachable(String(error)),
  });
  const response = await handler(
    new Request(`http://localhost/api/chat${path}`, { method: "POST", body: JSON.stringify(body) }),
  );
  await response.body?.cancel();
  if (!response.ok) throw { code: String(response.status) };
}

export const DOORS: Record<string, Door> = {
  "resume and send": {
    resumes: true,
    drives: true,
    commands: {
      ...resuming(resume),
      send: (run) => send(run.graph, { ...placeOf(run), ...message(run) } as never),
      delete: ({ journal, runId }) => deleteRun(journal, runId),
    },
  },
  followResume: {
    resumes: true,
    drives: true,
    commands: resuming((graph, options) => followResume(graph, options).result),
  },
  resumeOrHandOver: {
    resumes: true,
    commands: resuming(resumeOrHandOver),
  },
  "resumeOrHandOver, beside a worker": { resumes: true, joins: true, commands: besideWorker },
  wake: { joins: true, needsNoWorker: true, commands: { wake: (run) => wake(run.graph, placeOf(run)) } },
  // The worker that ends every case is all that it takes.
  "a worker": { commands: { wake: async () => {} } },
  Runs: {
    commands: {
      answer: (run) => runsOf(run).answer(run.graph, { runId: run.runId, ...answers(run) }),
      resolve: (run) => runsOf(run).answer(run.graph, { runId: run.runId, ...resolutions(run) }),
      send: (run) => runsOf(run).send(run.graph, { runId: run.runId, ...message(run) } as never),
      cancel: (run) => runsOf(run).cancel(run.runId),
      cancelForGood: (run) => runsOf(run).cancel(run.runId, { final: true }),
    },
  },
  "Runs.resume": {
    resumes: true,
    joins: true,
    commands: {
      answer: (run) => runsOf(run).resume(run.graph, { runId: run.runId, ...answers(run) }),
      resolve: (run) => runsOf(run).resume(run.graph, { runId: run.runId, ...resolutions(run) }),
      resume: (run) => runsOf(run).resume(run.graph, { runId: run.runId }),
    },
  },
  "the command": {
    resumes: true,
    needsFlags: true,
    commands: {
      answer: (run) => command(run, "answer", [run.question, JSON.stringify(APPROVAL)]),
      resolve: (run) => command(run, "resolve", [run.doubt, "retry"]),
      send: (run) => command(run, "send", [MESSAGE.topic, run.payload]),
      cancel: (run) => command(run, "cancel"),
      cancelForGood: (run) => command(run, "cancel", ["--final"]),
      resume: (run) => command(run, "resume"),
      migrate: (run) => command(run, "resume", ["--migrate"], run.nextVersion),
      delete: (run) => command(run, "delete"),
    },
  },
  "the inspector": {
    needsNoWorker: true,
    resumes: true,
    commands: {
      answer: (run) => inspector(run, "answer", { id: run.question, value: APPROVAL }),
      resolve: (run) => inspector(run, "resolve", { id: run.doubt, action: "retry" }),
      send: (run) => inspector(run, "send", message(run)),
      cancel: (run) => inspector(run, "cancel"),
      cancelForGood: (run) => inspector(run, "cancel", { final: true }),
      resume: (run) => inspector(run, "resume"),
    },
  },
  "the chat": {
    thread: (graph, id) => chatThread(graph, { user: "ana", id }),
    passesOver: ["failed", "aborted", "cancelled"],
    onlyRefusal: "409",
    commands: {
      answer(run) {
        const part = { type: "tool-pay", state: "approval-responded", approval: { id: run.question, ...APPROVAL } };
        return chat(run, "", { id: run.runId, messages: [{ id: "reply", role: "assistant", parts: [part] }] });
      },
      cancelForGood: (run) => chat(run, `/${run.runId}/stop`),
    },
  },
};
