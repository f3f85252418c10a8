import fc from "fast-check";
import { type Capability, createRegistry, execute, graph, key, type Model, seal, toJsonSchema } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { ask, HELLO } from "./harness.ts";
import { connect, messageOf, PROVIDERS, resultsFor } from "./providers.ts";
import type { Reply } from "./servers/loopback.ts";

const tree = z.object({
  name: z.string(),
  get children() {
    return z.array(tree);
  },
});
const nested: z.ZodType = z.lazy(() => z.array(nested));
const shape = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("dot") }),
  z.object({ kind: z.literal("bar") }),
]);
const place = z.object({ city: z.string() }).meta({ id: "a/place" });
const field = (schema: z.ZodType, value: unknown): [z.ZodType, unknown] => [z.object({ it: schema }), { it: value }];

const CASES: Record<string, [z.ZodType, unknown]> = {
  "a tuple": field(z.tuple([z.string(), z.number()]), ["a", 1]),
  "a tuple with a rest": field(z.tuple([z.string()], z.number()), ["a", 1, 2]),
  "a discriminated union": field(shape, { kind: "dot" }),
  "an optional field": field(z.number().min(1).optional(), 2),
  "a default": field(z.string().default("x"), "y"),
  "a record": field(z.record(z.string(), z.number()), { a: 1 }),
  "a record with known keys": field(z.record(z.enum(["a"]), z.number()), { a: 1 }),
  "mixed literals": field(z.literal([1, "a", null]), "a"),
  "any value": field(z.array(z.unknown()), [1]),
  "an email and a date": field(z.object({ to: z.email(), on: z.iso.date() }), { to: "a@b.cd", on: "2030-01-02" }),
  "a URL and patterns": field(z.tuple([z.url(), z.string().regex(/\d/).startsWith("a")]), ["https://a.test", "a1"]),
  "a described reference": field(place.describe("Where").optional(), { city: "Oslo" }),
  "fields named like keywords": field(z.object({ oneOf: z.string(), $ref: z.string() }), { oneOf: "a", $ref: "b" }),
  "a root with an id": [place, { city: "Oslo" }],
  "a recursive root": [tree, { name: "a", children: [{ name: "b", children: [] }] }],
  "an enum root": [z.enum(["pass", "revise"]), "pass"],
  "a list root": [z.array(place), [{ city: "Oslo" }]],
  "a union root": [shape, { kind: "bar" }],
  "a recursive list root": [nested, [[], [[]]]],
};
const json = (schema: z.ZodType) => toJsonSchema(schema) ?? {};

/** What a node gets of the model's reply, or the run if that fails. */
async function replyOf(model: Capability<Model>, output: z.ZodType) {
  const state = { reply: key(z.unknown()) };
  const say = stream(state, {
    writes: ["reply"],
    model,
    output,
    prompt: () => "Go.",
    apply: (reply, { exit }) => exit.done({ reply }),
  });
  const one = graph(state, { name: "one", output: ["reply"], nodes: { say }, start: "say", edges: { say: "done" } });
  const run = await execute(seal(one), {}, { registry: createRegistry([model]) });
  return run.status === "completed" ? run.output.reply : run;
}

describe.each(PROVIDERS)("%s", (provider) => {
  test.each(Object.entries(CASES))("%s works as a reply", async (_, [output, value]) => {
    const { model, sent } = await connect(
      provider,
      (): Reply => ({ text: JSON.stringify(sent().includes('"required":["value"]') ? { value } : value) }),
    );
    expect(await replyOf(model, output)).toEqual(value);
  });

  test.each(Object.entries(CASES))("%s works as a tool's arguments, strict or not", async (_, [schema, value]) => {
    const { model, sent } = await connect(
      provider,
      (): Reply => ({
        toolCalls: [{ name: "use", args: sent().includes('"required":["input"]') ? { input: value } : value }],
      }),
    );
    for (const strict of [false, true]) {
      const { chunks } = await ask(model, { ...HELLO, tools: [{ name: "use", inputSchema: json(schema), strict }] });
      expect(messageOf(chunks).toolCalls).toMatchObject([{ args: value }]);
    }
  });

  test("a root that is no object is sent as a response format", async () => {
    const { model, sent } = await connect(provider, [{ text: ['{ "val', 'ue": "pa', 'ss" }'] }]);
    expect((await ask(model, { ...HELLO, outputSchema: json(z.enum(["pass", "revise"])) })).text).toBe('"pass"');
    expect(sent()).toMatch(/"properties":{"value":{[^}]*"enum":\["pass","revise"\]/);
  });

  test("a tool's name is mapped there and back, and never onto another's", async () => {
    const names = ["2fa_code", "_2fa_code", "files.read", "files_read", "x".repeat(70)];
    const offered = () => Array.from(sent().matchAll(/"name":"([^"]+)"/g), ([, name = ""]) => name);
    const { model, sent } = await connect(
      provider,
      (): Reply => ({ toolCalls: offered().map((name) => ({ name, args: {} })) }),
    );
    const tools = names.map((name) => ({ name, inputSchema: { type: "object" } }));
    const reply = messageOf((await ask(model, { ...HELLO, tools })).chunks);
    expect(reply.toolCalls?.map(({ name }) => name)).toEqual(names);
    await ask(model, { messages: [...HELLO.messages, reply, ...resultsFor(reply)], tools });
    expect(new Set(offered()).size).toBe(names.length);
  });
});

test("any value comes out of its wrapper, however the text is split and laid out", async () => {
  let reply: Reply;
  const { model } = await connect("compatible", () => reply);
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.string({ unit: fc.constantFrom(...'\\"},] ') }));
  const unwraps = fc.asyncProperty(value, fc.integer({ min: 1, max: 9 }), fc.boolean(), async (value, size, fenced) => {
    const text = fenced
      ? `\`\`\`json\n${JSON.stringify({ value, more: 1 }, null, 2)}\n\`\`\``
      : JSON.stringify({ value });
    reply = { text: text.match(RegExp(`.{1,${size}}`, "gsu")) ?? [] };
    const got = await ask(model, { ...HELLO, outputSchema: { type: "array" } });
    expect(JSON.stringify(JSON.parse(got.text))).toBe(JSON.stringify(value));
  });
  await fc.assert(unwraps, { seed: 1, numRuns: 40 });
});

test.each(["[1, 2]", '{"other":1}', '{"val'])("the reply %s, which has no wrapper, stays as it is", async (text) => {
  const { model } = await connect("compatible", [{ text: [...text] }]);
  expect((await ask(model, { ...HELLO, outputSchema: { type: "array" } })).text).toBe(text);
});

const paged = json(z.object({ page: z.number().optional() }));

test("OpenAI's tools are not strict unless their author says so, and can be", async () => {
  const onWarning = vi.fn();
  const { model, requests } = await connect("openai", [{ text: "Hi" }], { onWarning });
  const tools = [
    { name: "a", inputSchema: paged },
    { name: "b", inputSchema: paged, strict: true },
    { name: "c", inputSchema: json(z.record(z.string(), z.number())), strict: true },
  ];
  await ask(model, { ...HELLO, tools });
  const parameters = { required: ["page"], properties: { page: { anyOf: [{ type: "number" }, { type: "null" }] } } };
  expect(requests[0]?.body).toMatchObject({
    tools: [{ strict: false }, { strict: true, parameters }, { strict: false }],
  });
  expect(onWarning.mock.calls).toMatchObject([[{ feature: "strict", details: expect.stringContaining('"c"') }]]);
});

test("OpenAI holds a reply with an optional field to its schema, unless told not to", async () => {
  const strict = await connect("openai", [{ text: "{}" }]);
  const lenient = await connect("openai", [{ text: "{}" }], {
    settings: { providerOptions: { openai: { strictJsonSchema: false } } },
  });
  for (const { model } of [strict, lenient]) await ask(model, { ...HELLO, outputSchema: paged });
  expect(strict.sent()).toMatch(/"strict":true.*"required":\["page"\]/);
  expect(lenient.sent()).toMatch(/^(?!.*"required").*"strict":false/);
});

test("a Claude that cannot enforce a schema still thinks, and gets the schema in words", async () => {
  const { model, sent } = await connect("anthropic", [{ text: "{}" }], { modelId: "claude-sonnet-4-0" });
  expect((await ask(model, { ...HELLO, outputSchema: paged })).text).toBe("{}");
  expect(sent()).toMatch(/"thinking":{"type":"enabled".*matching this JSON Schema/);
});

test("a pattern that is left out of a schema is told in its description", async () => {
  const { model, sent } = await connect("compatible", [{ text: "Hi" }]);
  const inputSchema = json(
    z.object({ pin: z.string().regex(/^\d+$/).describe("A PIN."), tag: z.string().regex(/^[a-z]+$/) }),
  );
  await ask(model, { ...HELLO, tools: [{ name: "use", inputSchema }] });
  expect(JSON.parse(sent()).tools[0].function.parameters.properties).toEqual({
    pin: { type: "string", description: 'A PIN.\npattern: "^\\\\d+$"' },
    tag: { type: "string", pattern: "^[a-z]+$" },
  });
});

test("the null that OpenAI's strict mode gives for an optional field reaches a node as absent", async () => {
  const { model } = await connect("openai", [{ text: '{"value":[{"page":null,"size":null,"on":"2030-01-02"}]}' }]);
  const output = z.array(z.object({ page: z.number().optional(), size: z.number().default(9), on: z.coerce.date() }));
  expect(await replyOf(model, output)).toEqual([{ size: 9, on: new Date("2030-01-02") }]);
});
