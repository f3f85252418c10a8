import { writeFile } from "node:fs/promises";
import { defineTool, graph, key, model, PURE, preflight, type Registry, seal, selectTool } from "pactgraph";
import { stream, tool } from "pactgraph/nodes";
import { z } from "zod";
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

export const research = tool(state, {
  reads: ["task"],
  writes: ["notes"],
  capability: selectTool<string, string[]>({ tags: ["search"] }),
  contract: { ...PURE, maxRiskClass: "read-only" },
  args: ({ task }) => task,
  apply: (notes, { exit }) => exit.done({ notes }),
});

export const saveFile = defineTool({
  name: "save-file",
  effects: ["filesystem-mutation"],
  input: z.object({ path: z.string(), text: z.string() }),
  call: ({ path, text }) => writeFile(path, text),
});

export const publish = tool(state, {
  reads: ["path", "draft"],
  capability: saveFile,
  contract: { acceptsUntrusted: { keys: ["draft"], route: true } },
  args: ({ path, draft }) => ({ path, text: draft }),
  apply: (_, { exit }) => exit.done(),
});

export const drafter = stream(state, {
  reads: ["task", "notes"],
  writes: ["draft"],
  model: model("drafter"),
  prompt: ({ task, notes }) => `${task}\n\nUse these notes:\n${notes.join("\n")}`,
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

export const pipeline = graph(state, {
  name: "critic",
  input: ["task", "path"],
  output: ["draft"],
  nodes: { research, drafter, critic, revise, publish },
  start: "research",
  edges: {
    research: "drafter",
    drafter: "critic",
    critic: { issues: "revise", clean: "publish" },
    revise: "critic",
    publish: "done",
  },
});

export function obstacles(registry: Registry): string[] {
  const { issues } = preflight(seal(pipeline), { registry });
  return issues.filter((issue) => issue.blocking).map(({ code, message }) => `${code}: ${message}`);
}
