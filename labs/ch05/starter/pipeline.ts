// Follow ../README.md, and check your work with: ./verify.sh lab ch05
import { graph, key, model, PURE } from "pactgraph";
import { conditional, human, stream } from "pactgraph/nodes";
import { z } from "zod";
import { todo } from "../../runner/todo.ts";

const MAX_REVISIONS = 2;

const Verdict = z.enum(["issues", "clean"]);
const Findings = z.array(z.string());

export const state = {
  task: key(z.string()),
  draft: key(z.string()),
  verdict: key(Verdict),
  findings: key(Findings),
  // Step 3: let only a person write this key.
  approval: key(z.enum(["approved", "denied"])),
  revisions: key(z.number()),
};

export const drafter = stream(state, {
  reads: ["task"],
  writes: ["draft"],
  model: model("drafter"),
  prompt: ({ task }) => task,
  apply: (draft, { exit }) => exit.done({ draft }),
});

// Step 1: a stream node that judges the draft, and sees nothing else.
export const critic = todo("The critic");

// Step 2: a conditional node that chooses "revise" or "finish".
export const gate = todo("The gate");

// Step 3: a human node that leaves by "approved" or "denied".
export const approve = todo("The approval");

// Step 4: a stream node that rewrites the draft, and must have a journal.
export const revise = todo("The reviser");

// Step 5: add the other four nodes, their edges and a visit cap.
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
