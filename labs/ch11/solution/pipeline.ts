import { defineTool, graph, model, node, seal } from "pactgraph";
import { agent, human, messagesKey } from "pactgraph/nodes";
import { z } from "zod";
import { lookUp } from "../../ch04/library.ts";
import { publisher } from "../../ch07/solution/pipeline.ts";
import { revise, state, triage } from "../nodes.ts";
import type { Blog, Checker, Corrections, FetchTool } from "../stage.ts";

export const review = human(state, {
  outcomes: ["yes", "no"],
  clears: { yes: "publish" },
  ask: () => "Publish this correction?",
  answer: z.boolean(),
  apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
});

export function corrections(blog: Blog): Corrections {
  const count = node(state, {
    contract: { sideEffectClass: "local" },
    run(_, { exit }) {
      blog.comments += 1;
      return exit.done();
    },
  });

  const quarantine = node(state, {
    reads: ["comment"],
    contract: { sideEffectClass: "local", acceptsUntrusted: { keys: ["comment"], route: true } },
    run({ comment }, { exit }) {
      blog.spam.push(comment);
      return exit.done();
    },
  });

  return seal(
    graph(state, {
      name: "corrections",
      input: ["draft", "comment"],
      untrusted: ["comment"],
      nodes: { count, triage, revise, review, publish: publisher(blog.site), quarantine },
      start: "count",
      edges: {
        count: "triage",
        triage: { correction: "revise", spam: "quarantine" },
        revise: "review",
        review: { yes: "publish", no: "done" },
        publish: "done",
        quarantine: "done",
      },
    }),
  );
}

export const glossary = defineTool({
  name: "glossary",
  trustedResult: true,
  effects: [],
  input: z.object({ term: z.string() }),
  call: ({ term }) => lookUp(term),
});

export function factChecker(fetchPage: FetchTool): Checker {
  const conversation = { chat: messagesKey() };
  return seal(agent(conversation, { messages: "chat", model: model("checker"), tools: [glossary, fetchPage] }));
}
