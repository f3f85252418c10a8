// A JSON Schema that comes with no code to check it.
import { jsonSchema, tool as sdkTool } from "ai";
import { createRegistry, defineTool, execute, key, memoryJournal, preflight, seal } from "pactgraph";
import { aiTool } from "pactgraph/ai";
import { agent, messagesKey, tool, withJsonSchema } from "pactgraph/nodes";
import { fakeModel, runNode } from "pactgraph/testing";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";

const refundOf = (amount: object) => ({
  type: "object",
  properties: { customerId: { type: "string" }, amount },
  required: ["amount"],
});
const REFUND = refundOf({ type: "number", maximum: 500 });
const described = { name: "refund", effects: [] };
const fromSdk = (json: object, execute: (args: unknown) => string) =>
  aiTool(sdkTool({ inputSchema: jsonSchema<unknown>(json), execute }), described);
const KINDS = {
  jsonSchema: fromSdk,
  "a promised jsonSchema": (json: object, call: () => string) => fromSdk(Promise.resolve(json), call),
  withJsonSchema: (json: object, call: () => string) =>
    defineTool({ ...described, input: withJsonSchema(z.unknown(), { ...json }), call }),
};

function asking(refund: ReturnType<typeof fromSdk>, args: object, rules: object = {}) {
  const brain = fakeModel("brain", [[{ type: "tool-call", id: "1", name: "refund", args }], "Done."]);
  const state = { chat: messagesKey(), customerId: key(z.string()) };
  const tools = [{ tool: refund, ...rules }];
  const sealed = seal(agent(state, { messages: "chat", model: brain, reads: ["customerId"], tools }));
  const options = { journal: memoryJournal(), registry: createRegistry([brain, refund]) };
  const start = () => execute(sealed, { chat: [{ role: "user", content: "Go." }], customerId: "c7" }, options);
  return { brain, start, preflight: () => preflight(sealed, options) };
}

describe.each(Object.entries(KINDS))("%s", (_, make) => {
  test.each([{ amount: "9,000" }, { amount: 9000 }, {}])("neither approve nor the tool sees %j", async (args) => {
    const [call, approve] = [vi.fn(() => ""), vi.fn(() => false)];
    const refund = make(REFUND, call);
    const { brain, start } = asking(refund, args, { approve });
    await start();
    expect(brain.calls[1]?.messages.at(-1)?.content).toMatch(/arguments are invalid.*amount/);
    const direct = tool({}, { capability: refund, args: () => args, apply: (_, { exit }) => exit.done() });
    await expect(runNode(direct, {}, { registry: createRegistry([refund]) })).rejects.toThrow("amount");
    expect([call.mock.calls, approve.mock.calls]).toEqual([[], []]);
  });

  test("a bound argument is hidden from the model, and replaces the model's", async () => {
    const call = vi.fn(() => "");
    const rules = { bind: { customerId: "customerId" } };
    const { brain, start } = asking(make(REFUND, call), { amount: 5, customerId: "other" }, rules);
    await start();
    expect(brain.calls[0]?.tools?.[0]?.inputSchema.properties).toEqual({ amount: REFUND.properties.amount });
    expect(call).toHaveBeenCalledWith({ amount: 5, customerId: "c7" }, expect.anything());
  });
});

test.each<[object, unknown, unknown]>([
  [{ not: { const: 13 } }, 12, 13],
  [{ type: "number", multipleOf: 0.01 }, 19.99, 19.999],
  [{ type: "string", format: "email" }, "ana@mail.invalid", "ana"],
  [{ type: "string", format: "own", pattern: "^a\\-b$" }, "a-b", "ab"],
  [{ $ref: "#/properties/customerId" }, "c", 1],
  [{ type: "array", items: [{ type: "number" }] }, [1], ["1"]],
  [{ type: "array", prefixItems: [{ type: "number" }] }, [1], ["1"]],
  [{ type: "object", dependentRequired: { a: ["constructor"] } }, {}, { a: 1 }],
])("the schema %j is held to", async (amount, good, bad) => {
  const call = vi.fn((_: unknown) => "");
  for (const value of [good, bad]) await asking(fromSdk(refundOf(amount), call), { amount: value }).start();
  expect(call.mock.calls.map(([args]) => args)).toEqual([{ amount: good }]);
});

test.each([refundOf({ type: "money" }), refundOf({ $ref: "#/nowhere" }), { ...REFUND, $async: true }])(
  "a schema that cannot be checked is refused: %#",
  async (json) => {
    const call = vi.fn(() => "");
    expect(() => fromSdk(json, call)).toThrow(expect.objectContaining({ code: "capability_invalid" }));
    expect(() => withJsonSchema(z.unknown(), json)).toThrow(expect.objectContaining({ code: "contract_invalid" }));
    await asking(fromSdk(Promise.resolve(json), call), { amount: 1 }).start();
    expect(call).not.toHaveBeenCalled();
  },
);

test("a misspelt bind on a promised schema stops the run before the model is called", async () => {
  let arrive = (_: object) => {};
  const refund = fromSdk(new Promise((resolve) => (arrive = resolve)), () => expect.unreachable());
  const { brain, start, preflight } = asking(refund, { amount: 5 }, { bind: { customerID: "customerId" } });
  const running = start();
  setImmediate(arrive, REFUND);
  const error = { code: "contract_invalid", message: expect.stringContaining('"customerID"') };
  expect([await running, brain.calls]).toMatchObject([{ error }, []]);
  expect(preflight()).toMatchObject({ ok: false, issues: [error] });
});
