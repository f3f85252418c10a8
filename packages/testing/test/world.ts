// Chance, and the outside world of a simulated run.
import type { InDoubt, Resolution, RunEvent } from "pactgraph";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import type { Loose } from "../../core/test/plain.ts";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import type { LeafParts } from "../../core/test/random-graphs.ts";
import type { Trial } from "../src/crash/trial.ts";

/** Stands in for a node's exits, and gives what a resolution needs to say the same. */
const COMPLETIONS = new Proxy(
  {},
  { get: (_, outcome) => (writes: unknown) => ({ action: "complete", outcome, writes }) },
);

export function dice(seed: number) {
  let state = seed;
  const below = (bound: number) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  /** Turns of the microtask queue shuffle the order of finishing, and do so the same way every time. */
  const dawdle = async () => {
    for (let turns = below(4) * below(8); turns > 0; turns--) await undefined;
  };
  return { below, dawdle };
}
export type Dice = ReturnType<typeof dice>;

/** All that lies outside one run, and so survives its crashes. */
export class World {
  readonly problems: string[] = [];
  /** By idempotency key: the effects that have happened, and how each ended. */
  readonly effects = new Map<string, Resolution>();
  readonly pathOfKey = new Map<string, string>();
  readonly resolutions: string[] = [];
  answers = 0;

  observe(event: RunEvent) {
    if (event.type !== "data") return;
    const key = event.data as string;
    if ((this.pathOfKey.get(key) ?? event.node) !== event.node) this.problems.push(`${event.node} shares a key`);
    this.pathOfKey.set(key, event.node);
  }

  affect(key: string, { finish }: LeafParts, state: Loose) {
    if (this.effects.has(key)) this.problems.push(`the effect of ${this.pathOfKey.get(key)} happened twice`);
    try {
      this.effects.set(key, finish({ state, exit: COMPLETIONS }) as Resolution);
    } catch {
      this.effects.set(key, { action: "fail" });
    }
  }

  /** Tells the truth, or now and then undoes the effect and has it run again. */
  resolve({ idempotencyKey }: InDoubt, undo: boolean): Resolution {
    if (undo) this.effects.delete(idempotencyKey);
    const resolution = this.effects.get(idempotencyKey) ?? { action: "retry" };
    this.resolutions.push(resolution.action);
    return resolution;
  }

  /** A key that changed in recovery gives a path more keys than visits, and one that two visits share gives it fewer. */
  miscountedKeys({ run, forks }: Trial, failures: boolean): string[] {
    const counts = new Map<string, number>();
    for (const path of this.pathOfKey.values()) counts.set(path, (counts.get(path) ?? 0) + 1);
    // A branch that a failure stopped may leave no record, and then its visit is not counted.
    const mayBeStopped = (path: string) => failures && [...forks].some((fork) => path.startsWith(`${fork}/`));
    return [...counts]
      .filter(([path, count]) => count !== run.visits[path] && !mayBeStopped(path))
      .map(([path, count]) => `${path} had ${count} keys in ${run.visits[path]} visits`);
  }
}
