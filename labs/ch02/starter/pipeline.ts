// Follow ../README.md, and check your work with: ./verify.sh lab ch02
import { type Envelope, graph, key, node } from "pactgraph";
import { z } from "zod";
import { cut, findFiller } from "../../ch01/prose.ts";
import { todoBody } from "../../runner/todo.ts";

export const state = {
  // Steps 1 and 4: refuse a blank task, and let no node rewrite it.
  task: key(z.string()),
  draft: key(z.string()),
  findings: key(z.array(z.string())),
  // Steps 2 and 3: add `revisions` and `history`.
};

export const drafter = node(state, {
  reads: ["task"],
  writes: ["draft"],
  run: ({ task }, { exit }) => exit.done({ draft: `${task}? That is really just a matter of practice.` }),
});

// Steps 2 and 3: count each revision, and keep the draft that it replaces.
export const revise = node(state, {
  reads: ["draft", "findings"],
  writes: ["draft"],
  run: ({ draft, findings }, { exit }) => exit.done({ draft: cut(draft, findings[0]) }),
});

export const critic = node(state, {
  reads: ["draft"],
  writes: ["findings"],
  outcomes: ["issues", "clean"],
  run: ({ draft }, { exit }) => {
    const findings = findFiller(draft);
    return findings.length > 0 ? exit.issues({ findings }) : exit.clean({ findings });
  },
});

export const pipeline = graph(state, {
  name: "critic",
  input: ["task"],
  output: ["draft"],
  nodes: { drafter, critic, revise },
  start: "drafter",
  edges: {
    drafter: "critic",
    critic: { issues: "revise", clean: "done" },
    revise: "critic",
  },
});

// Step 5: say where a key's value came from.
export function source(envelope: Envelope, name: string): string {
  return todoBody("source");
}
