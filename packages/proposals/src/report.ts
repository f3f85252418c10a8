import { z } from "zod";

const REMEDIES = {
  proposal_malformed: "Correct that field, and submit the proposal again.",
  action_without_change: "Add the node, edge, status or value that changes, or set structuralActionRequired to false.",
  change_without_action: "Set structuralActionRequired to true if the change is meant.",
  declaration_missing: "Set structuralActionRequired to true or false, at the top level.",
  no_meaningful_change: "Make a change, or set structuralActionRequired to false if none is called for.",
  id_duplicate: "Use each id once, and give what is new an id that the graph does not have.",
  id_unknown: "Use an id that the graph has.",
  edge_dangling: "Add the missing node, or join nodes that the graph has.",
  previous_mismatch: "Copy the previous status and value from the graph as it is now.",
  added_node_invalid: "Give the node a status that is text and a value that is a scalar, or null.",
} as const;

const Code = z.enum(Object.keys(REMEDIES) as (keyof typeof REMEDIES)[]);
export type Code = z.output<typeof Code>;

const Diagnostic = z.object({
  code: Code,
  message: z.string(),
  remedy: z.string(),
  path: z.array(z.union([z.string(), z.number()])),
});
/** A reason for a rejection, or a remark on an accepted proposal. `path` leads to the field concerned. */
export type Diagnostic = z.output<typeof Diagnostic>;
export type Path = Diagnostic["path"];

/** What `proposalNode` made of a proposal. `selectedQuestion` is null after a rejection. */
export const ProposalReport = z.object({
  accepted: z.boolean(),
  code: Code.optional(),
  diagnostics: z.array(Diagnostic),
  selectedQuestion: z.string().nullable(),
});
export type ProposalReport = z.output<typeof ProposalReport>;

/** The result of `checkProposal`. A rejection has a `code`, and diagnostics that explain it. */
export type ProposalCheck = { accepted: true; code?: never; diagnostics: Diagnostic[] } | Rejection;
export type Rejection = { accepted: false; code: Code; diagnostics: Diagnostic[] };

/** `problem` ends a sentence about the field at `path`. */
export function diagnostic(code: Code, path: Path, problem: string): Diagnostic {
  const subject = z.core.toDotPath(path) || "The proposal";
  return { code, message: `${subject} ${problem}.`, remedy: REMEDIES[code], path };
}

export function schemaFaults(code: Code, error: z.ZodError, at: Path = []): Diagnostic[] {
  return error.issues.map(({ path, message }) => diagnostic(code, [...at, ...(path as Path)], message));
}
