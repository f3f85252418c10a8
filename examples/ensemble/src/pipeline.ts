import { type Finding, Review } from "@pactgraph/example-critic/findings";
import { approve, state as criticState, drafter, revise } from "@pactgraph/example-critic/pipeline";
import { critiqueRequest } from "@pactgraph/example-critic/prompts";
import { graph, key, map, model, node, PURE, seal } from "pactgraph";
import { conditional, stream } from "pactgraph/nodes";
import { z } from "zod";

// A lens is what one critic looks for. A panel with no critics would pass any draft.
const state = { ...criticState, lenses: key(z.array(z.string()).min(1)) };

const panelState = {
  ...state,
  lens: key(z.string()),
  merged: key(Review, { default: { verdict: "clean", findings: [] }, reduce: mergeReview }),
};

/** One objection is enough, and a fix that an earlier critic proposed is not listed again. */
function mergeReview(merged: Review, { verdict, findings }: Review): Review {
  const fixOf = ({ line, column, quote, replacement }: Finding) => JSON.stringify([line, column, quote, replacement]);
  const known = new Set(merged.findings.map(fixOf));
  return {
    verdict: merged.verdict === "issues" ? "issues" : verdict,
    findings: [...merged.findings, ...findings.filter((finding) => !known.has(fixOf(finding)))],
  };
}

// A critic writes to `merged` but does not read it, so none can be swayed by another.
const critic = stream(panelState, {
  reads: ["draft", "lens"],
  writes: ["merged"],
  model: model("critic"),
  contract: PURE,
  prompt: ({ draft, lens }) => {
    const request = critiqueRequest({ draft });
    return { ...request, system: `${request.system}\nOthers check the rest, so report only: ${lens}` };
  },
  output: Review,
  apply: (review, { exit }) => exit.done({ merged: review }),
});

const report = node(panelState, {
  reads: ["merged"],
  writes: ["verdict", "findings"],
  contract: PURE,
  run: ({ merged }, { exit }) => exit.done(merged),
});

// Each entry to a subgraph starts from its defaults, so one round's findings never reach the next.
const panel = graph(panelState, {
  name: "panel",
  input: ["draft", "lenses"],
  output: ["verdict", "findings"],
  nodes: { critics: map(panelState, { each: critic, as: "lens", over: "lenses" }), report },
  start: "critics",
  edges: { critics: "report", report: "done" },
});

/** Drafts, then revises until every critic is content, a person says no, or `maxRevisions` are spent. */
export function ensemblePipeline(maxRevisions = 2) {
  const gate = conditional(state, {
    reads: ["verdict", "revisions?"],
    outcomes: ["revise", "finish"],
    decide: ({ verdict, revisions = 0 }) => (verdict === "clean" || revisions >= maxRevisions ? "finish" : "revise"),
  });

  return seal(
    graph(state, {
      name: "ensemble",
      input: ["task", "source?", "lenses"],
      output: ["draft", "verdict", "findings", "approval?", "revisions?"],
      nodes: { drafter, panel, gate, approve, revise },
      start: "drafter",
      edges: {
        drafter: "panel",
        panel: "gate",
        gate: { revise: "approve", finish: "done" },
        approve: { approved: "revise", denied: "done" },
        revise: "panel",
      },
      maxVisits: 8,
    }),
  );
}
