import type { Scheduler } from "../scheduler/scheduler.ts";
import { taintAtStart } from "../scheduler/taint/runtime-taint.ts";
import type { Entry } from "../state/envelope.ts";
import { sourcesFrom } from "../state/sources.ts";
import type { Carried } from "./record.ts";

/** Gives a turn its thread's values, with the run's input folded into them. */
export function applyCarried(scheduler: Scheduler, { keys, entries, folded, sources = [] }: Carried): void {
  if (entries === undefined) throw new RangeError("it came without the values of its thread");
  const { scope } = scheduler.root;
  const left = new Map(entries);
  const inputs = new Map(folded.map(({ key }) => [key, scope.get(key) as Entry]));
  for (const key of inputs.keys()) scope.reset(key);
  for (const key of keys) scope.set(key, left.get(key) as Entry);
  for (const change of folded) {
    const { key } = change;
    const { value: input, ...source } = inputs.get(key) as Entry;
    if ("value" in change) scope.set(key, { value: change.value, ...source });
    else scope.patch(key, change.patches ?? [{ op: "append", path: [], value: input as unknown[] }], source);
  }
  for (const [key, names] of sources) taintAtStart(scheduler, key, sourcesFrom(names));
  scheduler.carried = true;
}
