// Pactgraph alone, as a chat grows. The agent is the real job's, with a fake model in this process.
// Run as: node chat/gauges.ts NAME SIZE
import { equal } from "node:assert/strict";
import { setTimeout } from "node:timers/promises";
import { defineModel } from "pactgraph";
import { keepLast } from "pactgraph/nodes";
import { journalWorker } from "pactgraph/runs";
import { median } from "../../src/statistics.ts";
import { freshDatabase } from "../postgres/database.ts";
import { inLanes, range } from "../work.ts";
import { chatOf, deskOf } from "./pactgraph.ts";
import { loadScript } from "./script.ts";

const WARM_UP = { threads: 100, turns: 10 };
const TIMED_TURNS = 50;

const script = loadScript();
const words = script.system.match(/\S+\s*/g) ?? [];
const question = words.slice(-18).join("");

/** Serves a model that says `reply`, and awaits `afterWord` between words. Gives a way to take a checked turn. */
async function serve(reply: readonly string[], concurrency: number, afterWord?: () => Promise<unknown>) {
  const model = defineModel({
    name: "fake",
    async *stream() {
      for (const text of reply) {
        yield { type: "text", text };
        await afterWord?.();
      }
    },
  });
  const desk = deskOf(script, await freshDatabase(), model, { prepare: keepLast({ messages: 20 }) });
  void (await journalWorker({ ...desk.forWorker, concurrency })).run();
  const chat = chatOf(desk);
  return async (thread: string, onWord?: () => void) => {
    let heard = "";
    await chat.say(thread, question, (text) => {
      heard += text;
      onWord?.();
    });
    equal(heard, reply.join(""));
  };
}

const gauges: Record<string, (size: number) => Promise<number>> = {
  /** The median ms of a thread's last turns. Other threads come first, or the short one would be timed on cold code. */
  async turn(turns) {
    const takeTurn = await serve(words.slice(0, 50), WARM_UP.threads);
    await inLanes(WARM_UP.threads, async (thread) => {
      for (const _ of range(WARM_UP.turns)) await takeTurn(`short-${thread}`);
    });
    const times = [];
    for (const _ of range(turns)) {
      const began = performance.now();
      await takeTurn("long");
      times.push(performance.now() - began);
    }
    return median(times.slice(-TIMED_TURNS));
  },

  /** The most MB of heap in use, garbage included. No reply gets past its first word until every reader has one. */
  async streams(count) {
    const allBegun = Promise.withResolvers<void>();
    const takeTurn = await serve(words.slice(0, 200), count, () => allBegun.promise.then(() => setTimeout(50)));
    let peak = 0;
    setInterval(() => (peak = Math.max(peak, process.memoryUsage().heapUsed)), 10);
    const begun = new Set<number>();
    const read = (index: number) => takeTurn(`c${index}`, () => begun.add(index).size === count && allBegun.resolve());
    const stuck = setTimeout(120_000).then(() => Promise.reject(new Error(`${begun.size} streams began.`)));
    await Promise.race([Promise.all(range(count).map(read)), stuck]);
    return peak / 1e6;
  },
};

const [name = "", size] = process.argv.slice(2);
console.log(JSON.stringify({ value: await gauges[name]?.(Number(size)) }));
process.exit();
