import { expect, test } from "vitest";
import { chart } from "../src/chart.ts";
import { keepUnmeasured, readBlock, replaceBlock } from "../src/page.ts";
import { tablesOf } from "../src/report.ts";
import type { Comparison, Section, Side, Target } from "../src/rows.ts";
import { median, rotate, summarize } from "../src/statistics.ts";

const samplesOf = (command: readonly string[]) => command.map((value) => ({ value: Number(value), peakMb: 50 }));
const rowOf = (samples: Partial<Record<Side, number[]>>, target: Target, title = "Loop"): Comparison => ({
  name: title,
  title,
  unit: "ms",
  sides: Object.keys(samples) as Side[],
  command: (side) => samples[side]?.map(String) ?? [],
  target,
});
const sectionOf = (...comparisons: Comparison[]): Section => ({ name: "process", title: "S", comparisons });
const cellsOf = (row: Comparison) => tablesOf(sectionOf(row), samplesOf)[0]?.[1];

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
  const row = rowOf({ pactgraph: [1, 2, 9], xstate: [20], mastra: [7], floor: [1] }, { times: 4 });
  expect(cellsOf(row)).toEqual(["Loop (ms)", "2 (1–9)", "20", "7", "1", "3.5× Mastra", "≥ 4×: MISSED"]);
});

test("a peer's win is shown", () => {
  const row = rowOf({ pactgraph: [10], xstate: [5], langgraph: [60] }, { times: 2 });
  expect(cellsOf(row)?.slice(-2)).toEqual(["0.5×: XState wins", "≥ 2×: MISSED"]);
});

test("a target may be a multiple of one side's figure", () => {
  const target = { within: 3, of: "mastra" } as const;
  expect(cellsOf(rowOf({ pactgraph: [8], mastra: [3], langgraph: [1] }, target))?.at(-1)).toBe("≤ 3× Mastra: met");
  expect(cellsOf(rowOf({ pactgraph: [10], mastra: [3] }, target))?.at(-1)).toBe("≤ 3× Mastra: MISSED");
});

test("growth is judged by the ratio of two sizes, or by a lone figure", () => {
  const growth = [[["2"], ["32"]], [["12"]]].map((commands) => ({
    name: "g",
    title: "G",
    unit: "ms",
    commands,
    atMost: 15,
  }));
  expect(tablesOf({ name: "g", title: "G", growth }, samplesOf)[2]?.slice(1)).toEqual([
    ["G", "2 → 32 ms", "16×", "≤ 15×: MISSED"],
    ["G", "12 ms", "–", "≤ 15 ms: met"],
  ]);
});

test("bars are in proportion to the medians", () => {
  const row = rowOf({ pactgraph: [400, 500, 900], xstate: [1000], mastra: [2000] }, { times: 2 });
  const svg = chart([row], tablesOf(sectionOf(row), samplesOf));
  const widths = [...svg.matchAll(/width="(\d+)"[^>]*class="(?:ours|peer)"/g)].map(([, width]) => Number(width));
  expect(widths.map((width) => width / Math.min(...widths))).toEqual([1, 2, 4]);
});

const block = (section: string, figures: string) =>
  `<!-- figures: written by ./verify.sh bench ${section} --write -->\n\n${figures}\n\n<!-- end of figures -->`;

test("writing replaces its section's block alone, and refuses a page without one", () => {
  const page = (figures: string) => `Before\n${block("chat", "old")}\n${block("process", figures)}\nAfter`;
  const written = { conditions: "new", tables: [] };
  expect(replaceBlock(page("old"), "process", written)).toBe(page("new"));
  expect(() => replaceBlock(page("old"), "scale", written)).toThrow("needs the line");
});

test("writing some rows keeps the figures of the others", () => {
  const write = (page: string, section: Section, measured?: Comparison[]) => {
    const before = readBlock(page, "process").tables;
    const tables = tablesOf(section, samplesOf, measured).map((table) => keepUnmeasured(table, before));
    return replaceBlock(page, "process", { conditions: "Here.", tables });
  };
  const loop = (ms: number) => rowOf({ pactgraph: [ms], xstate: [8] }, { times: 2 });
  const map = (ms: number) => rowOf({ pactgraph: [ms], mastra: [9] }, { times: 2 }, "Map");
  const neverMeasured = rowOf({ pactgraph: [1] }, { atMost: 1 }, "New");
  const empty = block("process", "");

  const fresh = loop(2);
  const page = write(write(empty, sectionOf(loop(4), map(3))), sectionOf(fresh, map(99), neverMeasured), [fresh]);
  expect(page).toBe(write(empty, sectionOf(loop(2), map(3))));
});
