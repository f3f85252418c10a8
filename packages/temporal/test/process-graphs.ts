import { createRegistry, defineTool, graph, node, PURE, seal } from "pactgraph";
import { tool } from "pactgraph/nodes";
import { z } from "zod";
import { mapping, SINGLE_SHOT, single } from "./graphs.ts";

export function processGraphs(work: Parameters<typeof single>[1]) {
  const bank = defineTool({
    name: "bank",
    effects: ["external-state-change"],
    input: z.number(),
    call: (amount, options) => work(options, amount),
  });
  const pay = tool({}, { capability: bank, args: () => 40, apply: (_, { exit }) => exit.done() });
  const pass = node({}, { run: (_, { exit }) => exit.done() });
  const decline = node({}, { contract: PURE, run: () => Promise.reject(new Error("declined")) });
  const release = node(
    {},
    {
      contract: SINGLE_SHOT,
      async run(_, context) {
        await work(context, 0);
        return context.exit.done();
      },
    },
  );
  const booking = graph(
    {},
    {
      name: "booking",
      nodes: { flight: pass, hotel: pass, decline },
      undo: { flight: release, hotel: release },
      start: "flight",
      edges: { flight: "hotel", hotel: "decline", decline: "done" },
    },
  );
  const graphs = {
    booking: seal(booking),
    spread: mapping("spread", work, 8),
    safe: single("safe", work),
    effect: single("effect", work, SINGLE_SHOT),
    payment: seal(graph({}, { name: "payment", nodes: { pay }, start: "pay", edges: { pay: "done" } })),
  };
  return { graphs, registry: createRegistry([bank]) };
}
