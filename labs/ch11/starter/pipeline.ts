// Follow ../README.md, and check your work with: ./verify.sh lab ch11
import { defineTool, graph, model, node, seal } from "pactgraph";
import { agent, human, messagesKey } from "pactgraph/nodes";
import { z } from "zod";
import { lookUp } from "../../ch04/library.ts";
import { publisher } from "../../ch07/solution/pipeline.ts";
import { todo } from "../../runner/todo.ts";
import { revise, state, triage } from "../nodes.ts";
import type { Blog, Checker, Corrections, FetchTool } from "../stage.ts";

// Step 2: ask the editor, and let a yes clear "publish".
export const review = todo("The review");

export function corrections(blog: Blog): Corrections {
  const count = node(state, {
    contract: { sideEffectClass: "local" },
    run(_, { exit }) {
      blog.comments += 1;
      return exit.done();
    },
  });

  // Step 3: accept what a comment can do here.
  const quarantine = node(state, {
    reads: ["comment"],
    contract: { sideEffectClass: "local" },
    run({ comment }, { exit }) {
      blog.spam.push(comment);
      return exit.done();
    },
  });

  // Steps 1, 2 and 4 each change this graph.
  return seal(
    graph(state, {
      name: "corrections",
      input: ["draft", "comment"],
      nodes: { count, triage, revise, publish: publisher(blog.site), quarantine },
      start: "triage",
      edges: {
        triage: { correction: "revise", spam: "quarantine" },
        revise: "publish",
        publish: "count",
        quarantine: "count",
        count: "done",
      },
    }),
  );
}

// Step 5: say that no outsider can shape what this gives.
export const glossary = defineTool({
  name: "glossary",
  effects: [],
  input: z.object({ term: z.string() }),
  call: ({ term }) => lookUp(term),
});

export function factChecker(fetchPage: FetchTool): Checker {
  const conversation = { chat: messagesKey() };
  return seal(agent(conversation, { messages: "chat", model: model("checker"), tools: [glossary, fetchPage] }));
}
