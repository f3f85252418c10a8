// Times one workload on one side. Run as: node sample.ts MODULE NAME SIZE FOLDER
import { deepStrictEqual } from "node:assert";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { median } from "../src/statistics.ts";
import { sqliteMb } from "./stored.ts";
import { double, editText, kilobyte, range, type Setup, SHORT_RUN, TEXT_LENGTH } from "./work.ts";

const [module, name = "", sizeText, folder = ""] = process.argv.slice(2);
const size = Number(sizeText);

// XState is several times slower for its first 15,000 steps. Counting processor time keeps a busy machine from
// cutting the warm-up short.
const WARM_UP_CPU_MS = module === "growth.ts" ? 500 : 1000;
const MEASURE_MS = 300;
/** A side that mostly waits for a server would take long to use that much processor time. */
const LONGEST_WARM_UP_MS = process.env.SERVER ? 2000 : Infinity;

async function expectedResult(): Promise<unknown> {
  if (["fan", "branches", "spread", "concat"].includes(name)) return Promise.all(range(size).map(double));
  if (["durable", "synced", "wake"].includes(name)) return Promise.all(range(size).map(kilobyte));
  if (["critic", "checkedCritic", "steeredCritic", "crowd"].includes(name))
    return range(size).map((index) => `clean: better draft of task ${index}`);
  if (["many", "queued"].includes(name)) return range(size).map(() => SHORT_RUN);
  if (name === "text") return range(size).reduce(editText, "x".repeat(TEXT_LENGTH));
  return size;
}

const expected = await expectedResult();
const setup: Setup = (await import(`./${module}`))[name];
const open = await setup(size);
let trials = 0;
let file = "";

async function trial(): Promise<number> {
  rmSync(join(folder, String(trials)), { recursive: true, force: true });
  const own = join(folder, String(++trials));
  mkdirSync(own);
  file = join(own, "runs.db");
  const { run, result, close } = await open(file);
  const start = performance.now();
  const returned = await run();
  const elapsed = performance.now() - start;
  deepStrictEqual(result ? await result() : returned, expected);
  await close?.();
  return elapsed;
}

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

// The first trial may fill a database, which is no part of the warm-up.
const before = cpuMs();
const first = await trial();
const warmAt = cpuMs() + WARM_UP_CPU_MS - Math.min(first, cpuMs() - before);
for (const end = performance.now() + LONGEST_WARM_UP_MS - first; cpuMs() < warmAt && performance.now() < end; )
  await trial();
const times = [];
for (const end = performance.now() + MEASURE_MS; performance.now() < end; ) times.push(await trial());
const value = median(times);
const peakMb = (process.resourceUsage().maxRSS * 1024) / 1e6;
console.log(JSON.stringify({ value, peakMb, databaseMb: await sqliteMb(file) }));
process.exit();
