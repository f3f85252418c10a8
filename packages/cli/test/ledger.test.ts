import { checkLedger, normalizeLedger } from "pactgraph/ledger";
import { expect, test } from "vitest";
import { parse, stringify } from "yaml";
import { project, UNSAFE } from "./project.ts";

const { cli, save } = project();
const KINDS = "commitment_type: other, required_evidence_type: prose_edit";
const FAULTY = `- concern_id: R1-1
  commitment_extracted:
    - commitment_text: 引用を追加 أضف
      commitment_type: add_citation
      required_evidence_type: other
      fulfillment_status: Partial
`;
const RETIRED = `# top
- concern_id: 007 # id
  commitment_extracted:
    - commitment_text: "one" # text
      commitment_type: other
      required_evidence_type: prose_edit
    - {commitment_text: "שתיים\u200f", ${KINDS}}
  # above statuses
  fulfillment_status: # beside statuses
    - fulfilled # first status
    # above second status
    - partial # second status
  unfulfilled_rationale:
    - "" # blank
    - | # block
      Half, only.
      See: notes
# end
`;

test("check shows file, line and remedy", () => {
  const { status, stdout } = cli(
    "ledger",
    "check",
    save("a.yaml", FAULTY),
    save("p.md", "# P\r\n\r\nfulfillment_status[i]"),
  );
  expect(status).toBe(1);
  expect(stdout).toContain("a.yaml:5: advisory EVIDENCE_TYPE_UNSPECIFIED");
  expect(stdout).toContain('a.yaml:6: error commitment_malformed: fulfillment_status is "Partial". Write "partial".');
  expect(stdout).toContain("p.md:3: error index_notation");
});

test.each([
  ["CRLF and a BOM", `\uFEFF${FAULTY.replaceAll("\n", "\r\n")}`],
  ["comments", FAULTY.replaceAll("\n", " # note\n")],
  ["flow style", stringify(parse(FAULTY), { collectionStyle: "flow" })],
  ["JSON", JSON.stringify(parse(FAULTY), null, "\t")],
])("--json is the function's result for a file with %s", (_, text) => {
  expect(JSON.parse(cli("ledger", "check", save("b.yaml", text), "--json").stdout)).toEqual(checkLedger(parse(FAULTY)));
});

test("advisories exit with 0, and an unreadable file with 2, after the others are checked", () => {
  const advised = save("c.yaml", FAULTY.replace("Partial", "partial"));
  expect(cli("ledger", "check", advised).status).toBe(0);
  const { status, stdout } = cli("ledger", "check", save("broken.yaml", "- [a"), advised, "--json");
  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject([
    { file: "broken.yaml", error: { code: "file_invalid" } },
    { file: advised, errors: [] },
  ]);
});

test("normalize keeps every comment, also on what moves, and a second run changes nothing", () => {
  const { status, stdout } = cli("ledger", "normalize", save("d.yaml", `\uFEFF${RETIRED.replaceAll("\n", "\r\n")}`));
  expect(status).toBe(0);
  expect(parse(stdout)).toEqual(normalizeLedger(parse(RETIRED)).ledger);
  expect(stdout.match(/#.*/g)?.sort()).toEqual(RETIRED.match(/#.*/g)?.sort());
  expect(stdout).toContain("concern_id: 007");
  expect(stdout).toContain("fulfillment_status: fulfilled # first status");
  expect(stdout).not.toMatch(UNSAFE);
  expect(cli("ledger", "normalize", save("e.yaml", stdout)).stdout).toBe(stdout);
});

test("commitments shared through an alias or a merge each get their own status", () => {
  const text = `cases:
  - &first
    expected_commitments: [&c {commitment_text: a, ${KINDS}}]
    expected_fulfillment_status: [fulfilled]
    expected_unfulfilled_rationale: [~]
  - <<: *first
    expected_commitments: [*c]
    expected_fulfillment_status: [partial]
`;
  const { stdout } = cli("ledger", "normalize", save("f.yaml", text));
  expect(parse(stdout)).toEqual(normalizeLedger(parse(text, { merge: true })).ledger);
});

test("JSON stays JSON, and an unresolved concern is named and exits with 1", () => {
  const data = [...parse(RETIRED), { concern_id: "R2", commitment_extracted: [], fulfillment_status: ["partial"] }];
  const { status, stdout, stderr } = cli("ledger", "normalize", save("g.json", JSON.stringify(data)));
  expect(status).toBe(1);
  expect(JSON.parse(stdout)).toEqual(normalizeLedger(data).ledger);
  expect(stderr).toMatch(/^g\.json:1: unresolved: .*"R2".*fulfillment_status has 1/);
  expect(JSON.parse(cli("ledger", "normalize", "g.json", "--json").stdout)).toEqual(normalizeLedger(data));
});
