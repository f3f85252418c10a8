// Follow ../README.md, and check your work with: ./verify.sh lab ch08
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createRegistry, graph, key, model, node, PURE, type Registry } from "pactgraph";
import { aiModel } from "pactgraph/ai";
import { Advisories, extractCommitments, Ledger, recordRevision, verifyCommitments } from "pactgraph/ledger";
import { z } from "zod";
import { approve, critic, state as criticState, drafter, gate } from "../../ch05/solution/pipeline.ts";
import { todo } from "../../runner/todo.ts";
import type { Server } from "../fake-server.ts";

const ROLES = ["drafter", "critic", "extractor", "reviser"];

export const state = { ...criticState, review: key(z.string()), ledger: key(Ledger), advisories: key(Advisories) };

const brief = node(state, {
  reads: ["findings", "revisions?"],
  writes: ["review", "revisions"],
  contract: PURE,
  run: ({ findings, revisions = 0 }, { exit }) => exit.done({ review: findings.join("\n"), revisions: revisions + 1 }),
});

// Step 1: turn the review into commitments.
export const extract = todo("The extractor");

// Step 2: revise the draft, and record what became of each commitment.
export const revise = todo("The reviser");

// Step 3: write the ledger's advisories.
export const verify = todo("The verifier");

// Step 4: lead an approval through brief, extract, revise and verify, and back to the critic.
export const pipeline = graph(state, {
  name: "accountable",
  input: ["task"],
  output: ["draft"],
  maxVisits: 8,
  nodes: { drafter, critic, gate, approve },
  start: "drafter",
  edges: {
    drafter: "critic",
    critic: "gate",
    gate: { revise: "approve", finish: "done" },
    approve: { approved: "done", denied: "done" },
  },
});

// Step 5: offer the server's model under each name in ROLES.
export function connect({ baseURL, apiKey, modelId }: Server): Registry {
  return createRegistry([]);
}
