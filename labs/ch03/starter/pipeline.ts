// Follow ../README.md, and check your work with: ./verify.sh lab ch03
import { follow, graph, key, model, node, type Registry, type Run, seal } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { z } from "zod";
import { cut, findFiller } from "../../ch01/prose.ts";
import { todoBody } from "../../runner/todo.ts";

export const state = {
  task: key(z.string().trim().min(1), { origins: ["input"] }),
  draft: key(z.string()),
  findings: key(z.array(z.string())),
};

// Step 1: have the model "drafter" write the draft.
export const drafter = node(state, {
  reads: ["task"],
  writes: ["draft"],
  run: ({ task }, { exit }) => exit.done({ draft: `${task}? That is really just a matter of practice.` }),
});

// Step 2: have the model "reviser" rewrite it.
export const revise = node(state, {
  reads: ["draft", "findings"],
  writes: ["draft"],
  run: ({ draft, findings }, { exit }) => exit.done({ draft: cut(draft, findings[0]) }),
});

// Step 3: have the model "critic" list its findings, as JSON.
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

type Show = (node: string, text: string) => void;

// Step 4: run the pipeline, and show its text as it arrives.
export async function watch(task: string, registry: Registry, show: Show): Promise<Run<{ draft: string }, "done">> {
  return todoBody("watch");
}
