import type { Capability, Tool } from "pactgraph";
import { connectMcp, type McpResult } from "pactgraph/mcp";
import { expectTypeOf, test } from "vitest";

test("a tool takes the types that it is given", async () => {
  const { tool } = await connectMcp({ name: "files", command: "server" });
  expectTypeOf(tool<{ path: string }, { size: number }>("stat")).toEqualTypeOf<
    Capability<Tool<{ path: string }, McpResult<{ size: number }>>>
  >();
});

test("a server needs an address, and an effect must exist", async () => {
  // @ts-expect-error
  await connectMcp({ name: "files" });
  // @ts-expect-error
  await connectMcp({ name: "files", command: "server", tools: { stat: { effects: ["harmless"] } } });
});
