// The interchange format's words, and how to find one's way in data that nothing has checked yet.

export const COMMITMENT_TYPES = [
  "add_experiment",
  "add_analysis",
  "add_clarification",
  "add_citation",
  "restructure",
  "other",
] as const;
export const EVIDENCE_TYPES = [
  "new_section",
  "new_figure",
  "new_table",
  "new_citation",
  "methods_paragraph",
  "discussion_paragraph",
  "prose_edit",
  "acknowledgment_only",
  "other",
] as const;
export const STATUSES = ["fulfilled", "partial", "not-fulfilled", "explicitly-rejected-with-rationale"] as const;

export type Fields = Readonly<Record<string, unknown>>;

/** A ledger's concerns and a calibration file's cases hold the same things under different names. */
export interface Dialect {
  noun: "concern" | "case";
  /** The path of the list of entries. */
  root: string;
  id: string;
  commitments: string;
  statuses: string;
  rationales: string;
}

const LEDGER: Dialect = {
  noun: "concern",
  root: "",
  id: "concern_id",
  commitments: "commitment_extracted",
  statuses: "fulfillment_status",
  rationales: "unfulfilled_rationale",
};

const CALIBRATION: Dialect = {
  noun: "case",
  root: "cases",
  id: "case_id",
  commitments: "expected_commitments",
  statuses: "expected_fulfillment_status",
  rationales: "expected_unfulfilled_rationale",
};

/** The concerns or cases in some data, if it has either. */
export function entriesOf(data: unknown): { entries: readonly unknown[]; dialect: Dialect } | undefined {
  if (Array.isArray(data)) return { entries: data, dialect: LEDGER };
  return isMapping(data) && Array.isArray(data.cases) ? { entries: data.cases, dialect: CALIBRATION } : undefined;
}

export function isMapping(value: unknown): value is Fields {
  return Object.prototype.toString.call(value) === "[object Object]";
}

export function isBlank(value: unknown): boolean {
  if (typeof value === "string") return !/[^\s\p{White_Space}]/u.test(value);
  if (Array.isArray(value) || isMapping(value)) return Object.keys(value).length === 0;
  return value === undefined || value === null;
}

/** A valid status that calls for a reason. */
export function isUnfulfilled(status: unknown): boolean {
  return status !== "fulfilled" && STATUSES.some((known) => known === status);
}

/** A value for a message: short, and on one line. */
export function shown(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.length > 80 ? `${value.slice(0, 80)}…` : value);
  if (value === undefined) return "missing";
  if (Array.isArray(value)) return "a list";
  if (isMapping(value)) return "a mapping";
  return Object(value) === value ? "not plain data" : String(value);
}
