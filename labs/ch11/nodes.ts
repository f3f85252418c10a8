import { key, model } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { z } from "zod";
import { state as releaseState } from "../ch07/solution/pipeline.ts";

export const state = { ...releaseState, comment: key(z.string()) };

export const triage = stream(state, {
  reads: ["comment"],
  outcomes: ["correction", "spam"],
  model: model("sorter"),
  prompt: ({ comment }) => `Does this comment point out a mistake?\n\n${comment}`,
  output: z.object({ isCorrection: z.boolean() }),
  apply: ({ isCorrection }, { exit }) => (isCorrection ? exit.correction() : exit.spam()),
});

export const revise = stream(state, {
  reads: ["draft", "comment"],
  writes: ["draft"],
  model: model("reviser"),
  prompt: ({ draft, comment }) => `Correct this post:\n${draft}\n\nA reader says:\n${comment}`,
  apply: (draft, { exit }) => exit.done({ draft }),
});
