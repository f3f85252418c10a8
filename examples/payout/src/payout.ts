import { createRegistry, defineTool, graph, type InDoubt, key, node, type Resolution, seal } from "pactgraph";
import { tool } from "pactgraph/nodes";
import { z } from "zod";
import type { Ledger } from "./ledger.ts";

const state = { to: key(z.string()), euros: key(z.number()), transfer: key(z.string()), receipt: key(z.string()) };

/** Pays, then writes a receipt. */
export function payout(bank: Pick<Ledger, "transfer">) {
  const transfer = defineTool({
    name: "transfer",
    effects: ["external-state-change"],
    input: z.object({ to: z.string(), euros: z.number() }),
    call: (order, { idempotencyKey }) => bank.transfer({ ...order, reference: idempotencyKey }).id,
  });
  const pay = tool(state, {
    reads: ["to", "euros"],
    writes: ["transfer"],
    capability: transfer,
    args: ({ to, euros }) => ({ to, euros }),
    apply: (id, { exit }) => exit.done({ transfer: id }),
  });
  const confirm = node(state, {
    reads: ["to", "euros", "transfer"],
    writes: ["receipt"],
    run: ({ to, euros, transfer }, { exit }) => exit.done({ receipt: `${euros} euros to ${to}, as ${transfer}` }),
  });

  const sealed = seal(
    graph(state, {
      name: "payout",
      input: ["to", "euros"],
      output: ["receipt"],
      nodes: { pay, confirm },
      start: "pay",
      edges: { pay: "confirm", confirm: "done" },
    }),
  );
  return { sealed, registry: createRegistry([transfer]) };
}

/** Only the bank knows whether a payment in doubt was made, so ask it. */
export function reconcile(ledger: Ledger, { calls }: InDoubt): Resolution {
  const made = ledger.transfers().find(({ reference }) => calls.some((call) => call.idempotencyKey === reference));
  return made
    ? { action: "complete", writes: { transfer: made.id }, by: "reconciliation" }
    : { action: "retry", by: "reconciliation" };
}
