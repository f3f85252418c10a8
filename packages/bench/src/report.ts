import type { Compared, Grown } from "./results.ts";
import { SIDES, type Side } from "./rows.ts";
import type { Summary } from "./statistics.ts";

/** Rows of cells. The first row is the header. */
export type Table = string[][];

const sidesIn = (rows: readonly Compared[]): Side[] =>
  (Object.keys(SIDES) as Side[]).filter((side) => rows.some((row) => row.sides.includes(side)));
const titleOf = (side: Side): string => SIDES[side].title;

export const figure = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });
const withSpread = (summary: Summary | undefined): string => {
  if (summary === undefined) return "–";
  const { median, min, max } = summary;
  return min === max ? figure(median) : `${figure(median)} (${figure(min)}–${figure(max)})`;
};
const mark = (met: boolean): string => (met ? "met" : "MISSED");

function targetCell({ target, verdict, unit }: Compared): string {
  if (!target || !verdict) return "–";
  if ("atMost" in target) return `≤ ${target.atMost} ${unit}: ${mark(verdict.met)}`;
  return `≥ ${target.times}×: ${mark(verdict.met)}`;
}

function leadCell({ best }: Compared): string {
  if (!best) return "–";
  const { title } = SIDES[best.peer];
  return best.ratio < 1 ? `${figure(best.ratio)}×: ${title} wins` : `${figure(best.ratio)}× ${title}`;
}

export function comparisonTable(rows: readonly Compared[]): Table {
  const sides = sidesIn(rows);
  const cells = (row: Compared) => sides.map((side) => withSpread(row.figures[side]));
  return [
    ["Workload", ...sides.map(titleOf), "Lead over the best peer", "Target"],
    ...rows.map((row) => [`${row.title} (${row.unit})`, ...cells(row), leadCell(row), targetCell(row)]),
  ];
}

export function memoryTable(rows: readonly Compared[]): Table {
  const sides = sidesIn(rows);
  const cells = ({ peakMb }: Compared) => sides.map((side) => (peakMb[side] ? figure(peakMb[side].median) : "–"));
  return [
    ["Peak resident memory (MB)", ...sides.map(titleOf)],
    ...rows.filter(({ field }) => !field).map((row) => [row.title, ...cells(row)]),
  ];
}

export function growthTable(rows: readonly Grown[]): Table {
  return [
    ["Growth", "Measured", "Ratio", "Target"],
    ...rows.map(({ title, unit, figures, reached, atMost, met }) => {
      const measured = `${figures.map(withSpread).join(" → ")} ${unit}`;
      return figures.length > 1
        ? [title, measured, `${figure(reached)}×`, `≤ ${atMost}×: ${mark(met)}`]
        : [title, measured, "–", `≤ ${atMost} ${unit}: ${mark(met)}`];
    }),
  ];
}

/** Markdown, padded so that it also reads well in a terminal. */
export function render([header = [], ...body]: Table): string {
  const widths = header.map((title, column) => Math.max(title.length, ...body.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]) => `| ${widths.map((width, column) => row[column]?.padEnd(width)).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n");
}

const START = "<!-- figures: written by ./verify.sh bench --write -->";
const END = "<!-- end of figures -->";

export function replaceFigures(page: string, figures: string): string {
  const start = page.indexOf(START);
  const end = page.indexOf(END, start);
  if (start < 0 || end < 0) throw new Error(`The page needs the line ${START} and, after it, ${END}`);
  return `${page.slice(0, start)}${START}\n\n${figures}\n\n${page.slice(end)}`;
}
