// Follow ../README.md, and check your work with: ./verify.sh lab ch01
import { execute, graph, key, node, seal } from "pactgraph";
import { z } from "zod";
import { todo, todoBody } from "../../runner/todo.ts";
import { cut, findFiller } from "../prose.ts";

export const state = {
  task: key(z.string()),
  draft: key(z.string()),
  findings: key(z.array(z.string())),
};

export const drafter = node(state, {
  reads: ["task"],
  writes: ["draft"],
  run: ({ task }, { exit }) => exit.done({ draft: `${task}? That is really just a matter of practice.` }),
});

// Step 1: a node that cuts the first finding from the draft.
export const revise = todo("The reviser");

// Step 2: a node that looks for filler, and leaves by "issues" or "clean".
export const critic = todo("The critic");

// Step 3: add your two nodes, and the edges that make a loop.
export const pipeline = graph(state, {
  name: "critic",
  input: ["task"],
  output: ["draft"],
  nodes: { drafter },
  start: "drafter",
  edges: {
    drafter: "done",
  },
});

// Step 4: run the pipeline, and return its draft.
export async function write(task: string): Promise<string> {
  return todoBody("write");
}
