import { graph, key, model, node, PURE, parallel } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { z } from "zod";
import { approve, drafter, gate, revise, state } from "../../ch05/solution/pipeline.ts";

const Review = z.object({ verdict: z.enum(["issues", "clean"]), findings: z.array(z.string()) });

export const panelState = {
  ...state,
  reviews: key(z.array(Review), { default: [], reduce: (all, more) => void all.push(...more) }),
};

export function criticOf(lens: string) {
  return stream(panelState, {
    reads: ["draft"],
    writes: ["reviews"],
    model: model("critic"),
    contract: PURE,
    prompt: ({ draft }) => `Review this draft for ${lens}. Reply in JSON, with a verdict and findings.\n\n${draft}`,
    output: Review,
    apply: (review, { exit }) => exit.done({ reviews: [review] }),
  });
}

export const critics = parallel({
  accuracy: criticOf("accuracy"),
  clarity: criticOf("clarity"),
  brevity: criticOf("brevity"),
});

export const tally = node(panelState, {
  reads: ["reviews"],
  writes: ["verdict", "findings"],
  contract: PURE,
  run: ({ reviews }, { exit }) =>
    exit.done({
      verdict: reviews.some(({ verdict }) => verdict === "issues") ? "issues" : "clean",
      findings: [...new Set(reviews.flatMap(({ findings }) => findings))],
    }),
});

export const panel = graph(panelState, {
  name: "panel",
  input: ["draft"],
  output: ["verdict", "findings"],
  nodes: { critics, tally },
  start: "critics",
  edges: { critics: "tally", tally: "done" },
});

export const pipeline = graph(state, {
  name: "ensemble",
  input: ["task"],
  output: ["draft"],
  maxVisits: 8,
  nodes: { drafter, critic: panel, gate, approve, revise },
  start: "drafter",
  edges: {
    drafter: "critic",
    critic: "gate",
    gate: { revise: "approve", finish: "done" },
    approve: { approved: "revise", denied: "done" },
    revise: "critic",
  },
});
