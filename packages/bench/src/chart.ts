import { cellIn } from "./page.ts";
import { figure, headingOf, type Table } from "./report.ts";
import { type Comparison, PEERS, SIDES, type Side } from "./rows.ts";

const WIDTH = 880;
const MARGIN = 28;
const HEADER = 92;
const PANEL = { width: 428, height: 150 };
const BAR = { left: 96, longest: 232, height: 14, pitch: 23 };

// The chart paints its own background, so it stays legible where the page's theme differs from the system's.
const STYLE = `
  text { font: 13px -apple-system, "Segoe UI", Helvetica, Arial, sans-serif; fill: #59636e }
  .card { fill: #ffffff; stroke: #d1d9e0 }
  .heading { font-size: 19px }
  .heading, .title, .strong { font-weight: 600; fill: #1f2328 }
  .peer { fill: #afb8c1 }
  .ours { fill: #0b7f6f; font-weight: 600 }
  @media (prefers-color-scheme: dark) {
    text { fill: #9198a1 }
    .card { fill: #0d1117; stroke: #3d444d }
    .heading, .title, .strong { fill: #f0f6fc }
    .peer { fill: #525c68 }
    .ours { fill: #3fd0b9 }
  }`;

function panel(row: Comparison, index: number, tables: readonly Table[]): string {
  const bars = (["pactgraph", ...PEERS] as Side[]).flatMap((side) => {
    const cell = cellIn(tables, "Workload", headingOf(row), SIDES[side].title) ?? "";
    const value = Number.parseFloat(cell.replaceAll(",", ""));
    return Number.isNaN(value) ? [] : [{ side, value }];
  });
  const longest = Math.max(...bars.map(({ value }) => value));
  const shapes = bars.map(({ side, value }, place) => {
    const ours = side === "pactgraph";
    const top = 16 + place * BAR.pitch;
    const width = Math.max(2, Math.round((value / longest) * BAR.longest));
    return [
      `<text y="${top + 12}"${ours ? ' class="strong"' : ""}>${SIDES[side].title}</text>`,
      `<rect x="${BAR.left}" y="${top}" width="${width}" height="${BAR.height}" rx="2" class="${ours ? "ours" : "peer"}"/>`,
      `<text x="${BAR.left + width + 8}" y="${top + 12}"${ours ? ' class="ours"' : ""}>${figure(value)}</text>`,
    ].join("");
  });
  const x = MARGIN + (index % 2) * PANEL.width;
  const y = HEADER + 14 + Math.floor(index / 2) * PANEL.height;
  const title = `<text><tspan class="title">${row.title}</tspan><tspan dx="8">${row.unit}</tspan></text>`;
  return [`<g transform="translate(${x} ${y})">`, title, ...shapes, "</g>"].join("\n");
}

/** One panel of bars for each timed row that has a peer, with the medians in `tables`. Every scale is linear and starts at zero. */
export function chart(rows: readonly Comparison[], tables: readonly Table[]): string {
  const hasPeer = ({ sides }: Comparison) => sides.some((side) => PEERS.includes(side));
  const shown = rows.filter(
    (row, index) => hasPeer(row) && !row.field && rows.findIndex(({ name }) => name === row.name) === index,
  );
  const height = HEADER + Math.ceil(shown.length / 2) * PANEL.height - 8;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${WIDTH}" height="${height}" viewBox="0 0 ${WIDTH} ${height}" role="img">`,
    "<title>Time taken by Pactgraph, XState, Mastra and LangGraph.js on each workload</title>",
    `<style>${STYLE}\n</style>`,
    `<rect class="card" x="0.5" y="0.5" width="${WIDTH - 1}" height="${height - 1}" rx="10"/>`,
    `<text class="heading" x="${MARGIN}" y="42">What the runtime itself costs</text>`,
    `<text x="${MARGIN}" y="64">Median time with instant nodes and models. Shorter is better, and each panel has its own linear scale.</text>`,
    ...shown.map((row, index) => panel(row, index, tables)),
    "</svg>\n",
  ].join("\n");
}
