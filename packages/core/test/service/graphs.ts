import { DefiniteError, graph, key, node, PURE, parallel, seal } from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { z } from "zod";

export const state = {
  n: key(z.number()),
  verdict: key(z.string(), { default: "" }),
  parcel: key(z.string(), { default: "" }),
};

/** Each node awaits this with its name. */
export type Act = (name: string, signal: AbortSignal) => unknown;

/** Keeps the names of the nodes that ran. A node waits while it is held, and throws while it is broken or declined. */
export function probe() {
  const ran: string[] = [];
  const broken = new Set<string>();
  const declined = new Set<string>();
  const holds = new Map<string, { reach(): void; freed: Promise<void> }>();
  const act: Act = async (name, signal) => {
    ran.push(name);
    if (broken.has(name)) throw new Error(`${name} is broken`);
    if (declined.has(name)) throw new DefiniteError(`${name} is declined`);
    const held = holds.get(name);
    holds.delete(name);
    held?.reach();
    if (held)
      await Promise.race([
        held.freed,
        new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason))),
      ]);
  };
  /** Holds the next visit of the node, until it is freed or its signal is aborted. */
  function hold(name: string) {
    let free = () => {};
    const freed = new Promise<void>((resolve) => (free = resolve));
    const reached = new Promise<void>((reach) => holds.set(name, { reach, freed }));
    return { reached, free };
  }
  return { ran, broken, declined, act, hold };
}

export const step = (act: Act, name: string, contract = {}) =>
  node(state, {
    contract: { ...PURE, ...contract },
    async run(_, { exit, signal }) {
      await act(name, signal);
      return exit.done();
    },
  });

export const effect = (act: Act, name: string) =>
  step(act, name, { sideEffectClass: "external", idempotency: "single-shot" });

export const ask = () =>
  human(state, {
    ask: () => "Go on?",
    answer: z.string(),
    writes: ["verdict"],
    apply: (verdict, { exit }) => exit.done({ verdict }),
  });

export const listen = () =>
  receive(state, {
    topic: "delivered",
    payload: z.string(),
    writes: ["parcel"],
    apply: (parcel, { exit }) => exit.done({ parcel }),
  });

const io = { input: ["n"], output: ["n", "verdict", "parcel"] } as const;

/** Doubles `n`, and pays. */
export function plain(act: Act = () => {}) {
  const double = node(state, {
    reads: ["n"],
    writes: ["n"],
    contract: PURE,
    async run({ n }, { exit, signal }) {
      await act("double", signal);
      return exit.done({ n: 2 * n });
    },
  });
  const nodes = { double, pay: effect(act, "pay"), book: step(act, "book") };
  return seal(
    graph(state, { name: "plain", ...io, nodes, start: "double", edges: { double: "pay", pay: "book", book: "done" } }),
  );
}

/** Reserves, asks, and pays. The reservation can be undone. */
export function approval(act: Act = () => {}) {
  return seal(
    graph(state, {
      name: "approval",
      ...io,
      nodes: { reserve: effect(act, "reserve"), ask: ask(), pay: effect(act, "pay") },
      undo: { reserve: effect(act, "release") },
      start: "reserve",
      edges: { reserve: "ask", ask: "pay", pay: "done" },
    }),
  );
}

/** Asks while another branch works. */
export function busy(act: Act) {
  const asking = graph(state, {
    name: "asking",
    output: ["verdict"],
    nodes: { ask: ask(), note: step(act, "note") },
    start: "ask",
    edges: { ask: "note", note: "done" },
  });
  const both = parallel({ asking, work: step(act, "work") });
  return seal(graph(state, { name: "busy", ...io, nodes: { both }, start: "both", edges: { both: "done" } }));
}

/** Packs, and waits for a message. */
export function delivery(act: Act = () => {}) {
  const nodes = { pack: step(act, "pack"), listen: listen() };
  return seal(
    graph(state, { name: "delivery", ...io, nodes, start: "pack", edges: { pack: "listen", listen: "done" } }),
  );
}

export function nap(duration: "1s" | "3d", act: Act = () => {}) {
  const nodes = { nap: sleep(state, { for: duration }), wake: step(act, "wake") };
  return seal(graph(state, { name: "nap", ...io, nodes, start: "nap", edges: { nap: "wake", wake: "done" } }));
}
