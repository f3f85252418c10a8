import { execute, graph, key, node, seal } from "pactgraph";
import { z } from "zod";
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

export async function write(task: string): Promise<string> {
  const run = await execute(seal(pipeline), { task });
  if (run.status === "completed") return run.output.draft;
  throw run.status === "failed" ? run.error : new Error(`The run was ${run.status}.`);
}
