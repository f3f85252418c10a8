// Measures that are not the time of a trial. Run as: node --expose-gc gauges.ts NAME SIZE FOLDER
import { equal, ok } from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createRegistry, defineModel, execute, graph, readThread, seal } from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { answering, logGraph, loopGraph, openJournal, outputOf } from "./pactgraph.ts";
import { range } from "./work.ts";

function liveBytes(): number {
  ok(gc, "Run with --expose-gc.");
  gc();
  gc();
  return process.memoryUsage().heapUsed;
}

const gauges: Record<string, (size: number, folder: string) => Promise<number>> = {
  /** KB gained between a tenth of the steps and the last, read from inside the run. */
  async heap(steps) {
    const readings: number[] = [];
    const next = async (n: number) => {
      if (n === steps / 10 || n === steps - 1) readings.push(liveBytes());
      return n + 1;
    };
    equal(outputOf(await execute(loopGraph(steps, { next }), { n: 0 })).n, steps);
    const [early = Number.NaN, late = Number.NaN] = readings;
    return (late - early) / 1000;
  },

  /** Bytes kept for each suspended run, once as many runs again have warmed the code up. */
  async suspended(runs, folder) {
    const journal = await openJournal(join(folder, "runs.db"));
    const sealed = logGraph(4, { ask: true });
    const suspendAll = async () => {
      for (const _ of range(runs)) answering(await execute(sealed, {}, { journal }));
      return liveBytes();
    };
    const before = await suspendAll();
    const after = await suspendAll();
    journal.close();
    return (after - before) / runs;
  },

  /** MB of a database that holds one conversation with an agent, with every run kept. The text cannot be compressed. */
  async thread(turns, folder) {
    const words = (length: number) => randomBytes(length).toString("base64").slice(0, length);
    const brain = defineModel({
      name: "brain",
      async *stream() {
        yield { type: "text", text: words(1000) };
      },
    });
    const state = { chat: messagesKey({ memoryClass: "thread" }) };
    const nodes = { reply: agent(state, { messages: "chat", model: brain, tools: [] }) };
    const sealed = seal(
      graph(state, { name: "chat", input: ["chat"], nodes, start: "reply", edges: { reply: "done" } }),
    );
    const file = join(folder, "runs.db");
    const journal = await openJournal(file);
    const options = { journal, thread: "t", registry: createRegistry([brain]) };
    for (const _ of range(turns))
      outputOf(await execute(sealed, { chat: [{ role: "user", content: words(60) }] }, options));
    equal(((await readThread(journal, "t")).values.chat as unknown[]).length, 2 * turns);
    journal.close();
    return statSync(file).size / 1e6;
  },

  /** The compiler's checking time in ms, which leaves out its start-up, for a chain written out node by node. */
  async types(nodes, folder) {
    const names = range(nodes).map((index) => `n${index}`);
    const body =
      '{ reads: ["n"], writes: ["n"], contract: PURE, run: async ({ n }, { exit }) => exit.done({ n: n + 1 }) }';
    const edges = names.map((name, index) => `${name}: "${names[index + 1] ?? "done"}"`);
    const source = [
      'import { graph, key, node, PURE, seal } from "pactgraph";',
      'import { z } from "zod";',
      "const state = { n: key(z.number()) };",
      ...names.map((name) => `const ${name} = node(state, ${body});`),
      `seal(graph(state, { name: "chain", input: ["n"], start: "n0", nodes: { ${names} }, edges: { ${edges} } }));`,
    ];
    const compilerOptions = { strict: true, noEmit: true, skipLibCheck: true, module: "nodenext", types: [] };
    writeFileSync(join(folder, "chain.ts"), source.join("\n"));
    writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files: ["chain.ts"] }));
    const tsc = join(import.meta.dirname, "../../../node_modules/.bin/tsc");
    const report = execFileSync(tsc, ["-p", folder, "--extendedDiagnostics"], { encoding: "utf8" });
    return Number(/Check time:\s*([\d.]+)s/.exec(report)?.[1]) * 1000;
  },
};

const [name = "", size, folder = ""] = process.argv.slice(2);
console.log(JSON.stringify({ value: await gauges[name]?.(Number(size), folder) }));
