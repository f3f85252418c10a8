// Parts that let a test decide when each thing happens, so that no test depends on the clock.
import { setImmediate } from "node:timers/promises";
import type { RunEvent } from "pactgraph";
import { z } from "zod";
import { js, type Loose, line, step } from "./plain.ts";

export const state = {
  n: js.key(z.number(), { default: 0 }),
  item: js.key(z.number()),
  items: js.key(z.array(z.number()), { default: [] }),
  log: js.key(z.array(z.string()), { default: [], reduce: (log, more) => void log.push(...more) }),
};
export const EFFECT = { sideEffectClass: "external", idempotency: "single-shot" };
export const cause = new Error("broken");
export const never = () => new Promise<never>(() => {});
export const range = (length: number) => Array.from({ length }, (_, index) => index);

export function gate() {
  let open: (value?: Loose) => void = () => {};
  const opened = new Promise<Loose>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

/** Lets everything that can go on without a gate do so. */
export async function settle() {
  for (const _ of range(5)) await setImmediate();
}

export const aborted = (signal: AbortSignal) =>
  new Promise<never>((_, reject) => {
    if (signal.aborted) reject(signal.reason);
    signal.addEventListener("abort", () => reject(signal.reason));
  });

/** A node that does the work, and then logs the word. */
export const logging = (word: string, work: (context: Loose) => unknown = () => {}, spec = {}) =>
  step(state, {
    writes: ["log"],
    run: async (_, context) => {
      await work(context);
      return context.exit.done({ log: [word] });
    },
    ...spec,
  });

export const failing = (after?: Promise<unknown>, spec = {}) =>
  logging("never", () => Promise.resolve(after).then(() => Promise.reject(cause)), spec);

export const inside = (child: Loose, spec = {}) =>
  js.graph(state, {
    name: "sub",
    output: ["log"],
    nodes: { child },
    start: "child",
    edges: { child: "done" },
    ...spec,
  });

/** A subgraph that goes round so many times, and never awaits. */
export const looping = (rounds: number, visited = () => {}) =>
  js.graph(state, {
    name: "loop",
    maxVisits: rounds,
    nodes: {
      count: step(state, {
        reads: ["n"],
        writes: ["n"],
        run: ({ n }, { exit }) => {
          visited();
          return exit.done({ n: n + 1 });
        },
      }),
    },
    start: "count",
    edges: { count: [{ when: ({ n }: Loose) => n >= rounds, to: "done" }, "count"] },
  });

export const needing = (capability: Loose, contract = {}) => ({
  contract: { requiredCapabilities: [capability], ...contract },
});

export const start = (nodes: Record<string, Loose>, options = {}, spec = {}) =>
  js.execute(line(state, nodes, spec), {}, options);

export const logOf = (run: Loose) => run.envelope.get("log").value;

export function listener() {
  const events: Loose[] = [];
  return { events, onEvent: (event: RunEvent) => void events.push(event) };
}

/** The runs, nodes and calls that started and did not end, or ended twice. */
export function unpaired(events: Loose[]) {
  const open = new Map<string, number>();
  for (const { type, node, callId } of events) {
    const [subject, edge] = type.split("-");
    const name = `${subject} ${node} ${callId}`;
    if (edge) open.set(name, (open.get(name) ?? 0) + (edge === "start" ? 1 : -1));
  }
  return [...open].filter(([, count]) => count !== 0);
}
