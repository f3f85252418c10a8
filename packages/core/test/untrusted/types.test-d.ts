import { defineTool, type Entry, graph, key, node } from "pactgraph";
import { human, receive } from "pactgraph/nodes";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

const state = { email: key(z.string()), note: key(z.string()) };
const read = node(state, { reads: ["email"], run: (_, { exit }) => exit.done() });

test("only an input can be untrusted", () => {
  const body = { name: "g", nodes: { read }, start: "read", edges: { read: "done" } } as const;
  graph(state, { ...body, input: ["email", "note?"], untrusted: ["email", "note"] });
  graph(state, { ...body, input: ["email"], untrusted: [] });
  // @ts-expect-error "note" is no input
  graph(state, { ...body, input: ["email"], untrusted: ["note"] });
});

test("only an outcome can clear", () => {
  const asking = { outcomes: ["yes", "no"], ask: () => "", answer: z.boolean() } as const;
  human(state, { ...asking, clears: { yes: "pay" }, apply: (_, { exit }) => exit.yes() });
  // @ts-expect-error "maybe" is no outcome
  human(state, { ...asking, clears: { maybe: "pay" }, apply: (_, { exit }) => exit.yes() });
});

test("trust is a flag, and a waiver names keys or the route", () => {
  defineTool({ name: "orders", trustedResult: true, effects: [], input: z.null(), call: () => 1 });
  receive(state, { topic: "t", trustedPayload: true, payload: z.null(), apply: (_, { exit }) => exit.done() });
  node(state, { contract: { acceptsUntrusted: { keys: ["email"], route: true } }, run: (_, { exit }) => exit.done() });
  // @ts-expect-error a node's waiver must say what it waives
  node(state, { contract: { acceptsUntrusted: true }, run: (_, { exit }) => exit.done() });
  expectTypeOf<Entry["sources"]>().toEqualTypeOf<readonly string[] | undefined>();
});
