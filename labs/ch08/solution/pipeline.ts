import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { createRegistry, graph, key, model, node, PURE, type Registry } from "pactgraph";
import { aiModel } from "pactgraph/ai";
import { Advisories, extractCommitments, Ledger, recordRevision, verifyCommitments } from "pactgraph/ledger";
import { z } from "zod";
import { approve, critic, state as criticState, drafter, gate } from "../../ch05/solution/pipeline.ts";
import type { Server } from "../fake-server.ts";

const ROLES = ["drafter", "critic", "extractor", "reviser"];

export const state = { ...criticState, review: key(z.string()), ledger: key(Ledger), advisories: key(Advisories) };

const brief = node(state, {
  reads: ["findings", "revisions?"],
  writes: ["review", "revisions"],
  contract: PURE,
  run: ({ findings, revisions = 0 }, { exit }) => exit.done({ review: findings.join("\n"), revisions: revisions + 1 }),
});

export const extract = extractCommitments(state, { review: "review", ledger: "ledger", model: model("extractor") });

export const revise = recordRevision(state, {
  draft: "draft",
  ledger: "ledger",
  model: model("reviser"),
  contract: { checkpointPolicy: "required", recoverability: "persisted" },
});

export const verify = verifyCommitments(state, { ledger: "ledger", into: "advisories" });

export const pipeline = graph(state, {
  name: "accountable",
  input: ["task"],
  output: ["draft", "ledger?", "advisories?"],
  maxVisits: 8,
  nodes: { drafter, critic, gate, approve, brief, extract, revise, verify },
  start: "drafter",
  edges: {
    drafter: "critic",
    critic: "gate",
    gate: { revise: "approve", finish: "done" },
    approve: { approved: "brief", denied: "done" },
    brief: "extract",
    extract: "revise",
    revise: "verify",
    verify: "critic",
  },
});

export function connect({ baseURL, apiKey, modelId }: Server): Registry {
  const provider = createOpenAICompatible({
    name: "lab",
    baseURL,
    apiKey,
    includeUsage: true,
    supportsStructuredOutputs: true,
  });
  const offer = (name: string) => aiModel(provider(modelId), { name, settings: { maxOutputTokens: 2000 } });
  return createRegistry(ROLES.map(offer));
}
