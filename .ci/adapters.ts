// Without its peer, each adapter must say what to install, and doing as it says must be enough.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";

const ADAPTERS = ["pactgraph/otel", "pactgraph/mcp", "pactgraph/ai", "pactgraph/temporal", "pactgraph/postgres"];

/** In a new process, since Node remembers an import that failed. */
function load(adapter: string) {
  return spawnSync(process.execPath, ["--input-type=module", "-e", `import "${adapter}";`], { encoding: "utf8" });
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
