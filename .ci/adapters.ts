// Without its peer, each adapter must say what to install, and doing as it says must be enough.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";

// pactgraph/postgres is handed a pool, and so loads no peer.
const ADAPTERS = ["pactgraph/otel", "pactgraph/mcp", "pactgraph/ai", "pactgraph/temporal"];

// This adapter loads its peer only when it must, as it does to describe a model by its id. No model is called.
const USES: Record<string, string> = { "pactgraph/ai": 'adapter.aiModel("fake/id");' };

/** In a new process, since Node remembers an import that failed. */
function load(adapter: string) {
  const program = `import * as adapter from "${adapter}"; ${USES[adapter] ?? ""}`;
  return spawnSync(process.execPath, ["--input-type=module", "-e", program], { encoding: "utf8" });
}

// All are asked before any peer is installed, because one peer may bring another with it.
const advice = ADAPTERS.map((adapter) => {
  const { stderr } = load(adapter);
  const packages = new RegExp(`^PactError: ${adapter} needs .* Install it with: npm install (.+)$`, "m").exec(
    stderr,
  )?.[1];
  assert.ok(packages, `${adapter} did not say what to install:\n${stderr}`);
  return { adapter, packages };
});

for (const { adapter, packages } of advice) {
  execFileSync("npm", ["install", ...packages.split(" ")], { stdio: "inherit" });
  const { status, stderr } = load(adapter);
  assert.equal(status, 0, stderr);
  console.log(`${adapter} asks for ${packages}, and loads with it.`);
}
