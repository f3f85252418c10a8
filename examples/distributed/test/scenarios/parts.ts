import { key, node, PURE } from "pactgraph";
import { z } from "zod";

// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
export { line } from "../../../../packages/core/test/plain.ts";

export const state = {
  log: key(z.array(z.string()), { default: [], reduce: (log, more) => void log.push(...more) }),
  items: key(z.array(z.number())),
  item: key(z.number()),
};

export const SINGLE_SHOT = { sideEffectClass: "external", idempotency: "single-shot" } as const;

/** Lets a script and a node wait for one another. */
export function latch() {
  let open = () => {};
  const opened = new Promise<void>((resolve) => {
    open = resolve;
  });
  return { open, opened };
}

export const aborted = (signal: AbortSignal) =>
  new Promise<void>((resolve) => (signal.aborted ? resolve() : signal.addEventListener("abort", () => resolve())));

/** A node that writes nothing. */
export const doing = (work: (signal: AbortSignal) => unknown, contract = {}) =>
  node(state, {
    contract: { ...PURE, ...contract },
    async run(_, { exit, signal }) {
      await work(signal);
      return exit.done();
    },
  });

export const logging = (entry: string) =>
  node(state, { writes: ["log"], run: (_, { exit }) => exit.done({ log: [entry] }) });
