import { type ModelRequest, toJsonSchema } from "pactgraph";
import { PROPOSAL_PROMPT, Proposal, type ProposalReport, type ReasoningGraph } from "pactgraph/proposals";
import { z } from "zod";

const SYSTEM = `${PROPOSAL_PROMPT}

You are helping to plan a workshop. The message is JSON: the graph, the id of the node that was asked about, and the answer.
A node's status is "open", "resolved", or "deferred" if the person cannot say. Add an open node, with a question, for any new unknown that the answer raises.
If the message has "rejection", your last proposal for this answer was refused for those reasons.`;

// What the server is asked for is stricter than what the checker takes.
const Wanted = Proposal.extend({
  addedNodes: z
    .array(z.object({ id: z.string(), status: z.string(), value: z.string().nullable(), question: z.string() }))
    .optional(),
  structuralActionRequired: z.boolean(),
});

/** What the model is told. As JSON, an answer cannot pass for any other part of it. */
export interface Turn {
  graph: ReasoningGraph;
  askedAbout: string;
  answer: string;
  rejection?: ProposalReport["diagnostics"];
}

export function proposalRequest(turn: Turn): ModelRequest {
  return {
    system: SYSTEM,
    messages: [{ role: "user", content: JSON.stringify(turn) }],
    outputSchema: toJsonSchema(Wanted) ?? {},
  };
}
