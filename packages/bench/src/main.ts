// Run by ./verify.sh bench, on the Node that install.sh put in sides/node_modules.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { availableParallelism, cpus, machine, totalmem, type } from "node:os";
import { join } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { chart } from "./chart.ts";
import { comparisonTable, growthTable, memoryTable, render, replaceFigures } from "./report.ts";
import { compare, grow, type Sample, type SamplesOf } from "./results.ts";
import { rotate } from "./statistics.ts";
import { COMPARISONS, GROWTH } from "./workloads.ts";

const root = join(import.meta.dirname, "../../..");
const sides = join(import.meta.dirname, "../sides");
const names = [...new Set([...COMPARISONS, ...GROWTH].map(({ name }) => name)), "growth"];

function parseRounds(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Use a whole number from 1.");
  return Number(text);
}

const program = new Command("./verify.sh bench")
  .argument("[workload...]", `any of: ${names.join(", ")}`)
  .option("--rounds <n>", "samples of each figure", parseRounds, 3)
  .option("--write", "rewrite the figures in docs/performance.md, and its chart")
  .parse();
const { rounds, write } = program.opts<{ rounds: number; write?: true }>();
const unknown = program.args.find((name) => !names.includes(name));
if (unknown !== undefined)
  program.error(`There is no workload ${JSON.stringify(unknown)}. Choose from: ${names.join(" ")}`);
if (write && program.args.length > 0) program.error("--write needs a run of every workload. Name none.");

const wanted = (name: string) => program.args.length === 0 || program.args.includes(name);
const comparisons = COMPARISONS.filter(({ name }) => wanted(name));
const growth = GROWTH.filter(({ name }) => wanted(name) || wanted("growth"));

function takeSample(command: readonly string[]): Sample {
  // On the checkout's disk, because the system's temporary folder may be memory, where a sync is free.
  mkdirSync(join(sides, ".pactgraph"), { recursive: true });
  const folder = mkdtempSync(join(sides, ".pactgraph/sample-"));
  // Nothing else is inherited, so no tracing key or NODE_OPTIONS reaches a side.
  const env = {
    PATH: process.env.PATH,
    NODE_ENV: "production",
    MASTRA_TELEMETRY_DISABLED: "1",
    LANGSMITH_TRACING: "false",
  };
  const args = command[0] === "import.js" ? command : ["--expose-gc", ...command, folder];
  try {
    return JSON.parse(execFileSync(process.execPath, args, { cwd: sides, env, encoding: "utf8" }));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

function measure(): SamplesOf {
  const groups = [...comparisons.map((row) => ({ title: row.title, commands: row.sides.map(row.command) })), ...growth];
  const samples = new Map<string, Sample[]>();
  const samplesOf = (command: readonly string[]) => samples.get(command.join(" ")) ?? [];
  for (let round = 0; round < rounds; round++) {
    for (const { title, commands } of groups) {
      console.error(`Round ${round + 1} of ${rounds}: ${title}`);
      for (const command of rotate(commands, round)) {
        const taken = samplesOf(command);
        if (taken.length === round) samples.set(command.join(" "), [...taken, takeSample(command)]);
      }
    }
  }
  return samplesOf;
}

function conditions(): string {
  const version = (name: string, from = sides) =>
    `${name} ${JSON.parse(readFileSync(join(from, "node_modules", name, "package.json"), "utf8")).version}`;
  const packages = [
    "pactgraph",
    "xstate",
    "@mastra/core",
    "@mastra/libsql",
    "@langchain/langgraph",
    "better-sqlite3",
    "zod",
  ];
  const hardware = `${availableParallelism()} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return (
    `Median (least–greatest) of ${rounds} ${rounds === 1 ? "round" : "rounds"}; less is better. ` +
    `Measured on ${hardware}, ${type()} ${machine()}, Node ${process.versions.node}, ` +
    `with ${packages.map((name) => version(name)).join(", ")} and ${version("typescript", root)}.`
  );
}

const samplesOf = measure();
const compared = comparisons.map((row) => compare(row, samplesOf));
const tables = [
  comparisonTable(compared),
  memoryTable(compared),
  growthTable(growth.map((row) => grow(row, samplesOf))),
];
const report = [conditions(), ...tables.filter((table) => table.length > 1).map(render)].join("\n\n");
console.log(report);

if (write) {
  const page = join(root, "docs/performance.md");
  writeFileSync(page, replaceFigures(readFileSync(page, "utf8"), report));
  writeFileSync(join(root, "docs/performance.svg"), chart(compared));
}
