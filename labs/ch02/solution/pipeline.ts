import { type Envelope, graph, key, node } from "pactgraph";
import { z } from "zod";
import { cut, findFiller } from "../../ch01/prose.ts";

export const state = {
  task: key(z.string().trim().min(1), { origins: ["input"] }),
  draft: key(z.string()),
  findings: key(z.array(z.string())),
  revisions: key(z.number().int()),
  history: key(z.array(z.string()), { default: [], reduce: (all, more) => [...all, ...more] }),
};

export const drafter = node(state, {
  reads: ["task"],
  writes: ["draft"],
  run: ({ task }, { exit }) => exit.done({ draft: `${task}? That is really just a matter of practice.` }),
});

export const revise = node(state, {
  reads: ["draft", "findings", "revisions?"],
  writes: ["draft", "revisions", "history"],
  run: ({ draft, findings, revisions = 0 }, { exit }) =>
    exit.done({ draft: cut(draft, findings[0]), revisions: revisions + 1, history: [draft] }),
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

export function source(envelope: Envelope, name: string): string {
  const entry = envelope.get(name);
  if (!entry) return "absent";
  return entry.writer ? `${entry.origin}, by ${entry.writer}` : entry.origin;
}
