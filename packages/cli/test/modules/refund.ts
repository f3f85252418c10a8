import { appendFileSync } from "node:fs";
import { createRegistry, defineTool, graph, key } from "pactgraph";
import { tool } from "pactgraph/nodes";
import { z } from "zod";

const bank = defineTool({
  name: "bank",
  effects: ["external-state-change"],
  input: z.object({ to: z.string() }),
  call(_, { idempotencyKey }) {
    appendFileSync("effects.log", idempotencyKey);
    process.kill(process.pid, "SIGKILL");
  },
});
const state = { to: key(z.string()) };
const pay = tool(state, {
  reads: ["to"],
  capability: bank,
  args: ({ to }) => ({ to }),
  apply: (_, { exit }) => exit.done(),
});

export default {
  graph: graph(state, { name: "refund", input: ["to"], nodes: { pay }, start: "pay", edges: { pay: "done" } }),
  registry: createRegistry([bank]),
};
