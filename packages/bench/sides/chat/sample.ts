// Replays the conversations once on one side, and checks every reply and every stored history.
// Run as: node chat/sample.ts MODULE SETUP [OPTIONS] [FOLDER], where SETUP is together, apart, delayed or sqlite.
import { deepStrictEqual, equal } from "node:assert/strict";
import { fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { median } from "../../src/statistics.ts";
import { freshDatabase } from "../postgres/database.ts";
import { postgresMb, sqliteMb } from "../stored.ts";
import { AT_ONCE, inLanes } from "../work.ts";
import { type Entry, loadScript, textOf, turnsOf } from "./script.ts";
import type { Open, Role } from "./side.ts";
import { type Usage, usage, usedBetween } from "./usage.ts";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    conversations: { type: "string" },
    limit: { type: "string" },
    "at-once": { type: "string", default: String(AT_ONCE) },
    /** How many conversations are then replayed one at a time, for the first token. */
    alone: { type: "string", default: "16" },
    database: { type: "string", default: "sample" },
    /** Prints how often each statement is sent in a turn. */
    statements: { type: "boolean" },
  },
});
const [module, setup, folder = "."] = positionals;
const { conversations: file } = options;
// Also when this is run by hand, no peer reports to its makers.
Object.assign(process.env, { MASTRA_TELEMETRY_DISABLED: "1", MASTRA_OFFLINE: "1", LANGSMITH_TRACING: "false" });

async function start(role: Role) {
  // A worker is part of the side, so it gets the side's flags, such as those for a profile.
  const child = fork(join(import.meta.dirname, "helper.ts"), {
    execArgv: role.is === "worker" ? process.execArgv : [],
  });
  child.on("exit", () => process.exit(1));
  const ask = async (message: object) => {
    child.send(message);
    return (await once(child, "message"))[0];
  };
  return { port: String(await ask(role)), usage: (): Promise<Usage> => ask({}) };
}

async function behindProxy(database: string): Promise<string> {
  const { port } = await start({ is: "proxy", database });
  return Object.assign(new URL(database), { hostname: "127.0.0.1", port }).href;
}

const store = setup === "sqlite" ? join(folder, `${process.pid}.db`) : await freshDatabase(options.database);
const model = await start({ is: "model", conversations: file });
const places = {
  model: `http://127.0.0.1:${model.port}/v1`,
  database: setup === "delayed" ? await behindProxy(store) : store,
};
const worker = setup === "apart" ? await start({ is: "worker", conversations: file, places }) : undefined;
const script = loadScript(file);
const open: Open = (await import(`./${module}`)).open;
const chat = await open(script, places, { hasWorker: !worker });

/** Gives the time to the first token of each turn that begins with words, and not with a call. */
async function converse(thread: string, conversation: readonly Entry[]): Promise<number[]> {
  const waits = [];
  for (const turn of turnsOf(conversation)) {
    let heard = "";
    let wait = 0;
    const sent = performance.now();
    await chat.say(thread, textOf(turn, "user"), (text) => {
      if (heard === "") wait = performance.now() - sent;
      heard += text;
    });
    equal(heard, textOf(turn, "assistant"));
    if (turn[1]?.kind === "assistant") waits.push(wait);
  }
  return waits;
}

const conversations = script.conversations.slice(0, Number(options.limit ?? Infinity));
const readUsage = async () => (worker ? [usage(), await worker.usage()] : [usage()]);

const [before, modelBefore] = [await readUsage(), await model.usage()];
const began = performance.now();
const replay = (index: number) => converse(`all-${index}`, conversations[index] ?? []);
await inLanes(conversations.length, replay, Number(options["at-once"]));
const value = performance.now() - began;
const { cpuMs, statements } = usedBetween(before, await readUsage());
const modelCpuMs = (await model.usage()).cpuMs - modelBefore.cpuMs;
const databaseMb = await (setup === "sqlite" ? sqliteMb(store) : postgresMb(store));

const waits = [];
for (const [index, conversation] of conversations.slice(0, Number(options.alone)).entries())
  waits.push(...(await converse(`alone-${index}`, conversation)));
const firstTokenMs = waits.length > 0 ? median(waits) : undefined;

await inLanes(conversations.length, async (index) =>
  deepStrictEqual(await chat.history(`all-${index}`), conversations[index]),
);

const turns = conversations.flatMap(turnsOf).length;
const sent = Object.entries(statements).sort(([, a], [, b]) => b - a);
for (const [text, count] of options.statements ? sent : [])
  if (count > 0) console.error((count / turns).toFixed(2).padStart(6), text.replace(/\s+/g, " ").slice(0, 150));
const statementsPerTurn = sent.reduce((sum, [, count]) => sum + count, 0) / turns;
console.log(JSON.stringify({ value, cpuMs, modelCpuMs, turns, statementsPerTurn, firstTokenMs, databaseMb }));
process.exit();
