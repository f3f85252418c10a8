import { graph, key, node, PURE, race } from "pactgraph";
import { receive, sleep } from "pactgraph/nodes";
import { z } from "zod";

const state = { code: key(z.string()) };
const pass = node(state, { run: (_, { exit }) => exit.done() });
const giveUp = node(state, { contract: PURE, run: () => Promise.reject(new Error("The parcel is lost.")) });

const signed = receive(state, {
  topic: "signed",
  payload: z.string(),
  writes: ["code"],
  apply: (code, { exit }) => exit.done({ code }),
});
const lost = receive(state, {
  topic: "lost",
  payload: z.object({ at: z.string() }),
  apply: (_, { exit }) => exit.done(),
});
const late = sleep(state, { until: () => new Date("2999-01-01") });

export default {
  graph: graph(state, {
    name: "parcel",
    output: ["code?"],
    nodes: { book: pass, first: race({ signed, lost, late }), giveUp },
    start: "book",
    edges: { book: "first", first: { signed: "done", lost: "giveUp", late: "giveUp" }, giveUp: "done" },
    undo: { book: pass },
  }),
};
