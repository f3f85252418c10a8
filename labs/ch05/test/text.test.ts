// Makes each edit that the text asks for, in a copy of the solution, and expects the output that the text shows.
import { expect, test } from "vitest";
import { chapter } from "../../runner/text.ts";
import { demo } from "../demo.ts";
import { pipeline } from "../solution/pipeline.ts";

const { expectShown, solutionWith } = chapter(import.meta.dirname);
const pipelineWith = async (before: string, after: string) => (await solutionWith(before, after)).pipeline;

test("the gate ends the loop when the critic is never satisfied", async () => {
  const output = await demo(pipeline, []);

  expect(output).toContain("status: completed");
  expectShown(output);
});

test("with the gate's bound at 99, the visit cap ends the loop", async () => {
  const output = await demo(await pipelineWith("MAX_REVISIONS = 2", "MAX_REVISIONS = 99"), []);

  expect(output).toContain("visit_cap_exceeded");
  expectShown(output);
});

test("a trust floor adds an issue to the preflight of an empty registry, and shuts out the fake critic", async () => {
  const strict = await pipelineWith("contract: PURE", 'contract: { ...PURE, requiredTrustClass: "builtin" }');
  const output = await demo(strict, ["--empty-registry"]);

  expect(await demo(pipeline, ["--empty-registry"])).not.toContain("capability_constraints_unsatisfied");
  expect(output).toContain("capability_constraints_unsatisfied");
  expectShown(output);
  expectShown(await demo(strict, []));
});
