// Makes each edit that the text asks for, in a copy of the solution, and expects the output that the text shows.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { demo } from "../demo.ts";
import { pipeline } from "../solution/pipeline.ts";

const chapter = join(import.meta.dirname, "..");
const text = readFileSync(join(chapter, "README.md"), "utf8");
const fenced = (output: string) => `\`\`\`text\n${output}\n\`\`\``;

async function solutionWith(before: string, after: string) {
  const source = readFileSync(join(chapter, "solution/pipeline.ts"), "utf8");
  expect(source).toContain(before);

  const copy = join(chapter, `solution/${crypto.randomUUID()}.snippet.mts`);
  writeFileSync(copy, source.replace(before, after));
  onTestFinished(() => rmSync(copy));
  return (await import(copy)).pipeline;
}

test("the gate ends the loop when the critic is never satisfied", async () => {
  const output = await demo(pipeline, []);

  expect(output).toContain("status: completed");
  expect(text).toContain(fenced(output));
});

test("with the gate's bound at 99, the visit cap ends the loop", async () => {
  const output = await demo(await solutionWith("MAX_REVISIONS = 2", "MAX_REVISIONS = 99"), []);

  expect(output).toContain("visit_cap_exceeded");
  expect(text).toContain(fenced(output));
});

test("a trust floor adds an issue to the preflight of an empty registry, and shuts out the fake critic", async () => {
  const strict = await solutionWith('"replay-safe" }', '"replay-safe", requiredTrustClass: "builtin" }');
  const output = await demo(strict, ["--empty-registry"]);

  expect(await demo(pipeline, ["--empty-registry"])).not.toContain("capability_constraints_unsatisfied");
  expect(output).toContain("capability_constraints_unsatisfied");
  expect(text).toContain(fenced(output));
  expect(text).toContain(fenced(await demo(strict, [])));
});
