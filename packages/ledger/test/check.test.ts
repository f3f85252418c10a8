import fc from "fast-check";
import { Calibration, checkIndexNotation, checkLedger, Ledger, normalizeLedger } from "pactgraph/ledger";
import { describe, expect, test } from "vitest";
import { RULES } from "../src/rules.ts";
import { calibrationOf, codes, commitment, ledgerOf } from "./fixtures.ts";

const UNFULFILLED = ["partial", "not-fulfilled", "explicitly-rejected-with-rationale"];
const GAP = "COMMITMENT_GAP";
const each = (key: string, values: string, expected: string[] = []) =>
  values.split(" ").map((value): [object, string[]] => [{ [key]: value }, expected]);

test.each<[object, string[]]>([
  ...each("commitment_type", "add_experiment add_analysis add_clarification add_citation restructure other"),
  ...each(
    "required_evidence_type",
    "new_section new_figure new_table new_citation methods_paragraph discussion_paragraph prose_edit acknowledgment_only",
  ),
  [{ fulfillment_status: "fulfilled" }, []],
  ...UNFULFILLED.flatMap((fulfillment_status): [object, string[]][] => [
    [{ fulfillment_status, unfulfilled_rationale: "No time." }, []],
    [{ fulfillment_status }, [GAP]],
    ...[null, "", " \n\u3000"].map((blank): [object, string[]] => [
      { fulfillment_status, unfulfilled_rationale: blank },
      ["rationale_blank", GAP],
    ]),
  ]),
  ...["commitment_text", "commitment_type", "required_evidence_type"].flatMap((key) =>
    [undefined, null, " ", 7].map((value): [object, string[]] => [{ [key]: value }, ["commitment_malformed"]]),
  ),
  ...each("commitment_type", "add_magic", ["commitment_malformed"]),
  ...each("required_evidence_type", "vibes", ["commitment_malformed"]),
  ...each("fulfillment_status", "done Fulfilled", ["commitment_malformed"]),
  [{ fulfillment_status: null }, ["commitment_malformed"]],
  [{ fulfillment_status: "partial", unfulfilled_rationale: ["a"] }, ["commitment_malformed"]],
  [{ unfulfilled_rationale: "why" }, ["rationale_misplaced"]],
  [{ fulfillment_status: "fulfilled", unfulfilled_rationale: "" }, ["rationale_misplaced"]],
  [{ required_evidence_type: "other" }, ["EVIDENCE_TYPE_UNSPECIFIED"]],
  [{ required_evidence_type: "other", fulfillment_status: "fulfilled" }, ["EVIDENCE_TYPE_UNSPECIFIED"]],
])("a commitment with %j gives %j, in a ledger and in a case, and the schemas agree", (fields, expected) => {
  const ledger = ledgerOf([commitment(fields)]);
  const calibration = calibrationOf([commitment(fields)], { expected_commitment_gap: expected.includes(GAP) });
  expect(codes(checkLedger(ledger))).toEqual(expected);
  expect(codes(checkLedger(calibration))).toEqual(expected);
  const valid = checkLedger(ledger).errors.length === 0;
  expect([Ledger.safeParse(ledger).success, Calibration.safeParse(calibration).success]).toEqual([valid, valid]);
});

describe("mutation", () => {
  const fixtures = {
    commitment_malformed: ledgerOf(["just words"]),
    rationale_misplaced: ledgerOf([commitment({ unfulfilled_rationale: "why" })]),
    rationale_blank: ledgerOf([commitment({ fulfillment_status: "partial", unfulfilled_rationale: "" })]),
    parallel_lists: ledgerOf([commitment()], { fulfillment_status: ["fulfilled"] }),
    oracle_not_boolean: calibrationOf([], { expected_commitment_gap: "false" }),
    oracle_mismatch: calibrationOf([], { expected_commitment_gap: true }),
    index_notation: "Read fulfillment_status[i].",
    COMMITMENT_GAP: ledgerOf([commitment({ fulfillment_status: "partial" })]),
    EVIDENCE_TYPE_UNSPECIFIED: ledgerOf([commitment({ required_evidence_type: "other" })]),
  };

  test.each(RULES)("$code alone refuses its fixture", (rule) => {
    const fixture = fixtures[rule.code];
    const whole = typeof fixture === "string" ? checkIndexNotation(fixture) : checkLedger(fixture);
    const kind = rule.advisory ? "advisories" : "errors";
    expect(whole[kind].map(({ code }) => code)).toEqual([rule.code]);
    expect(whole.errors.filter(({ code }) => code !== rule.code)).toEqual([]);
  });
});

test.each<[unknown, string[]]>([
  [[], []],
  [ledgerOf([], { authors_claim: "Done.", mine: 1 }), []],
  [ledgerOf([], { unfulfilled_rationale: [] }), ["parallel_lists"]],
  [
    calibrationOf([], { expected_fulfillment_status: [], expected_unfulfilled_rationale: [] }),
    ["parallel_lists", "parallel_lists"],
  ],
  [calibrationOf([], { expected_commitment_gap: undefined }), ["oracle_not_boolean"]],
  [calibrationOf([], { expected_evidence_type_unspecified: 0 }), ["oracle_not_boolean"]],
  [calibrationOf([], { expected_evidence_type_unspecified: true }), ["oracle_mismatch"]],
  [calibrationOf([commitment({ fulfillment_status: "partial" })]), ["oracle_mismatch", GAP]],
  ...[null, "text", {}, { cases: 1 }, [null], ledgerOf([], { commitment_extracted: "x" })].map(
    (data): [unknown, string[]] => [data, ["commitment_malformed"]],
  ),
])("%j gives %j", (data, expected) => {
  expect(codes(checkLedger(data))).toEqual(expected);
});

test("a status in another letter case is told its spelling, at its path", () => {
  expect(checkLedger(ledgerOf([commitment(), commitment({ fulfillment_status: "Not_Fulfilled" })])).errors).toEqual([
    {
      code: "commitment_malformed",
      path: "[0].commitment_extracted[1].fulfillment_status",
      message: 'fulfillment_status is "Not_Fulfilled". Write "not-fulfilled".',
    },
  ]);
});

test.each([
  ["`unfulfilled_rationale[0]`", 1],
  ["`fulfillment_status`[i] and expected_unfulfilled_rationale[i + 1]", 2],
  ["fulfillment\\_status\\[i\\], _fulfillment_status [k]_", 2],
  ["commitment_extracted[i].fulfillment_status", 0],
  ["fulfillment_status[^1], fulfillment_status [see](x), [fulfillment_status][ref], my_fulfillment_status[i]", 0],
])("the Markdown %j has %i subscripts", (line, found) => {
  expect(checkIndexNotation(`# Title\r\n${line}`).errors.map(({ path }) => path)).toEqual(Array(found).fill("line 2"));
});

test("no data makes either function throw or change its input", () => {
  const key = fc.constantFrom(
    ...Object.keys(commitment()),
    "cases",
    "concern_id",
    "commitment_extracted",
    "fulfillment_status",
    "unfulfilled_rationale",
    "toString",
  );
  const anything = fc.anything({
    key,
    withBigInt: true,
    withNullPrototype: true,
    withSparseArray: true,
    withMap: true,
  });
  const entry = fc.dictionary(key, anything);
  fc.assert(
    fc.property(fc.oneof(anything, fc.array(entry), fc.array(entry).map(ledgerOf)), (data) => {
      const before = fc.stringify(data);
      expect(
        JSON.stringify([checkLedger(data), normalizeLedger(data).unresolved.map(({ message }) => message)]),
      ).not.toContain("threw");
      expect(fc.stringify(data)).toBe(before);
    }),
    { seed: 1, numRuns: 300 },
  );
  const { proxy, revoke } = Proxy.revocable([], {});
  revoke();
  expect(codes(checkLedger(proxy))).toEqual(["commitment_malformed"]);
  expect(normalizeLedger(proxy).unresolved).toHaveLength(1);
});
