import { readFileSync } from "node:fs";
import { toMermaid } from "pactgraph";
import { expect, test } from "vitest";
import { criticPipeline } from "../src/pipeline.ts";

test("the diagram in the root README is that of the pipeline", () => {
  const readme = readFileSync(new URL("../../../README.md", import.meta.url), "utf8");
  expect(readme.match(/^```mermaid\n(.*?)^```$/ms)?.[1]).toBe(toMermaid(criticPipeline()));
});
