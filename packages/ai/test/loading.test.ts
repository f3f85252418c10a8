// The built adapter, loaded in the ways that users load it.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";

const here = fileURLToPath(new URL(".", import.meta.url));

test("it loads through require, and finds the SDK for a model id", () => {
  const script = 'console.log(require("pactgraph/ai").aiModel("fake/id").provider)';
  expect(execFileSync(process.execPath, ["-e", script], { cwd: here, encoding: "utf8" })).toBe("gateway\n");
});

const PROGRAM = `
  import { createRegistry, execute, graph, seal } from "pactgraph";
  import { aiModel } from "pactgraph/ai";
  import { stream } from "pactgraph/nodes";

  async function* parts() { yield { type: "finish", finishReason: "stop", usage: {} }; }
  const fake = { specificationVersion: "v2", provider: "fake", modelId: "m", doStream: async () => ({ stream: parts() }) };
  async function ask(model) {
    const say = stream({}, { model, prompt: () => "Go.", apply: (_, { exit }) => exit.done() });
    const one = seal(graph({}, { name: "one", nodes: { say }, start: "say", edges: { say: "done" } }));
    const run = await execute(one, {}, { registry: createRegistry([model]) });
    return run.error?.code ?? run.status;
  }
  ask(aiModel(fake)).then((end) => {
    console.log(end);
    aiModel("fake/id");
  }).catch((error) => console.log(error.code));
`;

test.each(["esm", "cjs"] as const)("in a %s bundle with no SDK, only a model id is peer_missing", async (format) => {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-ai-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const outfile = join(folder, format === "esm" ? "main.mjs" : "main.cjs");
  const stdin = { contents: PROGRAM, resolveDir: here };
  await build({ stdin, outfile, format, bundle: true, platform: "node", external: ["ai"], logLevel: "error" });
  expect(execFileSync(process.execPath, [outfile], { encoding: "utf8", env: {} })).toBe("completed\npeer_missing\n");
});
