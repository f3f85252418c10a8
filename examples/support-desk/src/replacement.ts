// A replacement takes days, so it is a run of its own, and the conversation stays free meanwhile.
import {
  type Capability,
  DefiniteError,
  type Duration,
  defineTool,
  graph,
  IDEMPOTENT,
  key,
  node,
  seal,
  type Tool,
} from "pactgraph";
import { messagesKey, receive, sleep } from "pactgraph/nodes";
import type { Runs } from "pactgraph/runs";
import { z } from "zod";
import { Order, tellShop } from "./shop.ts";

export type Replace = Capability<Tool<z.infer<typeof Order>, string>>;

const state = { order: key(z.string()), thread: key(z.string()), chat: messagesKey({ memoryClass: "thread" }) };

/** A turn that only adds its input to the thread. */
export const notice = seal(
  graph(state, {
    name: "notice",
    input: ["chat"],
    output: [],
    nodes: { add: node(state, { run: (_, { exit }) => exit.done() }) },
    start: "add",
    edges: { add: "done" },
  }),
);

export function replacements(runs: Runs, followUpAfter: Duration) {
  const stock = (act: string) =>
    node(state, {
      reads: ["order"],
      contract: IDEMPOTENT,
      run: ({ order }, { runId, exit }) => {
        tellShop(`${act} a new ${order} for the parcel ${runId}`);
        return exit.done();
      },
    });

  const delivery = receive(state, {
    topic: "parcel",
    payload: z.object({ status: z.enum(["delivered", "returned"]) }),
    within: "14d",
    outcomes: ["delivered", "returned"],
    apply: ({ status }, { exit }) => exit[status](),
  });

  // When a graph fails, its finished steps are undone.
  const giveUp = node(state, {
    run: () => {
      throw new DefiniteError("The parcel did not arrive.");
    },
  });

  const followUp = node(state, {
    reads: ["order", "thread"],
    contract: IDEMPOTENT,
    async run({ order, thread }, { idempotencyKey: id, exit }) {
      const chat = [{ id, role: "assistant", content: `Your new ${order} has arrived. Is all well with it?` }] as const;
      await runs.start(notice, { chat }, { runId: id, thread, whenBusy: "queue" }).catch(unlessStarted);
      return exit.done();
    },
  });

  const replacement = seal(
    graph(state, {
      name: "replacement",
      input: ["order", "thread"],
      output: [],
      nodes: {
        reserve: stock("reserved"),
        delivery,
        giveUp,
        pause: sleep(state, { for: followUpAfter }),
        followUp,
      },
      undo: { reserve: stock("released") },
      start: "reserve",
      edges: {
        reserve: "delivery",
        delivery: { delivered: "pause", returned: "giveUp", expired: "giveUp" },
        giveUp: "done",
        pause: "followUp",
        followUp: "done",
      },
    }),
  );

  const replace: Replace = defineTool({
    name: "replace",
    description: "Sends a new item in place of a broken one.",
    effects: ["external-state-change"],
    idempotent: true,
    input: Order,
    async call({ order }, { runId, idempotencyKey }) {
      const { thread = "" } = await runs.journal.summary(runId);
      await runs.start(replacement, { order, thread }, { runId: idempotencyKey }).catch(unlessStarted);
      return "It is on its way.";
    },
  });
  return { replacement, replace };
}

/** After a crash a step may be repeated, and then finds that its run exists. */
function unlessStarted(error: { code?: string }): void {
  if (error.code !== "run_exists") throw error;
}
