// Run by ./verify.sh bench, on the Node that install.sh put in sides/node_modules.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, machine, totalmem, type } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { chart } from "./chart.ts";
import { GROWING, IN_PROCESS } from "./in-process.ts";
import { measure } from "./measure.ts";
import { AT_SCALE, ON_POSTGRES, ON_TEMPORAL } from "./on-servers.ts";
import { keepUnmeasured, readBlock, renderBlock, replaceBlock } from "./page.ts";
import { GROWING_CHAT, realJob } from "./real-job.ts";
import { tablesOf } from "./report.ts";
import type { Section } from "./rows.ts";

const OTHERS = [GROWING_CHAT, IN_PROCESS, GROWING, ON_POSTGRES, ON_TEMPORAL, AT_SCALE];

const docs = join(import.meta.dirname, "../../../docs");
const pageOf = (section: Section) => join(docs, section === AT_SCALE ? "deployment.md" : "performance.md");
const rowsOf = ({ comparisons = [], growth = [] }: Section) => [...comparisons, ...growth];
const names = [...new Set([realJob(), ...OTHERS].flatMap((all) => [all, ...rowsOf(all)]).map(({ name }) => name))];

function parseRounds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Use a whole number from 1.");
  return Number(text);
}

function parseFile(path: string): string {
  if (!existsSync(path)) throw new InvalidArgumentError("There is no such file.");
  return resolve(path);
}

const program = new Command("./verify.sh bench")
  .argument("[workload...]", `any of: ${names.join(", ")}`)
  .option("--rounds <n>", "samples of each figure", parseRounds, 3)
  .option("--conversations <file>", "replay these in the chat: gzipped JSON of { system, conversations }", parseFile)
  .option("--write", "rewrite the figures of these workloads in the docs")
  .parse();
const { rounds, conversations, write } = program.opts<{ rounds: number; conversations?: string; write?: true }>();
const unknown = program.args.find((name) => !names.includes(name));
if (unknown !== undefined)
  program.error(`There is no workload ${JSON.stringify(unknown)}. Choose from: ${names.join(" ")}`);
if (write && conversations) program.error("The docs hold only the figures for the benchmark's own conversations.");

const isNamed = ({ name }: { name: string }) => program.args.length === 0 || program.args.includes(name);
function wantedOf(section: Section): Section {
  const { comparisons = [], growth = [] } = section;
  if (isNamed(section)) return section;
  return { ...section, comparisons: comparisons.filter(isNamed), growth: growth.filter(isNamed) };
}
const sections = [realJob(conversations), ...OTHERS].filter((section) => rowsOf(wantedOf(section)).length > 0);

const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
const conditions =
  `Median (least–greatest) of ${rounds} ${rounds === 1 ? "round" : "rounds"}; less is better. ` +
  `Measured on ${hardware}, ${type()} ${machine()}, Node ${process.versions.node}.`;

// One line gives the conditions of a whole section, so the rows that stay must have had the same.
for (const section of write ? sections : []) {
  const before = readBlock(readFileSync(pageOf(section), "utf8"), section.name).conditions;
  if (rowsOf(wantedOf(section)).length < rowsOf(section).length && before && before !== conditions)
    program.error(`The other rows of "${section.name}" had other conditions, so name that whole section.\n${before}`);
}

// Each section is reported as it ends, so that a failure in a later one loses nothing.
for (const section of sections) {
  const wanted = wantedOf(section);
  const samplesOf = await measure(wanted, rounds);
  console.log(`### ${section.title}\n\n${renderBlock({ conditions, tables: tablesOf(wanted, samplesOf) })}\n`);
  if (!write) continue;

  const page = readFileSync(pageOf(section), "utf8");
  const before = readBlock(page, section.name).tables;
  const tables = tablesOf(section, samplesOf, rowsOf(wanted)).map((table) => keepUnmeasured(table, before));
  writeFileSync(pageOf(section), replaceBlock(page, section.name, { conditions, tables }));
  if (section === IN_PROCESS) writeFileSync(join(docs, "performance.svg"), chart(section.comparisons ?? [], tables));
}
