import { type Compared, compare, grow, type SamplesOf } from "./results.ts";
import { type Comparison, type Growth, type Section, SIDES, type Side } from "./rows.ts";
import { median, type Summary } from "./statistics.ts";

/** Rows of cells. The first row is the header. */
export type Table = string[][];

const sidesIn = (rows: readonly Comparison[]): Side[] =>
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
  if ("within" in target) return `≤ ${target.within}× ${titleOf(target.of)}: ${mark(verdict.met)}`;
  return `≥ ${target.times}×: ${mark(verdict.met)}`;
}

function leadCell({ best }: Compared): string {
  if (!best) return "–";
  const { title } = SIDES[best.peer];
  return best.ratio < 1 ? `${figure(best.ratio)}×: ${title} wins` : `${figure(best.ratio)}× ${title}`;
}

export const headingOf = ({ title, unit }: Comparison): string => `${title} (${unit})`;

/** A section's tables. A row that is not among the `measured` has only its title. */
export function tablesOf(section: Section, samplesOf: SamplesOf, measured?: readonly object[]): Table[] {
  const { server, comparisons = [], growth = [] } = section;
  const sides = sidesIn(comparisons);
  const isMeasured = (row: object) => measured?.includes(row) ?? true;

  function compared(row: Comparison): string[] {
    const result = compare(row, samplesOf);
    return [...sides.map((side) => withSpread(result.figures[side])), leadCell(result), targetCell(result)];
  }
  function peaks(row: Comparison): string[] {
    const peakOf = (side: Side) => median(samplesOf(row.command(side)).map(({ peakMb }) => Number(peakMb)));
    return sides.map((side) => (row.sides.includes(side) ? figure(peakOf(side)) : "–"));
  }
  function grown(row: Growth): string[] {
    const { unit, figures, reached, atMost, met } = grow(row, samplesOf);
    const shown = `${figures.map(withSpread).join(" → ")} ${unit}`;
    return figures.length > 1
      ? [shown, `${figure(reached)}×`, `≤ ${atMost}×: ${mark(met)}`]
      : [shown, "–", `≤ ${atMost} ${unit}: ${mark(met)}`];
  }

  const withPeak = server ? [] : comparisons.filter(({ field }) => !field);
  return [
    [
      ["Workload", ...sides.map(titleOf), "Lead over the best peer", "Target"],
      ...comparisons.map((row) => [headingOf(row), ...(isMeasured(row) ? compared(row) : [])]),
    ],
    [
      ["Peak resident memory (MB)", ...sides.map(titleOf)],
      ...withPeak.map((row) => [row.title, ...(isMeasured(row) ? peaks(row) : [])]),
    ],
    [
      ["Growth", "Measured", "Ratio", "Target"],
      ...growth.map((row) => [row.title, ...(isMeasured(row) ? grown(row) : [])]),
    ],
  ];
}

/** Markdown, padded so that it also reads well in a terminal. */
export function render([header = [], ...body]: Table): string {
  const widths = header.map((title, column) => Math.max(title.length, ...body.map((row) => row[column]?.length ?? 0)));
  const line = (row: string[]) => `| ${widths.map((width, column) => row[column]?.padEnd(width)).join(" | ")} |`;
  return [header, widths.map((width) => "-".repeat(width)), ...body].map(line).join("\n");
}
