import { expect, test } from "vitest";
import { chart } from "../src/chart.ts";
import { comparisonTable, growthTable, replaceFigures } from "../src/report.ts";
import { compare, grow } from "../src/results.ts";
import type { Side, Target } from "../src/rows.ts";
import { median, rotate, summarize } from "../src/statistics.ts";

const samplesOf = (command: readonly string[]) => command.map((value) => ({ value: Number(value), peakMb: 50 }));
const compared = (samples: Partial<Record<Side, number[]>>, target: Target) =>
  compare(
    {
      name: "loop",
      title: "Loop",
      unit: "ms",
      sides: Object.keys(samples) as Side[],
      command: (side) => samples[side]?.map(String) ?? [],
      target,
    },
    samplesOf,
  );

test("a median orders by value, and averages the middle two", () => {
  expect(summarize([100, 9, 20])).toEqual({ median: 20, min: 9, max: 100 });
  expect(median([4, 1, 2, 30])).toBe(3);
});

test("a missing or unreadable sample is an error, never a figure", () => {
  expect(() => median([])).toThrow(RangeError);
  expect(() => median([1, 2, Number.NaN])).toThrow(RangeError);
});

test("each side takes its turn to go first", () => {
  expect([0, 1, 2, 3].map((round) => rotate(["a", "b", "c"], round).join(""))).toEqual(["abc", "bca", "cab", "abc"]);
});

test("the lead is over the best peer, and the bare loop is no peer", () => {
  const row = compared({ pactgraph: [1, 2, 9], xstate: [20], mastra: [7], floor: [1] }, { times: 4 });
  expect(comparisonTable([row])[1]).toEqual(["Loop (ms)", "2 (1–9)", "20", "7", "1", "3.5× Mastra", "≥ 4×: MISSED"]);
});

test("a peer's win is shown", () => {
  const row = compared({ pactgraph: [10], xstate: [5], langgraph: [60] }, { times: 2 });
  expect(comparisonTable([row])[1]?.slice(-2)).toEqual(["0.5×: XState wins", "≥ 2×: MISSED"]);
});

test("growth is judged by the ratio of two sizes, or by a lone figure", () => {
  const rows = [[["2"], ["32"]], [["12"]]].map((commands) =>
    grow({ name: "g", title: "G", unit: "ms", commands, atMost: 15 }, samplesOf),
  );
  expect(growthTable(rows).slice(1)).toEqual([
    ["G", "2 → 32 ms", "16×", "≤ 15×: MISSED"],
    ["G", "12 ms", "–", "≤ 15 ms: met"],
  ]);
});

test("bars are in proportion to the medians", () => {
  const svg = chart([compared({ pactgraph: [1], xstate: [2], mastra: [4] }, { times: 2 })]);
  const widths = [...svg.matchAll(/width="(\d+)"[^>]*class="(?:ours|peer)"/g)].map(([, width]) => Number(width));
  expect(widths.map((width) => width / Math.min(...widths))).toEqual([1, 2, 4]);
});

test("writing replaces the marked block alone, and refuses a page without one", () => {
  const page = (figures: string) =>
    `Before\n<!-- figures: written by ./verify.sh bench --write -->\n\n${figures}\n\n<!-- end of figures -->\nAfter`;
  expect(replaceFigures(page("old"), "new")).toBe(page("new"));
  expect(() => replaceFigures("No block", "new")).toThrow("needs the line");
});
