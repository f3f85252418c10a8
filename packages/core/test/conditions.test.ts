import { memoryJournal } from "pactgraph";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { js, type Loose, line, step, writing } from "./plain.ts";

const state = { amount: js.key(z.number()), approved: js.key(z.boolean()), note: js.key(z.string()) };

function route(when: (values: Loose) => unknown, options: Loose = {}) {
  const nodes = { price: writing(state, { amount: 5 }, { reads: ["note?"] }) };
  const spec = { input: ["approved", "note?"], outcomes: ["yes", "no"], edges: { price: [{ when, to: "yes" }, "no"] } };
  return js.execute(line(state, nodes, spec), { approved: true }, options);
}

describe.each([
  ["no journal", () => ({})],
  ["a journal", () => ({ journal: memoryJournal() })],
])("with %s, a condition fails that reads a key out of its sight", (_, options) => {
  test.each<[string, string, (values: Loose) => unknown]>([
    ["by name", "approved", (values) => values.approved],
    ["by destructuring", "approved", ({ approved = false }) => approved],
    ["with `in`", "approved", (values) => "approved" in values],
    ["with `hasOwn`", "approved", (values) => Object.hasOwn(values, "approved")],
    ["misspelt", "amuont", ({ amuont }) => amuont > 1],
  ])("%s", async (_, name, when) => {
    const error = { code: "condition_failed", node: "price", message: expect.stringContaining(`read "${name}"`) };
    expect(await route(when, options())).toMatchObject({ status: "failed", error });
  });
});

test("a condition may ask for an optional key that is absent, and treat its values as any object", async () => {
  const when = (values: Loose) =>
    values.note === undefined &&
    !("note" in values) &&
    JSON.stringify([values, { ...values }]) === '[{"amount":5},{"amount":5}]';
  expect(await route(when)).toMatchObject({ outcome: "yes" });
});

test("a conditional node fails that decides by a key that it does not read", async () => {
  const pick = js.conditional(state, { outcomes: ["yes", "no"], decide: ({ approved }) => (approved ? "yes" : "no") });
  const sealed = line(
    state,
    { pick, pay: step(state) },
    { input: ["approved"], edges: { pick: { yes: "pay", no: "done" }, pay: "done" } },
  );
  const { error } = await js.execute(sealed, { approved: true });
  expect(error).toMatchObject({ node: "pick", message: expect.stringContaining('read "approved"') });
});
