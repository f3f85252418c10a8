// The public API as plain JavaScript sees it, so that a test can make the mistakes that tsc would refuse.
import * as pactgraph from "pactgraph";
import * as nodes from "pactgraph/nodes";
import { z } from "zod";

// biome-ignore lint/suspicious/noExplicitAny: switching the types off is the point
export type Loose = any;
type Callback = (...args: Loose[]) => Loose;
type Spec = { [field: string]: Loose } & {
  [field in "run" | "apply" | "ask" | "args" | "prompt" | "decide" | "reduce" | "call" | "onEvent"]?: Callback;
};
type Untyped = (first: Loose, second?: Spec, third?: Spec) => Loose;

export const js = { ...pactgraph, ...nodes } as unknown as Record<keyof typeof pactgraph | keyof typeof nodes, Untyped>;

/** A node that does nothing, unless the spec gives it a `run`. The kind changes no default, and lets that be async. */
export const step = (state: Loose, spec: Spec = {}) =>
  js.node(state, { kind: spec.run && "system", run: (_, { exit }) => exit.done(), ...spec });

/** A node that promises these values and writes them. */
export const writing = (state: Loose, values: object, spec: Spec = {}) =>
  step(state, { writes: Object.keys(values), run: (_, { exit }) => exit.done(values), ...spec });

/** A human node that writes these values, whatever the answer. */
export const asking = (state: Loose, values: object = {}, spec: Spec = {}) =>
  js.human(state, {
    writes: Object.keys(values),
    ask: () => "Go on?",
    answer: z.boolean(),
    apply: (_, { exit }) => exit.done(values),
    ...spec,
  });

export const toolNamed = (name: string, spec: Spec = {}) =>
  js.defineTool({ name, effects: [], input: z.unknown(), call: () => name, ...spec });

/** Seals a graph that visits the nodes one after another. */
export function line(state: Loose, members: Record<string, Loose>, spec: Spec = {}) {
  const names = Object.keys(members);
  const edges = Object.fromEntries(names.map((name, index) => [name, names[index + 1] ?? "done"]));
  return js.seal(js.graph(state, { name: "line", nodes: members, start: names[0], edges, ...spec }));
}

export function thrownBy(action: () => unknown): Loose {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error("Nothing was thrown.");
}
