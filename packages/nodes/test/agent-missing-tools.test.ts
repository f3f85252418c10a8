import { createRegistry, seal, selectTool } from "pactgraph";
import { agent } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { call, desk, spy, state, WRITES, waitingIn } from "./support/desk.ts";

const [read, pay] = [spy("read"), spy("pay", WRITES)];
const refusal = { code: "preflight_failed", message: expect.stringContaining("optional: true") };

test.each([
  ["a tool", read, 1],
  ["a selector", selectTool({ name: "read" }), 1],
  ["a tool with rules", { tool: read, approve: true }, 4],
  ["a tool that is not optional", { tool: read, optional: false }, 1],
])("%s that the registry lacks blocks the run", async (_, listed, toolConcurrency) => {
  const { preflight, start, brain } = desk([], [], { tools: [listed as never], toolConcurrency });
  expect(preflight().issues).toContainEqual(expect.objectContaining({ code: "capability_missing", blocking: true }));
  await expect(start()).rejects.toMatchObject(refusal);
  expect(brain.calls).toEqual([]);
});

test.each([
  { tool: read, optional: true },
  { ...read, optional: true },
  selectTool({ name: "read", optional: true }),
  { tool: selectTool({ name: "read", optional: true }), approve: false },
])("an optional one is left out: %#", async (listed) => {
  const { start, offered } = desk([pay], [], { tools: [listed as never, pay] });
  expect([(await start()).status, offered()]).toEqual(["completed", ["pay"]]);
});

test("a tool that the agent's own bounds keep out does not block", async () => {
  for (const bounds of [{ maxRiskClass: "read-only" }, { requiredTrustClass: "builtin" }] as const) {
    const { start, offered } = desk([pay], [], bounds);
    expect([(await start()).status, offered()]).toEqual(["completed", undefined]);
  }
});

test("a stored run that began without a tool goes on without it", async () => {
  const { start, options, brain, resume } = desk([pay], [[call("pay")]], { tools: [read, pay] });
  const tools = [{ tool: read, optional: true }, pay];
  const lenient = desk([pay], [[call("pay")]], { tools: tools as never });
  const { id } = waitingIn(await lenient.start({ journal: options.journal }));
  await expect(start({ runId: "new" })).rejects.toMatchObject(refusal);
  expect(seal(agent(state, { messages: "chat", model: brain, tools })).fingerprint).toBe(lenient.build().fingerprint);
  await expect(resume({ registry: createRegistry([brain]) })).rejects.toMatchObject(refusal);
  expect((await resume({ answers: { [id]: { value: false } } })).status).toBe("suspended");
});
