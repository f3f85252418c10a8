import type { Concern } from "./schemas.ts";

const COLUMNS = ["Concern", "Commitment", "Type", "Evidence", "Status", "Rationale"];
const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };
// An underscore inside a word starts no emphasis, and the format's own words are full of them.
const MARKUP = /[\\|`*[\]~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

/**
 * A Markdown table with a row for each commitment, and for each concern that has none.
 *
 * @example
 * await writeFile("tracking.md", trackingTable(ledger));
 */
export function trackingTable(ledger: readonly Concern[]): string {
  const rows = ledger.flatMap(({ concern_id, commitment_extracted: commitments }) => {
    if (commitments.length === 0) return [[concern_id, "(none)", "", "", "", ""]];
    return commitments.map((commitment) => [
      concern_id,
      commitment.commitment_text,
      commitment.commitment_type,
      commitment.required_evidence_type,
      commitment.fulfillment_status ?? "(open)",
      commitment.unfulfilled_rationale ?? "",
    ]);
  });
  return [COLUMNS, COLUMNS.map(() => "---"), ...rows].map((row) => `| ${row.map(cell).join(" | ")} |`).join("\n");
}

function cell(text: string): string {
  return text
    .trim()
    .replace(/[&<>]/g, (character) => ENTITIES[character] as string)
    .replace(MARKUP, "\\$&")
    .replace(/\r\n|[\n\r\u0085\u2028\u2029]/g, "<br>")
    .replace(/[\p{Cc}\p{Bidi_Control}]/gu, (control) => `&#${control.charCodeAt(0)};`);
}
