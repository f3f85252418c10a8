// A user's first program. package.sh compiles and runs it against the installed package.
import assert from "node:assert/strict";
import { createRegistry, execute, graph, key, model, seal } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { z } from "zod";

const state = { topic: key(z.string()), draft: key(z.string()) };

const write = stream(state, {
  reads: ["topic"],
  writes: ["draft"],
  model: model("writer"),
  prompt: ({ topic }) => topic,
  apply: (draft, { exit }) => exit.done({ draft }),
});

const sealed = seal(
  graph(state, {
    name: "consumer",
    input: ["topic"],
    output: ["draft"],
    nodes: { write },
    start: "write",
    edges: { write: "done" },
  }),
);

const registry = createRegistry([fakeModel("writer", ({ messages }) => `On ${messages[0]?.content}`)]);
const run = await execute(sealed, { topic: "owls" }, { registry });

assert(run.status === "completed");
assert.equal(run.output.draft, "On owls");
// @ts-expect-error This would compile if the types had resolved to `any`.
assert.equal(run.output.topic, undefined);
console.log("The graph ran.");
