// A person edits what a schema has already transformed.
import fc from "fast-check";
import type { Question } from "pactgraph";
import * as v from "valibot";
import { expect, test } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { call, desk, spy, WRITES, waitingIn } from "./support/desk.ts";

type Input = NonNullable<NonNullable<Parameters<typeof spy>[1]>["input"]>;

const toCents = (euros: number) => Math.round(euros * 100);
const cents = z.number().positive().max(500).transform(toCents);

async function editing(input: Input, given: object, edit: (shown: object) => object, toolConcurrency = 1) {
  const pay = spy("pay", { ...WRITES, input });
  const tools = [{ tool: pay, editable: Object.keys(given) } as never];
  const { start, resume, told, build } = desk([pay], [[call("pay", given)]], { tools, toolConcurrency });
  const { id, data } = waitingIn(await start()) as Question;
  await resume({ answers: { [id]: { value: { approved: true, args: edit((data as { args: object }).args) } } } });
  const asking = build().plan.nodes.find(({ name }) => name === "approve:pay");
  return { received: pay.received, told: told()[0]?.content, asking };
}

test.each<[string, Input]>([
  ["zod", z.object({ amount: cents })],
  ["zod 3", z3.object({ amount: z3.number().max(500).transform(toCents) })],
  ["valibot", v.object({ amount: v.pipe(v.number(), v.maxValue(500), v.transform(toCents)) })],
  ["a whole object", z.object({ amount: z.number().max(500) }).transform(({ amount }) => ({ amount: amount * 100 }))],
])("the tool gets the 8000 that was typed over 25000: %s", async (_, input) => {
  const { received, asking } = await editing(input, { amount: 250 }, () => ({ amount: 8000 }));
  expect(received).toEqual([{ amount: 8000 }]);
  expect(asking).toHaveProperty("answerSchema.properties.args.properties", { amount: {} });
});

test("any amount that the schema can give is paid as typed, and no other is paid", async () => {
  await fc.assert(
    fc.asyncProperty(fc.integer({ min: -1000, max: 70_000 }), fc.constantFrom(1, 4), async (amount, together) => {
      const { received } = await editing(z.object({ amount: cents }), { amount: 250 }, () => ({ amount }), together);
      expect(received).toEqual(amount > 0 && amount <= 50_000 ? [{ amount }] : []);
    }),
    { seed: 1, numRuns: 40, examples: [[250, 1]] },
  );
});

test("a form may send back what it was shown", async () => {
  const input = z.object({ amount: cents, note: z.string() });
  const given = { amount: 250, note: "a" };
  expect(await editing(input, given, (shown) => shown)).toMatchObject({
    received: [{ amount: 25_000, note: "a" }],
    told: "pay ok",
  });
  const { received } = await editing(input, given, (shown) => ({ ...shown, note: "b" }));
  expect(received).toEqual([{ amount: 25_000, note: "b" }]);
});

const lines = z.array(z.object({ price: cents }));
const day = new Date("2031-01-01");

test.each<[string, z.ZodType, unknown, unknown, unknown?]>([
  ["a list", lines, [{ price: 1 }, { price: 2 }], [{ price: 100 }, { price: 150 }, { price: 50 }]],
  ["a fee", z.number().transform((amount) => amount + 30), 100, 50],
  ["cents that are not rounded", z.number().transform((euros) => euros * 100), 250, 1999],
  ["cents with a fee", z.number().transform((euros) => euros * 100 + 30), 250, 8030],
  ["an amount that was 0", z.number().transform(toCents), 0, 8000],
  ["an amount that was left to its default", z.number().default(5).transform(toCents), undefined, 8000],
  ["a number in a string", z.string().transform(Number).pipe(cents), "250", 8000],
  ["a prefix", z.string().transform((id) => `acct-${id}`), "7", "acct-9"],
  ["a date", z.iso.date().transform((text) => new Date(text)), "2030-01-01", day.toJSON(), day],
  ["a bigint", z.bigint(), "5", "7", 7n],
])("an edit is kept as typed in %s", async (_, value, given, typed, expected = typed) => {
  const { received } = await editing(z.object({ value }), { value: given }, () => ({ value: typed }));
  expect(received).toEqual([{ value: expected }]);
});

test.each<[string, z.ZodType]>([
  ["the schema would change it", z.object({ to: z.string().toUpperCase() })],
  ["another argument would change with it", z.object({ to: z.string() }).transform(({ to }) => ({ to, copy: to }))],
])("no call is made with an edit if %s", async (_, input) => {
  expect(await editing(input, { to: "ana" }, () => ({ to: "bob" }))).toMatchObject({
    received: [],
    told: expect.stringContaining("The call was not made"),
  });
});

test("the answer's schema describes what comes out of the tool's", async () => {
  const input = z.object({ amount: cents.pipe(z.number().max(50_000)), note: z.string().max(9) });
  const { asking } = await editing(input, { amount: 250, note: "" }, () => ({}));
  expect(asking).toHaveProperty("answerSchema.properties.args.properties", {
    amount: { type: "number", maximum: 50_000 },
    note: { type: "string", maxLength: 9 },
  });
});
