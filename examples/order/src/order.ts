import { createRegistry, DefiniteError, defineTool, graph, key, node, race, seal } from "pactgraph";
import { receive, sleep, tool } from "pactgraph/nodes";
import { z } from "zod";

const state = { item: key(z.string()), hold: key(z.string()), euros: key(z.number()), parcel: key(z.string()) };

/** The outside system. Each call changes something there, and must not be repeated. */
export interface Warehouse {
  reserve(item: string): string;
  release(hold: string): void;
  ship(hold: string): string;
}

/** Reserves an item, and ships it if the payment comes before a cancellation and within three days. */
export function order(warehouse: Warehouse) {
  const effect = <Result>(name: string, call: (what: string) => Result) =>
    defineTool({ name, effects: ["external-state-change"], input: z.string(), call: (what) => call(what) });
  const tools = {
    reserve: effect("reserve", warehouse.reserve),
    release: effect("release", warehouse.release),
    ship: effect("ship", warehouse.ship),
  };

  const reserve = tool(state, {
    reads: ["item"],
    writes: ["hold"],
    capability: tools.reserve,
    args: ({ item }) => item,
    apply: (hold, { exit }) => exit.done({ hold }),
  });
  const release = tool(state, {
    reads: ["hold"],
    capability: tools.release,
    args: ({ hold }) => hold,
    apply: (_, { exit }) => exit.done(),
  });
  const ship = tool(state, {
    reads: ["hold"],
    writes: ["parcel"],
    capability: tools.ship,
    args: ({ hold }) => hold,
    apply: (parcel, { exit }) => exit.done({ parcel }),
  });

  const paid = receive(state, {
    topic: "paid",
    payload: z.object({ euros: z.number().positive() }),
    writes: ["euros"],
    apply: ({ euros }, { exit }) => exit.done({ euros }),
  });
  const cancelled = receive(state, { topic: "cancelled", payload: z.object({}), apply: (_, { exit }) => exit.done() });
  const first = race({ paid, cancelled, late: sleep(state, { for: "3d" }) });

  const giveUp = node(state, {
    run() {
      throw new DefiniteError("The order was not paid.");
    },
  });
  const sale = graph(state, {
    name: "sale",
    input: ["item"],
    output: ["euros?", "parcel?"],
    nodes: { reserve, first, ship, giveUp },
    start: "reserve",
    edges: {
      reserve: "first",
      first: { paid: "ship", cancelled: "giveUp", late: "giveUp" },
      ship: "done",
      giveUp: "done",
    },
    undo: { reserve: release },
  });

  const sealed = seal(
    graph(state, {
      name: "order",
      input: ["item"],
      output: ["euros?", "parcel?"],
      outcomes: ["shipped", "released"],
      nodes: { sale },
      start: "sale",
      edges: { sale: "shipped" },
      onError: { sale: "released" },
    }),
  );
  return { sealed, registry: createRegistry(Object.values(tools)) };
}
