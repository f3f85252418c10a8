import { jsonSchema, tool as sdkTool } from "ai";
import { type Capability, createRegistry, execute, graph, key, seal, type Tool, toJsonSchema } from "pactgraph";
import { aiTool } from "pactgraph/ai";
import { tool } from "pactgraph/nodes";
import { expect, test, vi } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";

const inputSchema = z.object({ city: z.string().trim() });
const weather = sdkTool({ description: "The weather.", inputSchema, execute: async ({ city }) => `Sun in ${city}` });
const pure = { name: "weather", effects: [] };

function call<Args, Result>(capability: Capability<Tool<Args, Result>>, args: unknown) {
  const state = { result: key(z.unknown()) };
  const use = tool(state, {
    writes: ["result"],
    capability,
    args: () => args as Args,
    apply: (result, { exit }) => exit.done({ result }),
  });
  const one = graph(state, { name: "one", output: ["result"], nodes: { use }, start: "use", edges: { use: "done" } });
  return execute(seal(one), {}, { registry: createRegistry([capability]) });
}

test("a tool keeps its description and schema, and is classified by the stated effects", async () => {
  const capability = aiTool(weather, { name: "weather", effects: ["network-egress"] });
  expect(capability).toMatchObject({ description: "The weather.", risk: "network", replaySafe: false });
  expect(capability.input && toJsonSchema(capability.input)).toMatchObject({ required: ["city"] });
  expect(await call(capability, { city: " Oslo " })).toMatchObject({ output: { result: "Sun in Oslo" } });
});

test("a tool keeps what is said of its trust", () => {
  const trust = { trustedResult: true, untrustedDescription: true };
  expect(aiTool(weather, { ...pure, ...trust })).toMatchObject(trust);
});

test("a schema of zod 3 has its JSON form at once", () => {
  const { input } = aiTool(sdkTool({ inputSchema: z3.object({ city: z3.string() }), execute: () => "" }), pure);
  expect(input && toJsonSchema(input)).toMatchObject({ required: ["city"] });
});

test("bad arguments are named, and never reach the tool", async () => {
  const execute = vi.fn(() => "");
  const run = await call(aiTool(sdkTool({ inputSchema, execute }), pure), { city: 1 });
  expect(run).toMatchObject({ error: { message: expect.stringContaining("at city") } });
  expect(execute).not.toHaveBeenCalled();
});

test("a tool that reports progress gives its last value, and gets a signal and a call id", async () => {
  const slow = sdkTool({
    inputSchema: jsonSchema<object>({ type: "object" }),
    async *execute(_, { abortSignal, toolCallId }) {
      yield "working";
      yield `${abortSignal?.aborted} ${toolCallId}`;
    },
  });
  const run = await call(aiTool(slow, pure), {});
  expect(run).toMatchObject({ output: { result: expect.stringMatching(/^false [0-9a-f]{32}/) } });
});

test("a tool is refused without effects, without execute, or with an approval that would be lost", () => {
  expect(() => aiTool(weather, { name: "weather" } as never)).toThrow("no stated effects");
  expect(() => aiTool(sdkTool({ inputSchema }), pure)).toThrow("no execute function");
  expect(() => aiTool({ ...weather, needsApproval: true }, pure)).toThrow("needsApproval");
});
