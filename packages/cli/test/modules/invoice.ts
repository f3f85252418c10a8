// A fake model reads a scanned invoice, which only a run can know of, and its sum is paid.
import { createRegistry, defineTool, graph, key, node, SINGLE_SHOT, seal } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { z } from "zod";

const state = { sum: key(z.string()) };
const clerk = fakeModel("clerk", () => `<b>40</b>${" euros".repeat(5000)}, the end`);
const mail = defineTool({ name: "mail", effects: [], input: z.object({}), call: () => "Hello" });
const scan = { mediaType: "image/png", data: Uint8Array.of(1) };

const read = stream(state, {
  writes: ["sum"],
  model: clerk,
  prompt: () => ({ messages: [{ role: "user", content: "What is due?", attachments: [scan] }] }),
  apply: (sum, { exit }) => exit.done({ sum }),
});
const pay = node(state, { reads: ["sum"], contract: SINGLE_SHOT, run: (_, { exit }) => exit.done() });
const file = node(state, {
  contract: { ...SINGLE_SHOT, requiredCapabilities: [mail, clerk], acceptsUntrusted: { results: true } },
  run: (_, { exit }) => exit.done(),
});

const edges = { read: "pay", pay: "file", file: "done" } as const;
export default {
  graph: seal(graph(state, { name: "invoice", nodes: { read, pay, file }, start: "read", edges })),
  registry: createRegistry([clerk, mail]),
};
