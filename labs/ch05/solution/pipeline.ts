import { graph, key, model, PURE } from "pactgraph";
import { conditional, human, stream } from "pactgraph/nodes";
import { z } from "zod";

const MAX_REVISIONS = 2;

const Verdict = z.enum(["issues", "clean"]);
const Findings = z.array(z.string());

export const state = {
  task: key(z.string()),
  draft: key(z.string()),
  verdict: key(Verdict),
  findings: key(Findings),
  approval: key(z.enum(["approved", "denied"]), { origins: ["user"] }),
  revisions: key(z.number()),
};

export const drafter = stream(state, {
  reads: ["task"],
  writes: ["draft"],
  model: model("drafter"),
  prompt: ({ task }) => task,
  apply: (draft, { exit }) => exit.done({ draft }),
});

export const critic = stream(state, {
  reads: ["draft"],
  writes: ["verdict", "findings"],
  model: model("critic"),
  contract: PURE,
  prompt: ({ draft }) => `Review this draft. Reply in JSON, with a verdict and your findings.\n\n${draft}`,
  output: z.object({ verdict: Verdict, findings: Findings }),
  apply: ({ verdict, findings }, { exit }) => exit.done({ verdict, findings }),
});

export const gate = conditional(state, {
  reads: ["verdict", "revisions?"],
  outcomes: ["revise", "finish"],
  decide: ({ verdict, revisions = 0 }) => (verdict === "issues" && revisions < MAX_REVISIONS ? "revise" : "finish"),
});

export const approve = human(state, {
  reads: ["findings"],
  writes: ["approval"],
  outcomes: ["approved", "denied"],
  ask: ({ findings }) => `Revise the draft to fix these?\n${findings.join("\n")}`,
  answer: z.boolean(),
  apply: (yes, { exit }) => (yes ? exit.approved({ approval: "approved" }) : exit.denied({ approval: "denied" })),
});

export const revise = stream(state, {
  reads: ["draft", "findings", "revisions?"],
  writes: ["draft", "revisions"],
  model: model("reviser"),
  contract: { checkpointPolicy: "required", recoverability: "persisted" },
  prompt: ({ draft, findings }) => `Fix these:\n${findings.join("\n")}\n\nIn this draft:\n${draft}`,
  apply: (draft, { state: { revisions = 0 }, exit, requestCheckpoint }) => {
    requestCheckpoint({ reason: "revised" });
    return exit.done({ draft, revisions: revisions + 1 });
  },
});

export const pipeline = graph(state, {
  name: "critic",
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
