import { graph, node, race, seal } from "pactgraph";
import { allNodes, choicesIn, nodeAt } from "pactgraph/explain";
import { expect, test } from "vitest";

const state = {};
const step = node(state, { run: (_, { exit }) => exit.done() });
const named = graph(state, { name: "named", nodes: { undo: step }, start: "undo", edges: { undo: "done" } });
const { plan } = seal(
  graph(state, {
    name: "trip",
    nodes: { book: step, first: race({ quick: step, named }) },
    start: "book",
    edges: { book: "first", first: { quick: "done", named: "done" } },
    undo: { book: step, first: step },
  }),
);

test("every node is found by its path, also in a race, as an undo, or under the name undo", () => {
  const nodes = allNodes(plan).slice(1);
  expect(nodes.map(({ path }) => path)).toEqual(
    expect.arrayContaining(["book/undo", "first/undo", "first/named/undo"]),
  );
  for (const found of nodes) expect(nodeAt(plan, found.path)).toBe(found);
});

test.each(["", "gone", "book/more", "book/undo/undo", "first/quick/undo"])("the path %j names no node", (path) => {
  expect(nodeAt(plan, path)).toBeUndefined();
});

test("a schema's choices are told apart from its open members", () => {
  expect(choicesIn({ anyOf: [{ enum: ["a", "b"] }, { type: ["boolean", "null", "number"] }] })).toMatchObject({
    choices: ["a", "b", true, false, null],
    others: [{ type: "number" }],
  });
});
