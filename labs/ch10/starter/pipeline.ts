// Follow ../README.md, and check your work with: ./verify.sh lab ch10
import { defineTool, graph, key, model, PactError, seal } from "pactgraph";
import { chatHandler } from "pactgraph/chat";
import { agent, messagesKey } from "pactgraph/nodes";
import { type JournalWorker, type JournalWorkerOptions, journalWorker, type Runs } from "pactgraph/runs";
import { z } from "zod";
import { FRIDAY, type Schedule } from "../../ch09/stage.ts";
import { todoBody } from "../../runner/todo.ts";
import { signedIn } from "../fakes.ts";
import type { Chat, Handler, Submission, SubmitTool } from "../stage.ts";

// Step 1: make a worker, set it to work, and return it.
export async function startWorker(options: JournalWorkerOptions): Promise<JournalWorker> {
  return todoBody("startWorker");
}

// Step 2: start a run of `schedule`, unless this id has one already.
export async function submit(runs: Runs, schedule: Schedule, runId: string, post: Submission): Promise<void> {
  return todoBody("submit");
}

// Step 3: store the editor's yes.
export async function sayYes(runs: Runs, schedule: Schedule, runId: string, questionId: string): Promise<void> {
  return todoBody("sayYes");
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

// Step 5: keep `chat` from one turn to the next.
export const state = {
  chat: messagesKey(),
  author: key(z.string()),
};

// Step 4: give the agent the tool, and let it submit only for `author`.
export function turn(tool: SubmitTool): Chat {
  const assistant = agent(state, {
    messages: "chat",
    model: model("assistant"),
    tools: [],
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

// Step 5: start a turn of the author's thread, and give the id of its run.
export function say(runs: Runs, chat: Chat, author: string, content: string): Promise<string> {
  return todoBody("say");
}

// Step 6: serve the chat to whoever is signed in.
export function serve(runs: Runs, chat: Chat): Handler {
  return todoBody("serve");
}
