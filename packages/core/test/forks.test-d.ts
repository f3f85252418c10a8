import { execute, graph, map, parallel, seal } from "pactgraph";
import { expectTypeOf, test } from "vitest";
import { critic, ensemble, gate, review, state, wide } from "./ensemble.ts";

test("a composed graph keeps the types of its input and output", async () => {
  const run = await execute(seal(ensemble), { task: "" });
  if (run.status === "completed") expectTypeOf(run.output["review.notes"]).toExtend<readonly string[]>();
  // @ts-expect-error missing input
  await execute(seal(ensemble), {});
});

test("a branch has one outcome and a name that keeps its place", () => {
  // @ts-expect-error the gate's outcomes would be dropped
  parallel({ critic, gate });
  // @ts-expect-error JavaScript reorders numeric names
  parallel({ 1: critic });
});

test("a map binds a key that its node reads to the items of a list", () => {
  map(wide, { each: review, as: "lens", over: "lenses" });
  // @ts-expect-error not a list
  map(wide, { each: review, as: "lens", over: "draft" });
  // @ts-expect-error the node does not read it
  map(wide, { each: review, as: "task", over: "lenses" });
});

test("a fork fits only a state that has the keys of its branches", () => {
  const fork = parallel({ critic, review });
  graph(wide, { name: "fits", nodes: { fork }, start: "fork", edges: { fork: "done" } });
  // @ts-expect-error the state lacks the keys of the review
  graph(state, { name: "bad", nodes: { fork }, start: "fork", edges: { fork: "done" } });
});
