export { checkIndexNotation, checkLedger, type LedgerCheck, type LedgerFinding } from "./check.ts";
export { extractCommitments, recordRevision, verifyCommitments } from "./nodes.ts";
export { normalizeLedger, type Unresolved } from "./normalize.ts";
export { type OpenCommitment, openCommitments, recordReports } from "./reports.ts";
export {
  Advisories,
  Calibration,
  Commitment,
  CommitmentReport,
  Concern,
  FulfillmentStatus,
  Ledger,
} from "./schemas.ts";
export { trackingTable } from "./table.ts";
