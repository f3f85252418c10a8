// The MCP and tracing adapters, as built, in the ways that programs load them.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type BuildOptions, build } from "esbuild";
import { expect, onTestFinished, test } from "vitest";
import { overStdio } from "./harness.ts";

const root = join(import.meta.dirname, "../../..");
const USE = `connectMcp(${JSON.stringify(overStdio())}).then(async ({ tools, close }) => {
  console.log(tools.length, tools[5].input["~standard"].validate({}).issues.length, typeof tracing());
  await close();
});`;
const IMPORTS = 'import { connectMcp } from "pactgraph/mcp"; import { tracing } from "pactgraph/otel";';
const REQUIRES = 'const { connectMcp } = require("pactgraph/mcp"), { tracing } = require("pactgraph/otel");';
const BANNER = 'import { createRequire as make } from "node:module"; const require = make(import.meta.url);';
const WORKS = { stdout: "16 1 function\n", status: 0 };

function folder() {
  const path = mkdtempSync(join(tmpdir(), "pactgraph-loading-"));
  onTestFinished(() => rmSync(path, { recursive: true }));
  return path;
}

/** The test runner's NODE_PATH would lead to every package. */
const node = (cwd: string, ...args: string[]) => spawnSync(process.execPath, args, { cwd, encoding: "utf8", env: {} });

async function bundled(cwd: string, options: BuildOptions) {
  const outfile = join(cwd, options.format === "esm" ? "app.mjs" : "app.cjs");
  const stdin = { contents: IMPORTS + USE, resolveDir: root };
  await build({ stdin, outfile, bundle: true, platform: "node", tsconfigRaw: {}, logLevel: "error", ...options });
  return node(cwd, outfile);
}

test("they load through require", () => {
  expect(node(root, "-e", REQUIRES + USE)).toMatchObject(WORKS);
});

test.each<BuildOptions>([{ format: "cjs" }, { format: "esm", banner: { js: BANNER } }])(
  "they work in a bundle that stands alone: $format",
  async (options) => {
    expect(await bundled(folder(), options)).toMatchObject(WORKS);
  },
);

test("an ESM bundle with no require uses the installed peers", async () => {
  const cwd = folder();
  symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));
  expect(await bundled(cwd, { format: "esm" })).toMatchObject(WORKS);
});

test.each(["mcp", "otel"])("without its peer, pactgraph/%s says what to install", (name) => {
  const cwd = folder();
  const core = ["packages/core/dist/bundle", "packages/core/dist/peers.cjs"];
  for (const path of ["package.json", ...core, `packages/${name}/dist`]) {
    cpSync(join(root, path), join(cwd, path), { recursive: true });
  }
  const advice = new RegExp(`^PactError: pactgraph/${name} needs .* npm install [^]*peer_missing`, "m");
  expect(node(cwd, "-e", `require("pactgraph/${name}")`).stderr).toMatch(advice);
  expect(node(cwd, "--input-type=module", "-e", `import "pactgraph/${name}"`).stderr).toMatch(advice);
});
