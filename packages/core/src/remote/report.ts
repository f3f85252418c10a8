// Where a run stands, as plain data for a client that is far from its scheduler, and the `Run` that it makes of that.
import type { Usage } from "../capability/model.ts";
import type { Run } from "../driver/options.ts";
import { callKey, visitKey } from "../journal/keys.ts";
import type { Ending } from "../scheduler/ending.ts";
import type { Checkpoint, Scheduler } from "../scheduler/scheduler.ts";
import { type Pending, pendingItems, type Waiting } from "../scheduler/status.ts";
import { storeError } from "../scheduler/stored-error.ts";
import { type Pairs, reviveError, type StoredError } from "../scheduler/transition.ts";
import { type Entry, envelopeOf, lendOutput, Scope } from "../state/envelope.ts";
import { detach } from "../state/loan.ts";

/** The idempotency keys of its doubts are still to be hashed, since a sandbox has no hash function. */
export interface Report {
  readonly entries: Pairs<Entry>;
  readonly visits: ReadonlyMap<string, number>;
  readonly checkpoints: readonly Checkpoint[];
  readonly usage: Usage;
  readonly pending: readonly Pending[];
  readonly undone: readonly string[];
  readonly ending:
    | Exclude<Ending, { status: "failed" }>
    /** A run is `refused` if no worker would admit it. */
    | { readonly status: "failed" | "refused"; readonly error: StoredError };
}

export function reportOf({ root, visits, checkpoints, usage, undone }: Scheduler, ending: Ending): Report {
  return {
    ...{ visits, checkpoints, usage, undone },
    entries: root.scope.keys().map((key) => [key, root.scope.get(key) as Entry] as const),
    pending: ending.status === "suspended" ? pendingItems(root) : [],
    ending: ending.status === "failed" ? { status: "failed", error: storeError(ending.error) } : ending,
  };
}

/** Throws for a run that no worker would admit. */
export function runOf(runId: string, { entries, visits, ending, ...rest }: Report): Run {
  const envelope = envelopeOf(new Scope(new Map(entries)));
  const common = { runId, envelope, visits: Object.fromEntries(visits), ...rest };
  switch (ending.status) {
    case "refused":
      throw reviveError(ending.error);
    case "failed":
      return { ...common, status: "failed", error: reviveError(ending.error) };
    case "suspended":
      return { ...common, status: "suspended", waiting: ending.waiting.map(withHashedKeys) };
    case "completed":
      return { ...common, ...ending, output: lendOutput(ending.output) };
    default:
      return { ...common, ...ending };
  }
}

/** A call that has no key is the visit's first of its tool. */
export function withHashedKeys(item: Waiting): Waiting {
  if (item.kind !== "in-doubt") return detach(item, true);
  const key = visitKey(item.idempotencyKey);
  const calls = item.calls.map((call) => ({
    ...call,
    idempotencyKey: call.idempotencyKey || callKey(key, call.capability, 1),
  }));
  return { ...item, idempotencyKey: key, calls };
}
