// The world of a simulated turn: a fake bank, and a person who looks there to settle a doubt.
import { DefiniteError, type InDoubt, type Resolution } from "pactgraph";
import type { Dice } from "../world.ts";

export interface Payment {
  /** What it pays for. */
  readonly order: string;
  readonly key: string;
  readonly by: "tool" | "node";
  refunded: boolean;
}

/** It pays once for each key that it honours, and often loses its reply. */
export class Bank {
  readonly payments: Payment[] = [];
  /** What has happened, for the tally. */
  readonly seen: string[] = [];

  constructor(readonly dice: Dice) {}

  async pay(request: Pick<Payment, "order" | "key" | "by">, honoursKeys: boolean) {
    const { below, dawdle } = this.dice;
    await dawdle();
    const isRepeat = honoursKeys && this.payments.some(({ key }) => key === request.key);
    const luck = below(10);
    if (isRepeat) this.seen.push(`a ${request.by} repeats a key`);
    else if (luck === 0) throw new DefiniteError("Refused.");
    else if (luck === 1) throw new Error("Timed out before paying.");
    else this.payments.push({ ...request, refunded: false });
    await dawdle();
    if (below(3) === 0) throw new Error("Timed out after paying.");
  }

  refund(key: string) {
    for (const payment of this.payments) payment.refunded ||= payment.key === key;
    this.seen.push("undone");
  }

  /** Tells the truth, but is now and then away. */
  resolve({ node, idempotencyKey, calls }: InDoubt): Resolution | undefined {
    if (this.dice.below(6) === 0) return undefined;
    const keys = [idempotencyKey, ...calls.map((call) => call.idempotencyKey)];
    const payment = this.payments.find(({ key }) => keys.includes(key));
    this.seen.push(payment ? "resolved as made" : "resolved as not made");
    if (!payment) return { action: this.dice.below(3) ? "retry" : "fail" };
    const receipt = `receipt ${node.match(/pay\d+/)}`;
    return { action: "complete", writes: payment.by === "tool" ? { toolResult: "Paid." } : { [receipt]: payment.key } };
  }
}
