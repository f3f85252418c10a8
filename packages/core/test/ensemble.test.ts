import { createRegistry, execute, graph, key, memoryJournal, type Node, node, readRun, seal } from "pactgraph";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { issuesOf } from "./composing.ts";
import { countWords, ensemble } from "./ensemble.ts";

test("a subgraph, a tool, an edit, a checkpoint and a panel work together", async () => {
  const [issues, clean] = ['{"verdict":"issues"}', '{"verdict":"clean"}'];
  const registry = createRegistry([
    fakeModel("drafter", ["a draft"]),
    fakeModel("critic", [issues, clean, clean, "sound", "warm"]),
    fakeModel("reviser", ["a better draft"]),
    countWords,
  ]);
  const journal = memoryJournal();
  const run = await execute(
    seal(ensemble),
    { task: "Explain monads" },
    { registry, journal, onQuestion: () => ({ value: true }) },
  );

  expect(run).toMatchObject({
    status: "completed",
    output: { draft: "a better draft", "review.notes": ["sound", "warm"] },
  });
  expect(run.checkpoints.map(({ node }) => node)).toEqual(expect.arrayContaining(["pipeline/revise", "save"]));
  for (const { envelope } of [run, await readRun(journal, run.runId)]) {
    expect(envelope.get("approval")).toEqual({ value: "approved", origin: "user", writer: "pipeline/approve" });
    expect(envelope.get("review.meta")).toEqual({ value: { words: 3 }, origin: "tool", writer: "count" });
    expect(envelope.get("verdict")).toEqual({ value: "clean", origin: "llm", writer: "panel/critic" });
    expect(envelope.get("review.notes")?.writer).toBe("panel/lenses/1");
    expect(envelope.get("revisions")).toBeUndefined();
  }
});

test("nodes added in a loop compile and run, and a wrong name fails at seal", async () => {
  const state = { total: key(z.number(), { default: 0, reduce: (total, more) => total + more }) };
  const nodes: Record<string, Node<unknown, { total: number }, "done">> = {};
  const edges: Record<string, string> = {};
  for (const total of [1, 2, 3]) {
    nodes[`add${total}`] = node(state, { writes: ["total"], run: (_, { exit }) => exit.done({ total }) });
    edges[`add${total}`] = total < 3 ? `add${total + 1}` : "done";
  }
  const sealWith = (routes: Record<string, string>) =>
    seal(graph(state, { name: "sum", output: ["total"], nodes, start: "add1", edges: routes }));
  expect(await execute(sealWith(edges), {})).toMatchObject({ output: { total: 6 } });
  expect(issuesOf(() => sealWith({ ...edges, add3: "add4" }))).toEqual(["unknown_node at add3"]);
});
