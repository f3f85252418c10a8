import { applyPatch } from "diff";
import fc from "fast-check";
import { expect, test } from "vitest";
import { unifiedDiff } from "../src/diff.ts";

test("a diff turns any text into any other", () => {
  const text = fc
    .array(fc.constantFrom("a\n", "b\n", "\n", "-- c\n", "d"), { maxLength: 30 })
    .map((all) => all.join(""));
  fc.assert(
    fc.property(text, text, (before, after) => {
      fc.pre(before !== after);
      expect(applyPatch(before, unifiedDiff("f", before, after))).toBe(after);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(["", "one more\nand a last"])("a diff of thousands of edits applies, with %j appended", (tail) => {
  const lines = Array.from({ length: 9000 }, (_, at) => `line ${at}\n`);
  const before = lines.join("");
  const after = lines.map((line, at) => (at % 9 ? line : line.toUpperCase())).join("") + tail;
  expect(applyPatch(before, unifiedDiff("f", before, after))).toBe(after);
  expect(applyPatch(after, unifiedDiff("f", after, before))).toBe(before);
});
