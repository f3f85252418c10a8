import { defineTool, graph, key, model, PactError, seal } from "pactgraph";
import { chatHandler } from "pactgraph/chat";
import { agent, messagesKey } from "pactgraph/nodes";
import { type JournalWorker, type JournalWorkerOptions, journalWorker, type Runs } from "pactgraph/runs";
import { z } from "zod";
import { FRIDAY, type Schedule } from "../../ch09/stage.ts";
import { signedIn } from "../fakes.ts";
import type { Chat, Handler, Submission, SubmitTool } from "../stage.ts";

export async function startWorker(options: JournalWorkerOptions): Promise<JournalWorker> {
  const worker = await journalWorker(options);
  void worker.run();
  return worker;
}

export async function submit(runs: Runs, schedule: Schedule, runId: string, post: Submission): Promise<void> {
  const { author, draft } = post;
  try {
    await runs.start(schedule, { draft, publishAt: FRIDAY }, { runId, labels: { author } });
  } catch (error) {
    if (!(error instanceof PactError && error.code === "run_exists")) throw error;
  }
}

export async function sayYes(runs: Runs, schedule: Schedule, runId: string, questionId: string): Promise<void> {
  await runs.answer(schedule, { runId, answers: { [questionId]: { value: true, by: "editor" } } });
}

export function submitTool(runs: Runs, schedule: Schedule): SubmitTool {
  return defineTool({
    name: "submit",
    description: "Sends a draft to the editor, to appear on Friday.",
    effects: ["external-state-change"],
    idempotent: true,
    input: z.object({ author: z.string(), draft: z.string() }),
    call: (post, { idempotencyKey }) => submit(runs, schedule, idempotencyKey, post),
  });
}

export const state = {
  chat: messagesKey({ memoryClass: "thread" }),
  author: key(z.string()),
};

export function turn(tool: SubmitTool): Chat {
  const assistant = agent(state, {
    messages: "chat",
    model: model("assistant"),
    reads: ["author"],
    tools: [{ tool, bind: { author: "author" }, approve: false }],
  });
  return seal(
    graph(state, {
      name: "turn",
      input: ["chat", "author"],
      nodes: { assistant },
      start: "assistant",
      edges: { assistant: "done" },
    }),
  );
}

export function say(runs: Runs, chat: Chat, author: string, content: string): Promise<string> {
  return runs.start(chat, { author, chat: [{ role: "user", content }] }, { thread: author, whenBusy: "queue" });
}

export function serve(runs: Runs, chat: Chat): Handler {
  return chatHandler({
    runs,
    graph: chat,
    messages: "chat",
    authorize(request) {
      const author = signedIn(request);
      return author === undefined ? undefined : { user: author, input: { author } };
    },
  });
}
