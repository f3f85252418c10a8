import { createRegistry, preflight, seal } from "pactgraph";
import { expect, test } from "vitest";
import { fakes } from "../../ch03/fakes.ts";
import { chapter, withIssue } from "../../runner/text.ts";
import { web } from "../library.ts";

const { expectShown, solutionWith, transcript } = chapter(import.meta.dirname);

test("the text shows the transcript", () => expectShown(transcript()));

test("without its waiver, publish is refused", async () => {
  const { pipeline } = await solutionWith('acceptsUntrusted: { keys: ["draft"], route: true }', "");

  expect(() => seal(pipeline)).toThrow(withIssue("untrusted_flow"));
});

test("without the risk ceiling, the glossary is still preferred, and the web is not replay-safe", async () => {
  const { glossary, obstacles, pipeline, saveFile } = await solutionWith(', maxRiskClass: "read-only"', "");
  const { placements } = preflight(seal(pipeline), { registry: createRegistry([...fakes(), web, glossary, saveFile]) });

  expect(placements).toContainEqual(expect.objectContaining({ node: "research", selected: "tool:glossary" }));
  expect(obstacles(createRegistry([...fakes(), web, saveFile]))).toEqual([
    expect.stringMatching(/^contract_understated/),
  ]);
});
