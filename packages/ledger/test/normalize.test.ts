import fc from "fast-check";
import { normalizeLedger } from "pactgraph/ledger";
import { expect, test } from "vitest";
import { calibrationOf, commitment, ledgerOf } from "./fixtures.ts";

test("normalizing is idempotent, loses no text, and never pairs lists of unequal length", () => {
  const few = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 2 });
  const lists = fc.tuple(
    few(fc.uuid()),
    few(fc.constantFrom("fulfilled", "partial")),
    few(fc.oneof(fc.uuid(), fc.constantFrom("", " ", null))),
  );
  fc.assert(
    fc.property(lists, fc.boolean(), ([texts, statuses, rationales], isCase) => {
      const commitments = texts.map((commitment_text) => commitment({ commitment_text }));
      const [wrap, prefix] = isCase ? [calibrationOf, "expected_"] : [ledgerOf, ""];
      const data = wrap(commitments, {
        mine: "kept",
        [`${prefix}fulfillment_status`]: statuses,
        [`${prefix}unfulfilled_rationale`]: rationales,
      });
      const before = structuredClone(data);
      const result = normalizeLedger(data);

      expect(data).toEqual(before);
      expect(normalizeLedger(result.ledger)).toEqual(result);
      const lengths = [texts.length, statuses.length, rationales.length];
      if (new Set(lengths).size > 1) {
        expect(result.ledger).toEqual(before);
        expect(result.unresolved).toMatchObject([isCase ? { case_id: "C1" } : { concern_id: "R1-1" }]);
        expect(Object.values(result.unresolved[0]?.lengths ?? {})).toEqual(lengths);
      } else {
        const nested = commitments.map((each, at) => ({
          ...each,
          fulfillment_status: statuses[at],
          unfulfilled_rationale: rationales[at]?.trim() || undefined,
        }));
        expect(result).toEqual({ ledger: wrap(nested, { mine: "kept" }), unresolved: [] });
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([null, "", " "])("the blank status %j leaves no placeholder on its commitment", (status) => {
  const ledger = ledgerOf([commitment()], { fulfillment_status: [status], unfulfilled_rationale: [""] });
  expect(normalizeLedger(ledger)).toStrictEqual({ ledger: ledgerOf([commitment()]), unresolved: [] });
});

test.each([
  ["unfulfilled_rationale has 0", commitment(), undefined],
  ["is not a list", commitment(), "why"],
  ["is not a mapping", "words", [""]],
  ["a different fulfillment_status", commitment({ fulfillment_status: "fulfilled" }), [""]],
  ["a different unfulfilled_rationale", commitment({ unfulfilled_rationale: "one" }), ["another"]],
])("a concern is left alone with the message %j", (reason, item, unfulfilled_rationale) => {
  const ledger = ledgerOf([item], { fulfillment_status: ["partial"], unfulfilled_rationale });
  expect(normalizeLedger(ledger)).toMatchObject({ ledger, unresolved: [{ message: expect.stringContaining(reason) }] });
});
