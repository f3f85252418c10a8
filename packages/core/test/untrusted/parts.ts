// A small state, and nodes over it, for the tests of untrusted content.
import { defineTool, graph, key, map, node, type PactError, seal } from "pactgraph";
import { human, receive, stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { z } from "zod";
import type { Loose } from "../plain.ts";

export type { Loose };

export const state = {
  email: key(z.string()),
  order: key(z.string(), { default: "o1" }),
  a: key(z.string(), { default: "" }),
  b: key(z.string(), { default: "" }),
  maybe: key(z.string()),
  box: key(z.object({ text: z.string() }), { default: { text: "" } }),
  log: key(z.array(z.string()), { default: [], reduce: (all, more) => [...all, ...more] }),
  fussy: key(z.string(), { default: "", reduce: (last, next) => (last === "no" ? JSON.parse("") : next) }),
  list: key(z.array(z.string()), { default: ["x"] }),
  photos: key(z.array(z.unknown()), {
    default: [],
    reduce: (all, urls) => [...all, ...urls.map((data) => ({ mediaType: "image/png", data }))],
  }),
  talk: key(z.array(z.unknown()), { default: [] }),
  item: key(z.string()),
  scratch: key(z.string(), { default: "", memoryClass: "ephemeral" }),
  kept: key(z.string(), { default: "", memoryClass: "thread" }),
};

/** A node with no types, so that tables of graphs stay short. */
export const step = (spec: { run?: (values: Loose, context: Loose) => unknown; [field: string]: unknown }): Loose =>
  node(state, { run: (_, { exit }) => exit.done(), ...(spec as object) });

export const copy = (from: string, to: string) =>
  step({ reads: [from], writes: [to], run: (values, { exit }) => exit.done({ [to]: values[from] }) });

export const set = (to: string, value: unknown) =>
  step({ writes: [to], run: (_, { exit }) => exit.done({ [to.replace("?", "")]: value }) });

export const choose = (from = "email") =>
  step({
    reads: [from],
    outcomes: ["yes", "no"],
    run: (values, { exit }) => (values[from] === "yes" ? exit.yes() : exit.no()),
  });

export const effect = (reads: string[], made: unknown[] = [], contract: object = {}) =>
  step({
    reads,
    contract: { sideEffectClass: "external", ...contract },
    run: (values, { exit }) => {
      made.push({ ...values });
      return exit.done();
    },
  });

export const approve = (clears: unknown, more: object = {}): Loose =>
  human(state, {
    outcomes: ["yes", "no"],
    clears: clears as never,
    ask: () => "May I?",
    answer: z.boolean(),
    apply: (yes, { exit }) => (yes ? exit.yes() : exit.no()),
    ...more,
  });

/** The nodes in a row, unless `spec` gives one of them other edges. */
export function chain(nodes: Record<string, Loose>, { edges, ...spec }: Loose = {}): Loose {
  const names = Object.keys(nodes);
  const inRow = Object.fromEntries(names.map((name, index) => [name, names[index + 1] ?? "done"]));
  return graph(state, { name: "test", nodes, start: names[0], edges: { ...inRow, ...edges }, ...spec });
}

export const checked = (nodes: Record<string, Loose>, spec: object = {}): Loose =>
  seal(chain(nodes, { input: ["email", "order"], untrusted: ["email"], ...spec }));

export const lookup = (name: string, more: object = {}) =>
  defineTool({ effects: [], name, input: z.object({}), call: () => `from ${name}`, ...more });

export const calling = (tool: Loose, to: string, spec: object = {}) =>
  step({
    writes: [to],
    contract: { requiredCapabilities: [tool] },
    run: async (_, { use, exit }) => exit.done({ [to]: await use(tool)({}) }),
    ...spec,
  });

/** A fake that says what it is told. */
export const echo = fakeModel("echo", ({ messages }) => messages.at(-1)?.content ?? "");

/** A model reads one key, and writes another. */
export const reading = (from: string, to: string, spec: object = {}): Loose =>
  (stream as Loose)(state, {
    reads: [from],
    writes: [to],
    model: echo,
    prompt: (values: Loose) => String(values[from]),
    apply: (text: string, { exit }: Loose) => exit.done({ [to]: text }),
    ...spec,
  });

export function issuesOf(sealing: () => unknown): PactError["issues"] {
  try {
    sealing();
    return [];
  } catch (error) {
    if ((error as PactError).code !== "graph_invalid") throw error;
    return (error as PactError).issues;
  }
}

/** Leaves out the ephemeral key, which any node could have evicted. */
export const sourcesIn = ({ envelope }: Loose): Record<string, string[]> =>
  Object.fromEntries(
    envelope
      .keys()
      .flatMap((key: string) =>
        key !== "scratch" && envelope.get(key).sources ? [[key, envelope.get(key).sources]] : [],
      ),
  );

/** Under the default setting. */
export const byDefault = (nodes: Record<string, Loose>, spec: object = {}): Loose =>
  seal(chain(nodes, { input: ["email", "order"], ...spec }));

/** The nodes that `seal` refuses for untrusted content. */
export const refusedIn = (sealing: () => unknown): unknown[] =>
  issuesOf(sealing).map(({ code, node, message }) => (code === "untrusted_flow" ? node : message));

export const hook = (more: object = {}): Loose =>
  receive(state, {
    topic: "hook",
    payload: z.string(),
    writes: ["a"],
    apply: (a, { exit }) => exit.done({ a }),
    ...more,
  });

export const forEach = (each: Loose): Loose => map(state, { over: "list", as: "item", each } as Loose);
