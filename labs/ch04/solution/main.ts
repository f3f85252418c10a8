import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createRegistry, execute, preflight, seal } from "pactgraph";
import { fakes } from "../../ch03/fakes.ts";
import { web } from "../library.ts";
import { glossary, obstacles, pipeline, saveFile } from "./pipeline.ts";

console.log("With the web, and nothing to save with:");
for (const line of obstacles(createRegistry([...fakes(), web]))) console.log(`  ${line}`);

console.log("With every tool:");
const sealed = seal(pipeline);
const registry = createRegistry([...fakes(), web, glossary, saveFile]);
for (const { node, selected } of preflight(sealed, { registry }).placements) console.log(`  ${node} uses ${selected}`);

const folder = await mkdtemp(join(tmpdir(), "pactgraph-lab-"));
try {
  const input = { task: "Explain monads", path: join(folder, "draft.txt") };
  const run = await execute(sealed, input, { registry });
  console.log(`status: ${run.status}`);
  console.log(`notes (${run.envelope.get("notes")?.origin}): ${run.envelope.get("notes")?.value}`);
  console.log(`draft.txt: ${await readFile(input.path, "utf8")}`);
} finally {
  await rm(folder, { recursive: true });
}
