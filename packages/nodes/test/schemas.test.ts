import fc from "fast-check";
import { createRegistry, execute, graph, key, preflight, seal, type toJsonSchema } from "pactgraph";
import { human, stream, tool, withJsonSchema } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import * as v from "valibot";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import * as mini from "zod/mini";
import { z as z3 } from "zod/v3";
import { call, desk, spy, WRITES } from "./support/desk.ts";

type Schema = Parameters<typeof toJsonSchema>[0];

/** What a tool is offered as and called with, once a person has approved. */
async function asTool(input: Schema, args: unknown) {
  const act = spy("act", { ...WRITES, input });
  const { start, brain, told, preflight } = desk([act], [[call("act", args)]]);
  await start({ onQuestion: () => ({ value: true }) });
  const { issues, ok } = preflight();
  return { offered: brain.calls[0]?.tools?.[0]?.inputSchema, got: act.received, said: told()[0]?.content, issues, ok };
}

async function asReply(output: Schema, reply: unknown, text = JSON.stringify(reply)) {
  const [brain, got] = [fakeModel("brain", [text]), [] as unknown[]];
  const ask = stream(
    {},
    {
      model: brain,
      prompt: () => "Go.",
      output,
      apply: (value, { exit }) => {
        got.push(value);
        return exit.done();
      },
    },
  );
  const sealed = seal(graph({}, { name: "g", nodes: { ask }, start: "ask", edges: { ask: "done" } }));
  const options = { registry: createRegistry([brain]) };
  const run = await execute(sealed, {}, options);
  const { issues, ok } = preflight(sealed, options);
  return { offered: brain.calls[0]?.outputSchema, got, said: run.status === "failed" && run.error.message, issues, ok };
}

/** A schema of no known library, whose complaints have no path. */
const opaque = (inner: z.ZodType): Schema => ({
  "~standard": {
    version: 1,
    vendor: "own",
    validate: (value) => (inner.safeParse(value).success ? { value } : { issues: [{ message: "No." }] }),
  },
});
const pathless = (inner: z.ZodType) =>
  withJsonSchema(opaque(inner), z.toJSONSchema(inner, { target: "draft-07", io: "input" }));

const NOON = "2031-05-06T12:00:00.000Z";

describe.each([
  ["a tool's arguments", asTool],
  ["a structured reply", asReply],
])("%s", (_, read) => {
  test.each([
    ["z.coerce.date", z.object({ title: z.string(), at: z.coerce.date() })],
    ["z.date", z.object({ title: z.string(), at: z.date().optional() })],
    ["zod/mini", mini.object({ title: mini.string(), at: mini.date() })],
    ["zod 3", z3.object({ title: z3.string(), at: z3.date() })],
    ["valibot", v.object({ title: v.pipe(v.string(), v.trim()), at: v.date() })],
  ])("keeps its fields, and a date goes as a string: %s", async (_, schema) => {
    const { offered, got, issues } = await read(schema, { title: "Tea", at: NOON });
    expect(offered).toMatchObject({
      $schema: expect.stringContaining("draft-07"),
      properties: { title: { type: "string" }, at: { type: "string", format: "date-time" } },
    });
    expect(got).toEqual([{ title: "Tea", at: new Date(NOON) }]);
    expect(issues.map(({ code }) => code)).not.toContain("json_schema_missing");
  });

  test("keeps its fields beside other types that JSON lacks", async () => {
    const schema = z.object({
      ids: z.array(z.bigint().min(1n)),
      size: z.bigint().default(5n),
      when: z.union([z.number(), z.date()]),
      seen: z.set(z.string()).optional(),
      day: z.iso.datetime(),
    });
    const { offered, got } = await read(schema, { ids: ["9007199254740993", 2], when: NOON, day: NOON });
    expect(offered).toMatchObject({ properties: { ids: { items: { type: "string" } }, seen: {} } });
    expect(got).toEqual([{ ids: [9007199254740993n, 2n], size: 5n, when: new Date(NOON), day: NOON }]);
  });

  test.each(["2031-02-30", "2031-05-06T25:00:00Z", "soon"])("refuses the date %s", async (at) => {
    expect(await read(z.object({ at: z.date() }), { at })).toMatchObject({
      got: [],
      said: expect.stringContaining("at at"),
    });
  });

  test.each([opaque(z.object({ n: z.number() })), z.custom(() => true)])(
    "with no JSON form is a warning",
    async (schema) => {
      const { issues, ok, got } = await read(schema, { n: 1 });
      expect(issues.filter(({ code }) => code === "json_schema_missing")).toMatchObject([
        { blocking: false, message: expect.stringContaining("withJsonSchema") },
      ]);
      expect([ok, got]).toEqual([true, [{ n: 1 }]]);
      const json = { type: "object", required: ["n"] };
      const supplied = await read(withJsonSchema(schema, json), { n: 1 });
      expect([supplied.offered, supplied.issues.length]).toEqual([json, issues.length - 1]);
    },
  );

  test("with an id counts as the object that it names", async () => {
    const Tree: z.ZodType = z.object({ name: z.string(), kids: z.array(z.lazy(() => Tree)) }).meta({ id: "Tree" });
    const tree = { name: "a", kids: [{ name: "b", kids: [] }] };
    for (const schema of [Tree, Tree.describe("A tree.")]) {
      const { offered, got } = await read(schema, tree);
      expect(offered).toMatchObject({ type: "object", required: ["name", "kids"], definitions: { Tree: {} } });
      expect(got).toEqual([tree]);
    }
  });

  const page = z.object({ page: z.number().optional(), note: z.string().nullable(), tag: z.string().nullish() });
  const nulls = { page: null, note: null, tag: null };
  const kept = { note: null, tag: null };
  const tagged = z.union([
    z.object({ kind: z.literal("a"), x: z.number().nullable() }),
    z.object({ kind: z.literal("b"), x: z.number().optional() }),
  ]);
  test.each<[string, Schema, unknown, unknown]>([
    ["at the top", page, nulls, kept],
    [
      "in lists and records",
      z.object({ a: z.array(z.record(z.string(), page)) }),
      { a: [{ b: nulls }] },
      { a: [{ b: kept }] },
    ],
    ["with a default", z.object({ n: z.number().default(3) }), { n: null }, { n: 3 }],
    [
      "in a union",
      z.object({ u: z.union([z.string(), page, z.object({ z: z.number() })]) }),
      { u: nulls },
      { u: kept },
    ],
    [
      "by a union's tag",
      z.object({ u: z.array(tagged) }),
      {
        u: [
          { kind: "a", x: null },
          { kind: "b", x: null },
        ],
      },
      { u: [{ kind: "a", x: null }, { kind: "b" }] },
    ],
    ["with no paths", pathless(z.object({ t: z.tuple([page.meta({ id: "Page" })]) })), { t: [nulls] }, { t: [kept] }],
    ["in valibot", v.object({ page: v.optional(v.number()), note: v.nullable(v.string()), tag: v.any() }), nulls, kept],
    ["in zod 3", z3.object({ page: z3.number().optional(), note: z3.null(), tag: z3.unknown() }), nulls, kept],
    [
      "under coercion",
      z.object({ at: z.coerce.date().optional(), n: z.coerce.number().default(7) }),
      { at: null, n: null },
      { n: 7 },
    ],
    [
      "but not where it is accepted",
      z.object({
        a: z.preprocess((a) => (a === null ? "none" : a), z.string().optional()).optional(),
        b: z.number().optional(),
      }),
      { a: null, b: null },
      { a: "none" },
    ],
  ])("takes a refused null as absent: %s", async (_, schema, given, expected) => {
    expect((await read(schema, given)).got).toStrictEqual([expected]);
  });

  test("refuses a null in a required place, and names only that", async () => {
    const { got, said } = await read(z.object({ a: z.number().optional(), b: z.number() }), { a: null, b: null });
    expect([got, said]).toEqual([[], expect.stringMatching(/: at b: [^;]*received null[^;]*$/)]);
  });

  test("keeps exactly the nulls that its schema accepts", async () => {
    const kinds = { optional: z.number().optional(), nullable: z.number().nullable(), nullish: z.number().nullish() };
    const field = fc.tuple(
      fc.constantFrom(...(Object.keys(kinds) as (keyof typeof kinds)[])),
      fc.option(fc.nat(), { freq: 2 }),
    );
    const property = fc.asyncProperty(fc.array(field), fc.boolean(), async (fields, withPaths) => {
      const inner = z.object({
        in: z.array(z.object(Object.fromEntries(fields.map(([kind], at) => [at, kinds[kind]])))),
      });
      const all = fields.map(([kind, value], at) => [at, value, kind] as const);
      const wanted = all.filter(([, value, kind]) => value !== null || kind !== "optional");
      const { got } = await read(withPaths ? inner : pathless(inner), { in: [Object.fromEntries(all)] });
      expect(got).toStrictEqual([{ in: [Object.fromEntries(wanted)] }]);
    });
    await fc.assert(property, { seed: 3, numRuns: 30 });
  });

  test("goes through a transform as the model gave it, and never as the transform's own output", async () => {
    const seen = new Set<number>();
    const price = z.number().transform((euros) => seen.add(euros) && euros * 100);
    const { got } = await read(z.object({ price, page: z.number().optional() }), { price: 5, page: null });
    expect([got, seen]).toEqual([[{ price: 500 }], new Set([5])]);
    const beside = await read(z.object({ price, unit: z.string().default("cent") }), { price: 5 });
    expect(beside.got).toEqual([{ price: 500, unit: "cent" }]);
  });
});

test.each<[Schema, unknown, unknown]>([
  [z.object({ n: z.number().optional() }).meta({ id: "A" }), { input: { n: 1 } }, { n: 1 }],
  [z.object({ input: z.string() }).meta({ id: "B" }), { input: { input: "a" } }, { input: "a" }],
  [z.object({ input: z.object({ n: z.number() }) }).meta({ id: "C" }), { input: { n: 1 } }, { input: { n: 1 } }],
  [z.record(z.string(), z.unknown()), { input: { n: 1 } }, { input: { n: 1 } }],
  [mini.union([mini.object({ n: mini.number() }), mini.string()]), { n: 1 }, { n: 1 }],
])("a stored call is read, wrapped or not: %#", async (schema, given, expected) => {
  expect((await asTool(schema, given)).got).toEqual([expected]);
});

test("a reply nested past all reason is invalid", async () => {
  const { said } = await asReply(z.string(), undefined, "[".repeat(100_000) + "]".repeat(100_000));
  expect(said).toContain("nested too deeply");
});

test("tool and human nodes apply a transform once", async () => {
  const cents = z.number().transform((euros) => euros * 100);
  const state = { cents: key(z.number()) };
  const pay = spy("pay", { input: cents });
  const nodes = {
    pay: tool(state, { capability: pay, args: () => 5, apply: (_, { exit }) => exit.done() }),
    ask: human(state, {
      writes: ["cents"],
      ask: () => "?",
      answer: cents,
      apply: (cents, { exit }) => exit.done({ cents }),
    }),
  };
  const sealed = seal(
    graph(state, { name: "g", output: ["cents"], nodes, start: "pay", edges: { pay: "ask", ask: "done" } }),
  );
  const run = await execute(sealed, {}, { registry: createRegistry([pay]), onQuestion: () => ({ value: 5 }) });
  expect([run, pay.received]).toMatchObject([{ output: { cents: 500 } }, [500]]);
});
