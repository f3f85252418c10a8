// A fake shop. Every customer has the same two orders, and what a real shop would do is printed.
import { DefiniteError, defineTool } from "pactgraph";
import { z } from "zod";

const ORDERS = [
  { order: "A-1001", item: "Espresso machine", euros: 250, status: "delivered" },
  { order: "A-1002", item: "Milk jug", euros: 20, status: "on its way" },
] as const;

export const Order = z.object({ customerId: z.string(), order: z.enum(ORDERS.map(({ order }) => order)) });

export function tellShop(act: string): void {
  console.log(`Shop: ${act}`);
}

export const orders = defineTool({
  name: "orders",
  description: "Lists the customer's orders.",
  effects: [],
  input: z.object({ customerId: z.string() }),
  call: () => ORDERS,
});

export const refund = defineTool({
  name: "refund",
  description: "Pays back some or all of an order, in euros.",
  effects: ["external-state-change"],
  input: Order.extend({ amount: z.number().positive() }),
  call({ customerId, order, amount }) {
    const isCovered = ORDERS.some((paid) => paid.order === order && paid.euros >= amount);
    if (!isCovered) throw new DefiniteError("That is more than the order cost.");
    tellShop(`refunded ${amount} for ${order} to ${customerId}`);
    return { refunded: amount };
  },
});
