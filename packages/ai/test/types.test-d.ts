import { tool } from "ai";
import type { Capability, Tool } from "pactgraph";
import { aiTool } from "pactgraph/ai";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

const measure = tool({ inputSchema: z.object({ text: z.string() }), execute: async ({ text }) => text.length });

test("a tool keeps its types, and must state its effects", () => {
  const capability = aiTool(measure, { name: "measure", effects: [] });
  expectTypeOf(capability).toEqualTypeOf<Capability<Tool<{ text: string }, number>>>();
  // @ts-expect-error effects are required
  aiTool(measure, { name: "measure" });
});
