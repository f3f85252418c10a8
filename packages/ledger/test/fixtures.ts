import type { LedgerCheck } from "pactgraph/ledger";

export const commitment = (fields = {}) => ({
  commitment_text: "cite the survey",
  commitment_type: "add_citation" as const,
  required_evidence_type: "new_citation" as const,
  ...fields,
});
export const ledgerOf = (commitments: unknown[], fields = {}) => [
  { concern_id: "R1-1", commitment_extracted: commitments, ...fields },
];
export const calibrationOf = (commitments: unknown[], fields = {}) => ({
  cases: [{ case_id: "C1", expected_commitments: commitments, expected_commitment_gap: false, ...fields }],
});
export const codes = ({ errors, advisories }: LedgerCheck) => [...errors, ...advisories].map(({ code }) => code);
