import { type Code, type Diagnostic, diagnostic, type ProposalCheck, type Rejection, schemaFaults } from "./report.ts";
import { FLAG, type ParsedProposal, Proposal } from "./schema.ts";

/** A check's result, which keeps an accepted proposal for whoever applies it. */
export type Judgement = { accepted: true; proposal: ParsedProposal; diagnostics: Diagnostic[] } | Rejection;

/**
 * Whether a proposal adds a node, adds or removes an edge, or changes a stated status or a value.
 *
 * @example
 * if (hasMeaningfulChange(proposal)) reasoning = applyProposal(reasoning, proposal);
 */
export function hasMeaningfulChange({ addedNodes, updatedNodes, addedEdges, removedEdgeIds }: Proposal): boolean {
  if (addedNodes?.length || addedEdges?.length || removedEdgeIds?.length) return true;
  return (updatedNodes ?? []).some(
    ({ previousStatus = null, newStatus = null, previousValue = null, newValue = null }) =>
      (previousStatus !== null && previousStatus !== newStatus) || previousValue !== newValue,
  );
}

/**
 * Checks what a proposal declares against what it does. It takes any value.
 *
 * @example
 * const check = checkProposal(JSON.parse(reply));
 */
export function checkProposal(data: unknown): ProposalCheck {
  const judgement = judge(data);
  return judgement.accepted ? { accepted: true, diagnostics: judgement.diagnostics } : judgement;
}

export function judge(data: unknown): Judgement {
  try {
    const { success, data: proposal, error } = Proposal.safeParse(data);
    if (success) return holdToDeclaration(proposal);
    return { accepted: false, code: "proposal_malformed", diagnostics: schemaFaults("proposal_malformed", error) };
  } catch {
    // A getter or a proxy can throw as it is read.
    const unreadable = diagnostic("proposal_malformed", [], "must be plain data");
    return { accepted: false, code: unreadable.code, diagnostics: [unreadable] };
  }
}

function holdToDeclaration(proposal: ParsedProposal): Judgement {
  const accept = (...diagnostics: Diagnostic[]): Judgement => ({ accepted: true, proposal, diagnostics });
  const changes = hasMeaningfulChange(proposal);

  if (proposal[FLAG] === true) {
    return changes ? accept() : reject("action_without_change", "is true, but the proposal changes nothing");
  }
  if (proposal[FLAG] === false) {
    if (!changes) return accept();
    return accept(diagnostic("change_without_action", [FLAG], "is false, but the proposal changes the graph"));
  }
  if (proposal.answerMeaning?.userSupportedMeaning?.trim()) {
    return reject("declaration_missing", "is not declared, though userSupportedMeaning is filled");
  }
  return changes ? accept() : reject("no_meaningful_change", "is not declared, and the proposal changes nothing");
}

function reject(code: Code, problem: string): Rejection {
  return { accepted: false, code, diagnostics: [diagnostic(code, [FLAG], problem)] };
}
