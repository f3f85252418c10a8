import { key, node } from "pactgraph";
import { z } from "zod";

// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
export { line } from "../../../../packages/core/test/plain.ts";

export const state = {
  log: key(z.array(z.string()), { default: [], reduce: (log, more) => void log.push(...more) }),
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

export const logging = (entry: string) =>
  node(state, { writes: ["log"], run: (_, { exit }) => exit.done({ log: [entry] }) });
