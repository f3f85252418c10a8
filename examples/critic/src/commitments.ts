import { type Concern, checkLedger, type Ledger, openCommitments, trackingTable } from "pactgraph/ledger";
import { count, describe, type Finding, listFindings } from "./findings.ts";

/** A finding, with the id by which the reviser reports on it. */
export interface Assignment {
  id: string;
  finding: Finding;
}

/** The findings of the review that follows `revisions` revisions, as concerns with one commitment each. */
export function concernsOf(findings: readonly Finding[], revisions = 0): Ledger {
  return findings.map((finding, index) => concernOf(finding, index, revisions));
}

export function assignmentsOf(findings: readonly Finding[], revisions = 0): Assignment[] {
  return findings.flatMap((finding, index) =>
    openCommitments([concernOf(finding, index, revisions)]).map(({ id }) => ({ id, finding })),
  );
}

function concernOf(finding: Finding, index: number, revisions: number): Concern {
  return {
    concern_id: concernId(index, revisions),
    commitment_extracted: [
      { commitment_text: describe(finding), commitment_type: "other", required_evidence_type: "prose_edit" },
    ],
  };
}

function concernId(index: number, revisions: number): string {
  return `R${revisions + 1}-${index + 1}`;
}

/** What a person commits the reviser to by approving. */
export function listCommitments(findings: readonly Finding[], revisions = 0): string {
  const listed = listFindings(findings, (index) => `${concernId(index, revisions)}  `);
  if (findings.length === 0) return listed;
  return `${listed}\nThe reviser will have to report on ${count(findings.length, "commitment")}.`;
}

/** The tracking table, and under it any advisories. */
export function accountOf(ledger: Ledger): string {
  const advisories = ledger.flatMap((concern) =>
    checkLedger([concern]).advisories.map(({ code, message }) => `${code} in ${concern.concern_id}: ${message}`),
  );
  return `${trackingTable(ledger)}\n\n${advisories.join("\n") || "No advisories."}`;
}
