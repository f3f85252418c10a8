import { graph, key, model, PactError, PURE, seal } from "pactgraph";
import { Ledger, recordReports } from "pactgraph/ledger";
import { conditional, human, stream } from "pactgraph/nodes";
import { z } from "zod";
import { assignmentsOf, concernsOf, listCommitments } from "./commitments.ts";
import { Finding, Review } from "./findings.ts";
import { critiqueRequest, draftRequest, parseRevised, revisionRequest } from "./prompts.ts";

export const state = {
  task: key(z.string()),
  source: key(z.string()),
  draft: key(z.string()),
  verdict: key(Review.shape.verdict),
  findings: key(z.array(Finding)),
  // Only a human node may write this key, so no model can approve its own work.
  approval: key(z.enum(["approved", "denied"]), { origins: ["user"] }),
  revisions: key(z.number()),
  ledger: key(Ledger),
};

export const drafter = stream(state, {
  reads: ["task", "source?"],
  writes: ["draft"],
  model: model("drafter"),
  prompt: draftRequest,
  apply: (draft, { exit }) => exit.done({ draft }),
});

// The runtime hands a node only what it reads, so the critic cannot be swayed by what the drafter was told.
const critic = stream(state, {
  reads: ["draft"],
  writes: ["verdict", "findings"],
  model: model("critic"),
  contract: PURE,
  prompt: critiqueRequest,
  output: Review,
  apply: ({ verdict, findings }, { exit }) => exit.done({ verdict, findings }),
});

export const approve = human(state, {
  reads: ["findings", "revisions?"],
  writes: ["approval"],
  outcomes: ["approved", "denied"],
  ask: ({ findings, revisions }) => `${listCommitments(findings, revisions)}\nRevise the draft?`,
  answer: z.boolean(),
  apply: (yes, { exit }) => (yes ? exit.approved({ approval: "approved" }) : exit.denied({ approval: "denied" })),
});

export const revise = stream(state, {
  reads: ["draft", "findings", "revisions?", "ledger?"],
  writes: ["draft", "revisions", "ledger"],
  model: model("reviser"),
  contract: { checkpointPolicy: "required", recoverability: "persisted" },
  prompt: ({ draft, findings, revisions }) =>
    revisionRequest({ draft, assignments: assignmentsOf(findings, revisions) }),
  apply: (
    reply,
    { state: { draft: before, findings, revisions = 0, ledger: earlier = [] }, exit, requestCheckpoint },
  ) => {
    const { draft, reports } = parseRevised(reply, before);
    if (draft.trim() === "" && before.trim() !== "") {
      throw new PactError("model_output_invalid", "the reviser's reply holds no draft.", { details: { raw: reply } });
    }
    const { ledger } = recordReports([...earlier, ...concernsOf(findings, revisions)], reports);
    requestCheckpoint({ reason: "revised" });
    return exit.done({ draft, ledger, revisions: revisions + 1 });
  },
});

/** Drafts, then revises until the critic is content, a person says no, or `maxRevisions` are spent. */
export function criticPipeline(maxRevisions = 2) {
  const gate = conditional(state, {
    reads: ["verdict", "revisions?"],
    outcomes: ["revise", "finish"],
    decide: ({ verdict, revisions = 0 }) => (verdict === "issues" && revisions < maxRevisions ? "revise" : "finish"),
  });

  return seal(
    graph(state, {
      name: "critic",
      input: ["task", "source?"],
      output: ["draft", "verdict", "findings", "approval?", "revisions?", "ledger?"],
      nodes: { drafter, critic, gate, approve, revise },
      start: "drafter",
      edges: {
        drafter: "critic",
        critic: "gate",
        gate: { revise: "approve", finish: "done" },
        approve: { approved: "revise", denied: "done" },
        revise: "critic",
      },
      // The backstop: it stops the loop even when the gate's bound is wrong.
      maxVisits: 8,
    }),
  );
}
