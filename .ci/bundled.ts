// A program that package.sh bundles, as ESM and as CommonJS. It logs, stores its run in SQLite and describes a schema.
import assert from "node:assert/strict";
import { execute, graph, key, node, seal, toJsonSchema } from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { z } from "zod/mini";

const state = { word: key(z.string()) };
const greet = node(state, {
  writes: ["word"],
  run: (_, { exit, log }) => {
    log.info("greeting");
    return exit.done({ word: "hello" });
  },
});
const sealed = seal(
  graph(state, { name: "bundled", output: ["word"], nodes: { greet }, start: "greet", edges: { greet: "done" } }),
);

assert.equal(toJsonSchema(z.string())?.type, "string");
void execute(sealed, {}, { journal: sqliteJournal(`${process.argv[1]}.db`) }).then((run) => {
  assert.deepEqual(run.status === "completed" ? run.output : run, { word: "hello" });
  console.log(`The graph ran in ${process.argv[1]}.`);
});
