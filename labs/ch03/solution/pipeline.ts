import { follow, graph, key, model, type Registry, type Run, seal } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { z } from "zod";

export const state = {
  task: key(z.string().trim().min(1), { origins: ["input"] }),
  draft: key(z.string()),
  findings: key(z.array(z.string())),
};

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

export async function watch(task: string, registry: Registry, show: Show): Promise<Run<{ draft: string }, "done">> {
  const following = follow(seal(pipeline), { task }, { registry });
  for await (const item of following) {
    if (item.type === "chunk" && item.chunk.type === "text") show(item.node, item.chunk.text);
  }
  return following.result;
}
