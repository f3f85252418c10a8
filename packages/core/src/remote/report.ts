// Where a run stands, as plain data for a client that is far from its scheduler.
import type { Usage } from "../capability/model.ts";
import type { Ending } from "../scheduler/ending.ts";
import { toolsOf } from "../scheduler/identity.ts";
import type { Checkpoint, Scheduler } from "../scheduler/scheduler.ts";
import { openItems, type Pending, pendingItems, type Waiting } from "../scheduler/status.ts";
import { storeError } from "../scheduler/stored-error.ts";
import type { Pairs, StoredError } from "../scheduler/transition.ts";
import type { Entry } from "../state/envelope.ts";

/** In it, and in what `waitingOf` gives, idempotency keys are still to be hashed: a sandbox has no hash function. */
export interface Report {
  readonly entries: Pairs<Entry>;
  readonly visits: ReadonlyMap<string, number>;
  readonly checkpoints: readonly Checkpoint[];
  readonly usage: Usage;
  /** These two are absent in reports of the first release. */
  readonly pending?: readonly Pending[];
  readonly undone?: readonly string[];
  readonly ending:
    | Exclude<Ending, { status: "failed" }>
    /** A run is `refused` if no worker would admit it. */
    | { readonly status: "failed" | "refused"; readonly error: StoredError };
}

export function reportOf(scheduler: Scheduler, ending: Ending, listsCalls: boolean): Report {
  const { root, visits, checkpoints, usage, undone } = scheduler;
  const entries = root.scope.keys().map((key) => [key, root.scope.get(key) as Entry] as const);
  const report = { entries, visits, checkpoints, usage, undone };
  if (ending.status === "failed") return { ...report, ending: { status: "failed", error: storeError(ending.error) } };
  if (ending.status !== "suspended") return { ...report, ending };
  return {
    ...report,
    pending: pendingItems(root),
    ending: { status: "suspended", waiting: waitingOf(scheduler, listsCalls) },
  };
}

/** Where the run was started without `listsCalls`, each tool's first call is presumed, and its key is left empty. */
export function waitingOf({ root, choices }: Scheduler, listsCalls: boolean): Waiting[] {
  return openItems(root).map(({ item, frame }) => {
    if (item.kind !== "in-doubt" || item.calls.length > 0 || listsCalls) return item;
    const tools = toolsOf(choices, frame.node.path);
    return { ...item, calls: tools.map((capability) => ({ capability, args: undefined, idempotencyKey: "" })) };
  });
}
