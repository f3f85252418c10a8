export { applyProposal } from "./apply.ts";
export { checkProposal, hasMeaningfulChange } from "./check.ts";
export { proposalNode } from "./node.ts";
export { PROPOSAL_PROMPT } from "./prompt.ts";
export { type Diagnostic, type ProposalCheck, ProposalReport } from "./report.ts";
export { Proposal, ReasoningGraph } from "./schema.ts";
