import { graph, key, node, type Resolution, seal } from "pactgraph";
import { z } from "zod";
import type { Ledger } from "./ledger.ts";

const state = { to: key(z.string()), euros: key(z.number()), transfer: key(z.string()), receipt: key(z.string()) };

/** Pays, then writes a receipt. */
export function payout(bank: Pick<Ledger, "transfer">) {
  const pay = node(state, {
    reads: ["to", "euros"],
    writes: ["transfer"],
    contract: { sideEffectClass: "external", idempotency: "single-shot" },
    run: ({ to, euros }, { exit, idempotencyKey }) =>
      exit.done({ transfer: bank.transfer({ reference: idempotencyKey, to, euros }).id }),
  });
  const confirm = node(state, {
    reads: ["to", "euros", "transfer"],
    writes: ["receipt"],
    run: ({ to, euros, transfer }, { exit }) => exit.done({ receipt: `${euros} euros to ${to}, as ${transfer}` }),
  });

  return seal(
    graph(state, {
      name: "payout",
      input: ["to", "euros"],
      output: ["receipt"],
      nodes: { pay, confirm },
      start: "pay",
      edges: { pay: "confirm", confirm: "done" },
    }),
  );
}

/** Only the bank knows whether a payment in doubt was made, so ask it. */
export function reconcile(ledger: Ledger, idempotencyKey: string): Resolution {
  const made = ledger.transfers().find(({ reference }) => reference === idempotencyKey);
  return made
    ? { action: "complete", writes: { transfer: made.id }, by: "reconciliation" }
    : { action: "retry", by: "reconciliation" };
}
