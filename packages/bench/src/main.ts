// Run by ./verify.sh bench, on the Node that install.sh put in sides/node_modules.
import { readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, machine, totalmem, type } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { chart } from "./chart.ts";
import { GROWING, IN_PROCESS } from "./in-process.ts";
import { measure, SIDES_FOLDER } from "./measure.ts";
import { AT_SCALE, ON_POSTGRES, ON_TEMPORAL } from "./on-servers.ts";
import { comparisonTable, growthTable, memoryTable, render, replaceFigures } from "./report.ts";
import { compare, grow } from "./results.ts";
import type { Section } from "./rows.ts";

const SECTIONS = [IN_PROCESS, GROWING, ON_POSTGRES, ON_TEMPORAL, AT_SCALE];

const root = join(import.meta.dirname, "../../..");
const rowsOf = ({ comparisons = [], growth = [] }: Section) => [...comparisons, ...growth];
const names = [...new Set([...SECTIONS, ...SECTIONS.flatMap(rowsOf)].map(({ name }) => name))];

function parseRounds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Use a whole number from 1.");
  return Number(text);
}

const program = new Command("./verify.sh bench")
  .argument("[workload...]", `any of: ${names.join(", ")}`)
  .option("--rounds <n>", "samples of each figure", parseRounds, 3)
  .option("--write", "rewrite the figures in docs/performance.md and docs/deployment.md, and the chart")
  .parse();
const { rounds, write } = program.opts<{ rounds: number; write?: true }>();
const unknown = program.args.find((name) => !names.includes(name));
if (unknown !== undefined)
  program.error(`There is no workload ${JSON.stringify(unknown)}. Choose from: ${names.join(" ")}`);
if (write && program.args.length > 0) program.error("--write needs a run of every workload. Name none.");

const isWanted = ({ name }: { name: string }) => program.args.length === 0 || program.args.includes(name);
const sections = SECTIONS.map((section) => {
  const { comparisons = [], growth = [] } = section;
  if (isWanted(section)) return section;
  return { ...section, comparisons: comparisons.filter(isWanted), growth: growth.filter(isWanted) };
}).filter((section) => rowsOf(section).length > 0);

function conditions(): string {
  const version = (name: string, from = SIDES_FOLDER) =>
    `${name} ${JSON.parse(readFileSync(join(from, "node_modules", name, "package.json"), "utf8")).version}`;
  const packages = [
    "pactgraph",
    "xstate",
    "@mastra/core",
    "@mastra/libsql",
    "@langchain/langgraph",
    "@dbos-inc/dbos-sdk",
    "@temporalio/worker",
    "better-sqlite3",
    "pg",
    "zod",
  ];
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return (
    `Median (least–greatest) of ${rounds} ${rounds === 1 ? "round" : "rounds"}; less is better. ` +
    `Measured on ${hardware}, ${type()} ${machine()}, Node ${process.versions.node}, ` +
    `with ${packages.map((name) => version(name)).join(", ")} and ${version("typescript", root)}.`
  );
}

const samplesOf = await measure(sections, rounds);
const compared = ({ comparisons = [] }: Section) => comparisons.map((row) => compare(row, samplesOf));

function tablesOf(section: Section): string {
  const tables = [
    comparisonTable(compared(section)),
    section.server ? [] : memoryTable(compared(section)),
    growthTable(section.growth?.map((row) => grow(row, samplesOf)) ?? []),
  ];
  return [`### ${section.title}`, ...tables.filter((table) => table.length > 1).map(render)].join("\n\n");
}

const reportOn = (shown: readonly Section[]) => [conditions(), ...shown.map(tablesOf)].join("\n\n");
console.log(reportOn(sections));

function rewrite(name: string, figures: string): void {
  const page = join(root, "docs", name);
  writeFileSync(page, replaceFigures(readFileSync(page, "utf8"), figures));
}

if (write) {
  rewrite("performance.md", reportOn(SECTIONS.filter((section) => section !== AT_SCALE)));
  rewrite("deployment.md", tablesOf(AT_SCALE));
  writeFileSync(join(root, "docs/performance.svg"), chart(compared(IN_PROCESS)));
}
