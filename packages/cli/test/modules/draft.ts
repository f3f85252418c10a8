import { createRegistry, defineModel, graph, key, model } from "pactgraph";
import { checkpoint, stream } from "pactgraph/nodes";
import { z } from "zod";

const state = { text: key(z.string()) };

const fake = defineModel({
  name: "writer",
  async *stream({ messages }) {
    yield { type: "text", text: `${messages[0]?.content}+` };
    yield { type: "usage", inputTokens: 80, outputTokens: 20 };
  },
});

const extend = stream(state, {
  reads: ["text"],
  writes: ["text"],
  model: model("writer"),
  prompt: ({ text }) => text,
  apply: (text, { exit }) => exit.done({ text }),
});

export default {
  graph: graph(state, {
    name: "draft",
    input: ["text"],
    output: ["text"],
    nodes: { first: extend, mark: checkpoint({ reason: "halfway" }), second: extend },
    start: "first",
    edges: { first: "mark", mark: "second", second: "done" },
  }),
  registry: createRegistry([fake]),
};
