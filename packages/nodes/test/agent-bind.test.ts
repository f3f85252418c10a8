import fc from "fast-check";
import { createRegistry, defineTool, execute, key } from "pactgraph";
import { agent } from "pactgraph/nodes";
import { fakeModel, runNode } from "pactgraph/testing";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { call, opening, spy } from "./support/desk.ts";
import { bind, CUSTOMER, input, shop, state } from "./support/shop.ts";

const fields = { customerId: z.string(), order: z.string() };
test.each([
  ["a strict object", z.strictObject(fields)],
  ["a named object", z.object(fields).meta({ id: "Lookup" })],
  ["a union", z.union([z.object(fields), z.object({ customerId: z.string(), all: z.boolean() })])],
  ["an intersection", z.object({ customerId: z.string() }).and(z.object({ order: z.string() }))],
  ["valibot's object", v.object({ customerId: v.string(), order: v.string() })],
])("an argument is bound in %s", async (_, input) => {
  const lookup = defineTool<{ customerId: string }, unknown>({
    name: "lookup",
    effects: [],
    input,
    call: (args) => args.customerId === CUSTOMER,
  });
  const given = { order: "o1", customerId: "cus_other" };
  const desk = shop([[call("lookup", given), call("lookup", { input: given })]], { tools: [{ tool: lookup, bind }] });
  await desk.start();
  expect(desk.told()).toContain("true");
  expect(desk.told()).not.toContain("false");
  expect(JSON.stringify(desk.brain.calls[0]?.tools)).not.toContain("customerId");
});

test("a complaint about a bound value does not show it", async () => {
  const lookup = defineTool({
    name: "lookup",
    effects: [],
    input: v.object({ customerId: v.literal("x") }),
    call: () => "",
  });
  const desk = shop([[call("lookup", {})]], { tools: [{ tool: lookup, bind }] });
  await desk.start();
  expect(desk.told()).toEqual([expect.stringContaining("the application supplies")]);
  expect(JSON.stringify(desk.brain.calls)).not.toContain(CUSTOMER);
});

test("a bound key that has no value is not left to the model", async () => {
  const who = defineTool({
    name: "who",
    effects: [],
    input: z.object({ customerId: z.string().optional() }),
    call: (args) => args,
  });
  const desk = shop([[call("who", { customerId: "cus_other" })]], {
    reads: ["customerId?"],
    tools: [{ tool: who, bind }],
  });
  await execute(desk.graph, { chat: input.chat } as never, desk.options);
  expect(desk.told()).toEqual(["{}"]);
});

const OTHER = { customerId: "cus_other" };
const NAMES = ["customerId", "order", "input", "args", "__proto__", "constructor", "prototype", "customerId.0", "0"];
const { forged } = fc.letrec((tie) => ({
  forged: fc
    .array(fc.tuple(fc.constantFrom(...NAMES), fc.oneof({ maxDepth: 2 }, tie("leaf"), tie("forged"))), { maxLength: 3 })
    .map((entries) => Object.fromEntries([...entries, ["order", "o1"]])),
  leaf: fc.constantFrom("cus_other", null, 0, ["cus_other"], OTHER),
}));
const FORGED = [
  { order: "o1" },
  { input: { order: "o1" } },
  JSON.parse('{"order":"o1","__proto__":{"customerId":"cus_other"}}'),
  JSON.parse('{"input":{"order":"o1","__proto__":{"customerId":"cus_other"}}}'),
  ...[null, "cus_other", [OTHER], JSON.stringify(OTHER)],
  ...fc.sample(forged, { seed: 16, numRuns: 40 }),
];
const optional = { customerId: z.string().optional(), order: z.string() };
const asItComes = { "~standard": { version: 1, vendor: "test", validate: (value: unknown) => ({ value }) } } as const;

describe.each([
  ["a plain object", z.object(optional)],
  ["an object that passes other keys through", z.looseObject(optional)],
  ["a catch-all", z.object(optional).catchall(z.any())],
  ["a record", z.record(z.string(), z.any())],
  ["a union of open objects", z.union([z.looseObject({ all: z.boolean() }), z.looseObject(optional)])],
  ["a schema that copies its input", z.preprocess((given) => Object.assign({}, given), z.object(optional))],
  ["an asynchronous schema", z.looseObject(optional).refine(async () => true)],
  ["valibot's loose object", v.looseObject({ customerId: v.optional(v.string()), order: v.string() })],
  ["a schema that checks nothing", asItComes],
])("with %s", (_, schema) => {
  test.each([CUSTOMER, undefined])("whatever a model sends, the tool's customer is %s", async (customerId) => {
    const lookup = spy("lookup", { input: schema });
    const calls = FORGED.map((args, index) => call("lookup", args, `${index}`));
    const desk = shop([calls], { reads: ["customerId?"], tools: [{ tool: lookup, bind }] });
    const run = await execute(desk.graph, { chat: opening, ...(customerId && { customerId }) } as never, desk.options);
    expect([run.status, desk.told()?.length]).toEqual(["completed", FORGED.length]);
    // A tool may read its arguments as they are, or copy them first.
    const seen = lookup.received.flatMap((args) => [args, Object.assign({}, args)]) as (typeof OTHER)[];
    expect(new Set(seen.map((args) => args.customerId))).toEqual(new Set([customerId]));
  });
});

test("a bound object is replaced whole, and a bound discriminator picks the member", async () => {
  const who = z.object({ id: z.string(), admin: z.boolean().optional() });
  const members = [z.object({ role: z.literal("guest"), who }), z.object({ role: z.literal("staff"), who })] as const;
  const open = spy("open", { input: z.discriminatedUnion("role", members) });
  const model = fakeModel("brain", [[call("open", { input: { role: "staff", who: { id: "x", admin: true } } })], ""]);
  const own = { chat: state.chat, role: key(z.string()), user: key(who) };
  const tools = [{ tool: open, bind: { role: "role", who: "user" } }] as const;
  const guard = agent(own, { messages: "chat", model, reads: ["role", "user"], tools });
  await runNode(
    guard,
    { chat: opening, role: "guest", user: { id: "u" } },
    { registry: createRegistry([model, open]) },
  );
  expect(open.received).toEqual([{ role: "guest", who: { id: "u" } }]);
});

test("an edit cannot reach a bound argument by another name", async () => {
  const send = spy("send", { input: z.looseObject({ customerId: z.string(), note: z.any() }) });
  const desk = shop([[call("send", { note: "a" })]], {
    tools: [{ tool: send, bind, approve: true, editable: ["note"] }],
  });
  const run = await desk.start();
  for (const name of ["customerId", "__proto__", "constructor", "input", "note.customerId"]) {
    const answer = { approved: true, args: { [name]: OTHER } };
    await expect(desk.answer(run, answer), name).rejects.toMatchObject({ code: "answer_invalid" });
  }
  await desk.answer(run, { approved: true, args: { note: OTHER } });
  expect(send.received).toEqual([{ customerId: CUSTOMER, note: OTHER }]);
});

test("approve is given the bound value, not the model's", async () => {
  const send = spy("send", { input: z.object({ customerId: z.string() }) });
  const approve = ({ customerId }: typeof OTHER) => customerId === CUSTOMER;
  const run = await shop([[call("send", OTHER)]], { tools: [{ tool: send, bind, approve }] }).start();
  expect(run).toMatchObject({ waiting: [{ data: { args: { customerId: CUSTOMER } } }] });
});
