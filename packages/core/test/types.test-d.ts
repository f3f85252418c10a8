import { defineTool, edit, execute, graph, key, model, node, seal } from "pactgraph";
import { conditional, human, stream, tool } from "pactgraph/nodes";
import { expectTypeOf, test } from "vitest";
import { z } from "zod";

const state = { task: key(z.string()), draft: key(z.string()), verdict: key(z.enum(["issues", "clean"])) };
const wide = { ...state, "review.meta": key(z.object({ words: z.number() })) };
const critic = stream(state, {
  reads: ["task"],
  writes: ["verdict"],
  model: model("critic"),
  prompt: ({ task }) => task,
  output: z.enum(["issues", "clean"]),
  apply: (verdict, { exit }) => exit.done({ verdict }),
});
const gate = conditional(state, { reads: ["verdict"], outcomes: ["revise", "finish"], decide: () => "finish" });
const pipeline = graph(state, {
  name: "critic",
  input: ["task"],
  output: ["verdict", "draft?"],
  nodes: { critic, gate },
  start: "critic",
  edges: { critic: "gate", gate: { revise: "critic", finish: "done" } },
});

test("reads, results, answers and outputs are inferred", async () => {
  node(wide, {
    reads: ["task", "draft?", "review.*"],
    run: (values, { exit }) => {
      expectTypeOf(values).toEqualTypeOf<
        Readonly<{ task: string; draft?: string; "review.meta"?: { words: number } }>
      >();
      return exit.done();
    },
  });
  tool(wide, {
    writes: ["review.*"],
    capability: defineTool({ name: "count", effects: [], input: z.string(), call: (text) => text.length }),
    args: () => "",
    apply: (words, { exit }) => {
      expectTypeOf(words).toEqualTypeOf<number>();
      return exit.done({ "review.meta": edit((meta) => void expectTypeOf(meta).toEqualTypeOf<{ words: number }>()) });
    },
  });
  human(state, {
    ask: () => "",
    answer: z.boolean(),
    apply: (yes, { exit }) => {
      expectTypeOf(yes).toEqualTypeOf<boolean>();
      return exit.done();
    },
  });
  const run = await execute(seal(pipeline), { task: "" });
  if (run.status !== "completed") return;
  expectTypeOf(run.output).toEqualTypeOf<{ verdict: "issues" | "clean"; draft?: string }>();
  expectTypeOf(run.outcome).toEqualTypeOf<"done">();
});

test("mistakes do not compile", () => {
  // @ts-expect-error undeclared read
  node(state, { reads: ["draft"], run: (s, { exit }) => (s.task ? exit.done() : exit.done()) });
  // @ts-expect-error undeclared write
  node(state, { writes: ["draft"], run: (_, { exit }) => exit.done({ draft: "", task: "" }) });
  const spread = { draft: "", task: "" };
  // @ts-expect-error undeclared write through a spread
  node(state, { writes: ["draft"], run: (_, { exit }) => exit.done({ ...spread }) });
  // @ts-expect-error promised write left out
  node(state, { writes: ["draft", "verdict"], run: (_, { exit }) => exit.done({ draft: "" }) });
  // @ts-expect-error wrong value
  node(state, { writes: ["verdict"], run: (_, { exit }) => exit.done({ verdict: "claen" }) });
  // @ts-expect-error write outside the pattern
  node(wide, { writes: ["review.*"], run: (_, { exit }) => exit.done({ draft: "" }) });
  // @ts-expect-error optional read used as present
  node(state, { reads: ["draft?"], run: (s, { exit }) => (s.draft.length ? exit.done() : exit.done()) });
  // @ts-expect-error misspelled contract class
  node(state, { contract: { sideEffectClass: "wing-it" }, run: (_, { exit }) => exit.done() });
  const small = { name: "bad", nodes: { gate }, start: "gate" } as const;
  // @ts-expect-error unrouted outcome
  graph(state, { ...small, edges: { gate: { revise: "gate" } } });
  // @ts-expect-error misspelled outcome
  graph(state, { ...small, edges: { gate: { revize: "gate", finish: "done" } } });
  // @ts-expect-error unknown node
  graph(state, { ...small, edges: { gate: { revise: "gates", finish: "done" } } });
  graph(state, {
    name: "bad",
    nodes: { critic },
    start: "critic",
    // @ts-expect-error conditions without a closing target
    edges: { critic: [{ when: () => true, to: "done" }] },
  });
  // @ts-expect-error the state lacks a key that the node writes
  graph({ draft: state.draft }, { name: "bad", nodes: { critic }, start: "critic", edges: { critic: "done" } });
  // @ts-expect-error missing input
  execute(seal(pipeline), {});
});
