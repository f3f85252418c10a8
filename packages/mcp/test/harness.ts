import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type ContractSpec, createRegistry, execute, graph, key, type RunOptions, seal } from "pactgraph";
import { connectMcp, type McpOptions, type McpResult, type McpTool } from "pactgraph/mcp";
import { tool } from "pactgraph/nodes";
import { onTestFinished } from "vitest";
import { z } from "zod";

export const script = (name: string) => join(import.meta.dirname, "servers", name);

export function official(name: string, ...args: string[]) {
  const entry = createRequire(import.meta.url).resolve(`@modelcontextprotocol/server-${name}/dist/index.js`);
  return { name, command: process.execPath, args: [entry, ...args] };
}

export function overStdio(mode = "") {
  return { name: "own", command: process.execPath, args: [script("stdio.mjs"), mode] };
}

export async function startHttp(mode = "") {
  const child = spawn(process.execPath, [script("http.mjs"), mode], { stdio: ["ignore", "pipe", "inherit"] });
  onTestFinished(() => void child.kill());
  const lines = createInterface({ input: child.stdout });
  const nextLine = async () => String((await once(lines, "line"))[0]);
  return { url: await nextLine(), nextLine };
}

export async function overHttp(mode = "") {
  return { name: "own", url: (await startHttp(mode)).url };
}

export const TRANSPORTS = [
  ["stdio", overStdio],
  ["HTTP", overHttp],
] as const;

export async function connect(options: McpOptions) {
  const server = await connectMcp(options);
  onTestFinished(server.close);
  return server;
}

const state = { result: key(z.custom<McpResult>()) };

export function calling(capability: McpTool, args: Record<string, unknown> = {}, contract: ContractSpec = {}) {
  const call = tool(state, {
    capability,
    contract,
    writes: ["result"],
    args: () => args,
    apply: (result, { exit }) => exit.done({ result }),
  });
  return seal(
    graph(state, { output: ["result"], name: "calling", nodes: { call }, start: "call", edges: { call: "done" } }),
  );
}

export function run(capability: McpTool, args: Record<string, unknown> = {}, options: RunOptions = {}) {
  return execute(calling(capability, args), {}, { registry: createRegistry([capability]), ...options });
}

export async function resultOf(capability: McpTool, args: Record<string, unknown> = {}) {
  const ended = await run(capability, args);
  if (ended.status !== "completed") throw "error" in ended ? ended.error : new Error(ended.status);
  return ended.output.result;
}
