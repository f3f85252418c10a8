// Follow ../README.md, and check your work with: ./verify.sh lab ch06
import { graph, key, model, node, PURE, parallel } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { z } from "zod";
import { approve, critic, drafter, gate, revise, state } from "../../ch05/solution/pipeline.ts";
import { todo } from "../../runner/todo.ts";

const Review = z.object({ verdict: z.enum(["issues", "clean"]), findings: z.array(z.string()) });

export const panelState = {
  ...state,
  // Step 1: let several critics add to this key.
  reviews: key(z.array(Review)),
};

// Step 2: a stream node that reviews the draft through one lens.
export function criticOf(lens: string) {
  return todo(`The critic of ${lens}`);
}

// Step 3: the critics of accuracy, clarity and brevity, all at once.
export const critics = todo("The fork");

// Step 4: a node that turns the reviews into one verdict and one list of findings.
export const tally = todo("The tally");

// Step 5: a graph of the critics and the tally.
export const panel = todo("The panel");

// Step 6: put the panel in the lone critic's place.
export const pipeline = graph(state, {
  name: "ensemble",
  input: ["task"],
  output: ["draft"],
  maxVisits: 8,
  nodes: { drafter, critic, gate, approve, revise },
  start: "drafter",
  edges: {
    drafter: "critic",
    critic: "gate",
    gate: { revise: "approve", finish: "done" },
    approve: { approved: "revise", denied: "done" },
    revise: "critic",
  },
});
