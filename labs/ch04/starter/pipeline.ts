// Follow ../README.md, and check your work with: ./verify.sh lab ch04
import { writeFile } from "node:fs/promises";
import { defineTool, graph, key, model, PURE, preflight, type Registry, seal, selectTool } from "pactgraph";
import { stream, tool } from "pactgraph/nodes";
import { z } from "zod";
import { todo, todoBody } from "../../runner/todo.ts";
import { lookUp } from "../library.ts";

export const state = {
  task: key(z.string().trim().min(1), { origins: ["input"] }),
  path: key(z.string(), { origins: ["input"] }),
  notes: key(z.array(z.string())),
  draft: key(z.string()),
  findings: key(z.array(z.string())),
};

export const glossary = defineTool({
  name: "glossary",
  tags: ["search"],
  effects: [],
  input: z.string(),
  call: (query) => lookUp(query),
});

// Steps 1 and 2: a tool node that searches for the task, and may only read.
export const research = todo("The research node");

// Step 3: declare what this does to the world.
export const saveFile = defineTool({
  name: "save-file",
  effects: [],
  input: z.object({ path: z.string(), text: z.string() }),
  call: ({ path, text }) => writeFile(path, text),
});

// Step 3: a tool node that saves the draft at the path. Step 4 gives it a waiver.
export const publish = todo("The publish node");

// Step 4: give the drafter the notes.
export const drafter = stream(state, {
  reads: ["task"],
  writes: ["draft"],
  model: model("drafter"),
  prompt: ({ task }) => task,
  apply: (draft, { exit }) => exit.done({ draft }),
});

export const revise = stream(state, {
  reads: ["draft", "findings"],
  writes: ["draft"],
  model: model("reviser"),
  prompt: ({ draft, findings }) => `Fix these:\n${findings.join("\n")}\n\nIn this draft:\n${draft}`,
  apply: (draft, { exit }) => exit.done({ draft }),
});

export const critic = stream(state, {
  reads: ["draft"],
  writes: ["findings"],
  outcomes: ["issues", "clean"],
  model: model("critic"),
  prompt: ({ draft }) => `Review this draft. Reply in JSON, with your findings.\n\n${draft}`,
  output: z.object({ findings: z.array(z.string()) }),
  apply: ({ findings }, { exit }) => (findings.length > 0 ? exit.issues({ findings }) : exit.clean({ findings })),
});

// Step 4: begin with research, and publish a clean draft.
export const pipeline = graph(state, {
  name: "critic",
  input: ["task", "path"],
  output: ["draft"],
  nodes: { drafter, critic, revise },
  start: "drafter",
  edges: {
    drafter: "critic",
    critic: { issues: "revise", clean: "done" },
    revise: "critic",
  },
});

// Step 5: list what would stop a run with this registry.
export function obstacles(registry: Registry): string[] {
  return todoBody("obstacles");
}
