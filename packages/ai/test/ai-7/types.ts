// What only AI SDK 7 allows, compiled against the declarations that are shipped.
import { createAnthropic } from "@ai-sdk/anthropic";
import { tool } from "ai";
import type { Capability, Tool } from "pactgraph";
import { aiModel, aiTool } from "pactgraph/ai";
import { expectTypeOf } from "vitest";
import { z } from "zod";

const claude = createAnthropic({ baseURL: "http://127.0.0.1" })("claude-sonnet-4-5");
expectTypeOf(claude.specificationVersion).toEqualTypeOf<"v4">();
aiModel(claude, { settings: { temperature: 0 } });
// @ts-expect-error a temperature is a number
aiModel(claude, { settings: { temperature: "low" } });

const measure = tool({
  inputSchema: z.object({ text: z.string() }),
  contextSchema: z.object({ scale: z.number() }),
  description: ({ context }) => `Measures at a scale of ${context.scale}.`,
  execute: async ({ text }, { context }) => text.length * context.scale,
});
const capability = aiTool(measure, { name: "measure", effects: [], context: { scale: 2 } });
expectTypeOf(capability).toEqualTypeOf<Capability<Tool<{ text: string }, number>>>();
