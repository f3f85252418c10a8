// A critic loop, and an ensemble that uses it under a wider state, as a TypeScript user writes them.
import { defineTool, edit, graph, key, map, model, parallel } from "pactgraph";
import { checkpoint, conditional, human, stream, tool } from "pactgraph/nodes";
import { z } from "zod";

export const state = {
  task: key(z.string()),
  draft: key(z.string()),
  verdict: key(z.enum(["issues", "clean"])),
  approval: key(z.enum(["approved", "denied"]), { origins: ["user"] }),
  revisions: key(z.number()),
};

const drafter = stream(state, {
  reads: ["task"],
  writes: ["draft"],
  model: model("drafter"),
  prompt: ({ task }) => task,
  apply: (draft, { exit }) => exit.done({ draft }),
});
export const critic = stream(state, {
  reads: ["draft"],
  writes: ["verdict"],
  model: model("critic"),
  contract: { sideEffectClass: "none", idempotency: "replay-safe" },
  prompt: ({ draft }) => `Review this draft:\n${draft}`,
  output: z.object({ verdict: z.enum(["issues", "clean"]) }),
  apply: ({ verdict }, { exit }) => exit.done({ verdict }),
});
export const gate = conditional(state, {
  reads: ["verdict", "revisions?"],
  outcomes: ["revise", "finish"],
  decide: ({ verdict, revisions = 0 }) => (verdict === "issues" && revisions < 2 ? "revise" : "finish"),
});
const approve = human(state, {
  reads: ["draft"],
  writes: ["approval"],
  outcomes: ["approved", "denied"],
  ask: ({ draft }) => `Revise this draft?\n${draft}`,
  answer: z.boolean(),
  apply: (yes, { exit }) => (yes ? exit.approved({ approval: "approved" }) : exit.denied({ approval: "denied" })),
});
const revise = stream(state, {
  reads: ["draft", "revisions?"],
  writes: ["draft", "revisions"],
  model: model("reviser"),
  contract: { checkpointPolicy: "required", recoverability: "persisted" },
  prompt: ({ draft }) => `Improve this draft:\n${draft}`,
  apply: (draft, { state: { revisions = 0 }, exit, requestCheckpoint }) => {
    requestCheckpoint({ reason: "revised" });
    return exit.done({ draft, revisions: revisions + 1 });
  },
});

const pipeline = graph(state, {
  name: "critic",
  input: ["task"],
  output: ["draft", "verdict", "approval?"],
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

export const wide = {
  ...state,
  lens: key(z.string()),
  lenses: key(z.array(z.string()), { default: ["logic", "tone"] }),
  "review.notes": key(z.array(z.string()), { default: [], reduce: (notes, more) => void notes.push(...more) }),
  "review.meta": key(z.object({ words: z.number() }), { default: { words: 0 } }),
};
export const review = stream(wide, {
  reads: ["draft", "lens"],
  writes: ["review.notes"],
  model: model("critic"),
  prompt: ({ lens, draft }) => `Judge the ${lens} of:\n${draft}`,
  apply: (note, { exit }) => exit.done({ "review.notes": [note] }),
});
export const countWords = defineTool({
  name: "count_words",
  effects: [],
  input: z.string(),
  call: (text) => text.split(" ").length,
});
const count = tool(wide, {
  reads: ["draft"],
  writes: ["review.*"],
  capability: countWords,
  args: ({ draft }) => draft,
  apply: (words, { exit }) =>
    exit.done({
      "review.meta": edit((meta) => {
        meta.words = words;
      }),
    }),
});
const panel = parallel({ critic, lenses: map(wide, { each: review, as: "lens", over: "lenses" }) });
export const ensemble = graph(wide, {
  name: "ensemble",
  input: ["task"],
  output: ["draft", "review.notes"],
  nodes: { pipeline, count, save: checkpoint({ reason: "before the panel" }), panel },
  start: "pipeline",
  edges: {
    pipeline: "count",
    count: "save",
    save: "panel",
    panel: [{ when: ({ verdict }) => verdict === "clean", to: "done" }, "pipeline"],
  },
});
