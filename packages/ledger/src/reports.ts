import { createHash } from "node:crypto";
import { isBlank } from "./format.ts";
import type { Commitment, CommitmentReport, Concern, FulfillmentStatus, Ledger } from "./schemas.ts";

/** A commitment that has no status yet, with the id by which a reviser reports on it. */
export type OpenCommitment = Commitment & { id: string };

/** From the least that a reviser can claim to the most. */
const CLAIMS: readonly FulfillmentStatus[] = [
  "not-fulfilled",
  "explicitly-rejected-with-rationale",
  "partial",
  "fulfilled",
];

/** Derived from the content, so it needs no key in the ledger and survives any reordering. */
function idOf({ concern_id }: Concern, commitment: Commitment): string {
  const content = [commitment.commitment_text, commitment.commitment_type, commitment.required_evidence_type];
  return `${concern_id}/${createHash("sha256").update(JSON.stringify(content)).digest("hex").slice(0, 8)}`;
}

/**
 * The commitments that wait for a revision.
 *
 * @example
 * const isDone = openCommitments(ledger).length === 0;
 */
export function openCommitments(ledger: readonly Concern[]): OpenCommitment[] {
  return ledger.flatMap((concern) =>
    concern.commitment_extracted
      .filter((commitment) => commitment.fulfillment_status === undefined)
      .map((commitment) => ({ id: idOf(concern, commitment), ...commitment })),
  );
}

/**
 * Gives every open commitment a status: the one reported for its id, or else `not-fulfilled`. Of several reports on
 * one id, the least claim counts. Reports that name no open commitment come back as `ignored`.
 *
 * @example
 * const reports = openCommitments(ledger).map(({ id }) => ({ id, status: "fulfilled" as const }));
 * const { ledger: updated } = recordReports(ledger, reports);
 */
export function recordReports(
  ledger: readonly Concern[],
  reports: readonly CommitmentReport[],
): { ledger: Ledger; ignored: CommitmentReport[] } {
  const byId = new Map<string, CommitmentReport[]>(openCommitments(ledger).map(({ id }) => [id, []]));
  const ignored: CommitmentReport[] = [];
  for (const report of reports) (byId.get(report.id) ?? ignored).push(report);

  const recorded = ledger.map((concern) => ({
    ...concern,
    commitment_extracted: concern.commitment_extracted.map((commitment) =>
      commitment.fulfillment_status
        ? commitment
        : { ...commitment, ...outcomeOf(byId.get(idOf(concern, commitment)) ?? []) },
    ),
  }));
  return { ledger: recorded, ignored };
}

function outcomeOf(reports: readonly CommitmentReport[]): Partial<Commitment> {
  const status = CLAIMS.find((claim) => reports.some((report) => report.status === claim)) ?? "not-fulfilled";
  // No reason is made up for silence: that is the gap which the re-review must see.
  const reasons = reports.filter(
    (report) => report.status === status && status !== "fulfilled" && !isBlank(report.rationale),
  );
  const rationale = [...new Set(reasons.map((report) => report.rationale))].join("\n");
  return { fulfillment_status: status, ...(rationale && { unfulfilled_rationale: rationale }) };
}
