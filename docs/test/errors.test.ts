import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";

const root = resolve(import.meta.dirname, "../..");

// Codes reach PactError through many helpers, so they are found by their shape: a string in snake_case.
// A code of one word is found only where it is named as a code.
const CODE = /(?<=")[a-z]+(?:_[a-z]+)+(?=")|(?<=(?:\bcode: |PactError\(\s*)")[a-z]+(?=")/g;

// Other people's words in the same shape: from SQLite, MCP and OpenTelemetry.
const FOREIGN = [
  "application_id",
  "user_version",
  "resource_link",
  "tool_call",
  "tool_call_response",
  "mistral_ai",
  "x_ai",
  "invoke_workflow",
  "execute_tool",
  // The keys and values of the ledger's interchange format.
  ...`acknowledgment_only add_analysis add_citation add_clarification add_experiment case_id
    commitment_extracted commitment_text commitment_type concern_id discussion_paragraph
    expected_commitment_gap expected_commitments expected_evidence_type_unspecified
    expected_fulfillment_status expected_unfulfilled_rationale fulfillment_status methods_paragraph
    new_citation new_figure new_section new_table prose_edit required_evidence_type unfulfilled_rationale`.split(/\s+/),
];

function codesInSource(): Set<string> {
  const packages = join(root, "packages");
  const files = readdirSync(packages, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name !== "bench")
    .map(({ name }) => join(packages, name, "src"))
    .flatMap((src) => readdirSync(src, { recursive: true, encoding: "utf8" }).map((file) => join(src, file)))
    .filter((file) => file.endsWith(".ts"));
  const found = files.flatMap((file) => readFileSync(file, "utf8").match(CODE) ?? []);
  return new Set(found.filter((word) => !FOREIGN.includes(word)));
}

const raised = codesInSource();
// An entry is a table row that opens with its code.
const [, tables = ""] = readFileSync(join(root, "docs/errors.md"), "utf8").split("\n## Thrown\n");
const documented = new Set(tables.match(/(?<=^\| `)[a-z_]+(?=`)/gm));

test("every code in the source has an entry in docs/errors.md", () => {
  expect([...raised].filter((code) => !documented.has(code))).toEqual([]);
});

test("every entry in docs/errors.md is a code in the source", () => {
  expect(documented).toContain("node_failed");
  expect([...documented].filter((code) => !raised.has(code))).toEqual([]);
});
