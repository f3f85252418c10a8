import type { Dialect, Fields } from "./format.ts";
import { COMMITMENT_TYPES, EVIDENCE_TYPES, isBlank, isUnfulfilled, STATUSES, shown } from "./format.ts";

/** A message, and the key that it is about, unless it is about the whole mapping. */
type Fault = { key?: string; message: string } | false;

/** One code, and what it looks for in each kind of place. */
export interface Rule {
  code:
    | "commitment_malformed"
    | "rationale_misplaced"
    | "rationale_blank"
    | "parallel_lists"
    | "oracle_not_boolean"
    | "oracle_mismatch"
    | "index_notation"
    | "COMMITMENT_GAP"
    | "EVIDENCE_TYPE_UNSPECIFIED";
  advisory?: true;
  /** Something that is not the list or mapping that its place calls for. */
  misshapen?: (value: unknown, expected: string) => Fault[];
  entry?: (entry: Fields, dialect: Dialect, commitments: readonly Fields[]) => Fault[];
  commitment?: (commitment: Fields) => Fault[];
  line?: (markdown: string) => Fault[];
}

const RATIONALE = "unfulfilled_rationale";

const hasGap = (commitment: Fields): boolean =>
  isUnfulfilled(commitment.fulfillment_status) && isBlank(commitment[RATIONALE]);
const lacksEvidenceType = (commitment: Fields): boolean => commitment.required_evidence_type === "other";

const ORACLES = [
  { key: "expected_commitment_gap", required: true, advisory: "COMMITMENT_GAP", raises: hasGap },
  {
    key: "expected_evidence_type_unspecified",
    required: false,
    advisory: "EVIDENCE_TYPE_UNSPECIFIED",
    raises: lacksEvidenceType,
  },
];

// Markdown may escape the underscores and brackets, or close a code span after the name. A footnote or a link is no
// subscript, and after a space only a letter or a number is taken for one.
const RETIRED_NAME = String.raw`(?<![\p{L}\p{N}]\\?_?)(?:expected\\?_)?(?:fulfillment\\?_status|unfulfilled\\?_rationale)`;
const SUBSCRIPT = String.raw`[\x60*]{0,3}(?:\\?\[(?!\^)[^\[\]]{1,80}\]| \\?\[(?:[a-z]|\d+)\\?\])(?!\()`;
const INDEXED = new RegExp(RETIRED_NAME + SUBSCRIPT, "gu");

export const RULES: readonly Rule[] = [
  {
    code: "commitment_malformed",
    misshapen: (value, expected) => [{ message: `This is ${shown(value)}. Write ${expected}.` }],
    commitment: (commitment) => [
      notText(commitment, "commitment_text"),
      outsideSet(commitment, "commitment_type", COMMITMENT_TYPES),
      outsideSet(commitment, "required_evidence_type", EVIDENCE_TYPES),
      commitment.fulfillment_status !== undefined && outsideSet(commitment, "fulfillment_status", STATUSES),
      !isBlank(commitment[RATIONALE]) && notText(commitment, RATIONALE),
    ],
  },
  {
    code: "rationale_misplaced",
    commitment: ({ fulfillment_status: status, [RATIONALE]: rationale }) => [
      rationale !== undefined &&
        (status === undefined || status === "fulfilled") && {
          key: RATIONALE,
          message: status
            ? `A fulfilled commitment takes no ${RATIONALE}. Remove the key, or correct the status.`
            : `A commitment with no status takes no ${RATIONALE}. Remove the key, or add fulfillment_status.`,
        },
    ],
  },
  {
    code: "rationale_blank",
    commitment: (commitment) => [
      commitment[RATIONALE] !== undefined &&
        hasGap(commitment) && { key: RATIONALE, message: `${RATIONALE} is blank. Give the reason, or remove the key.` },
    ],
  },
  {
    code: "parallel_lists",
    entry: (entry, { noun, statuses, rationales }) =>
      [statuses, rationales].map(
        (key) =>
          Array.isArray(entry[key]) && {
            key,
            message: `${key} is a list on the ${noun}, a retired shape. Move each item onto its commitment with \`pactgraph ledger normalize\`.`,
          },
      ),
  },
  {
    code: "oracle_not_boolean",
    entry: (entry, { noun }) =>
      ORACLES.map(
        ({ key, required }) =>
          noun === "case" &&
          (required || entry[key] !== undefined) &&
          typeof entry[key] !== "boolean" && {
            key,
            message: `${key} is ${shown(entry[key])}. Write true or false, without quotes.`,
          },
      ),
  },
  {
    code: "oracle_mismatch",
    entry: (entry, { noun }, commitments) =>
      ORACLES.map(
        ({ key, advisory, raises }) =>
          noun === "case" &&
          entry[key] === !commitments.some(raises) && {
            key,
            message: `${key} is ${entry[key]}, but ${entry[key] ? "no" : "a"} commitment raises ${advisory}. Write ${!entry[key]}, or correct the commitments.`,
          },
      ),
  },
  {
    code: "index_notation",
    line: (markdown) =>
      Array.from(markdown.matchAll(INDEXED), ([notation]) => ({
        message: `${shown(notation)} indexes a retired list. Name the field of the commitment itself, as in "each commitment's fulfillment_status".`,
      })),
  },
  {
    code: "COMMITMENT_GAP",
    advisory: true,
    commitment: (commitment) => [
      hasGap(commitment) && {
        message: `${named(commitment)} is ${commitment.fulfillment_status}, and no reason is given. Fulfil it, or add ${RATIONALE}.`,
      },
    ],
  },
  {
    code: "EVIDENCE_TYPE_UNSPECIFIED",
    advisory: true,
    commitment: (commitment) => [
      lacksEvidenceType(commitment) && {
        key: "required_evidence_type",
        message: `${named(commitment)} has the evidence type "other". Choose a specific type, or check its evidence yourself.`,
      },
    ],
  },
];

function named({ commitment_text: text }: Fields): string {
  return typeof text === "string" ? `The commitment ${shown(text)}` : "The commitment";
}

function notText(commitment: Fields, key: string): Fault {
  const value = commitment[key];
  return (
    (typeof value !== "string" || isBlank(value)) && {
      key,
      message: `${key} is ${shown(value)}. Write it in words, as one string.`,
    }
  );
}

function outsideSet(commitment: Fields, key: string, set: readonly string[]): Fault {
  const value = commitment[key];
  if (set.some((member) => member === value)) return false;
  const letters = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, "");
  const meant = typeof value === "string" && set.find((member) => letters(member) === letters(value));
  return { key, message: `${key} is ${shown(value)}. Write ${meant ? `"${meant}"` : `one of: ${set.join(", ")}`}.` };
}
