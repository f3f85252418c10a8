import { parseArgs } from "node:util";
import { execute, type Graph, memoryJournal, type Registry, seal } from "pactgraph";
import { type Advisories, type Ledger, trackingTable } from "pactgraph/ledger";
import { fakeServer, type Server } from "./fake-server.ts";

interface Work {
  pipeline: Graph<{ task: string }, { draft: string; ledger?: Ledger; advisories?: Advisories }, "done">;
  connect(server: Server): Registry;
}

const FLAGS = {
  "base-url": { type: "string" },
  model: { type: "string" },
  "max-tokens": { type: "string", default: "20000" },
  lying: { type: "boolean", default: false },
} as const;

/** A model's text must not be able to send commands to the terminal. */
const printable = (text: string): string => text.replace(/[^\P{Cc}\n]/gu, " ");

async function report({ pipeline, connect }: Work, server: Server, maxTokens: number): Promise<string> {
  const options = { registry: connect(server), journal: memoryJournal(), onQuestion: () => ({ value: true }) };
  const run = await execute(seal(pipeline), { task: "Explain monads" }, { ...options, maxTokens });

  const lines = [`status: ${run.status}`, `tokens: ${run.usage.inputTokens} in, ${run.usage.outputTokens} out`];
  if (run.status === "failed") lines.push(`${run.error.code}: ${run.error.message}`);
  if (run.status === "completed") {
    const { draft, ledger = [], advisories = [] } = run.output;
    lines.push(`draft: ${draft}`, trackingTable(ledger), ...advisories.map(({ code, path }) => `${code} at ${path}`));
  }
  return printable(lines.join("\n"));
}

/** Runs a pipeline against the fake server, or the one that --base-url names, with a person who always approves. */
export async function demo(work: Work, args: string[]): Promise<string> {
  const { "base-url": baseURL, model: modelId, lying, ...limits } = parseArgs({ args, options: FLAGS }).values;
  const maxTokens = Number(limits["max-tokens"]);
  if (baseURL && modelId) return report(work, { baseURL, modelId, apiKey: process.env.LAB_API_KEY ?? "" }, maxTokens);
  if (baseURL !== undefined || modelId !== undefined) throw new Error("Give both --base-url and --model, or neither.");

  const server = await fakeServer({ lying });
  return report(work, server, maxTokens).finally(server.close);
}
