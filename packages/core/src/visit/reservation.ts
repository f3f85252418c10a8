import type { Capability } from "../capability/capability.ts";
import { takeSlot } from "../capability/registry.ts";
import type { Halt } from "./halt.ts";
import type { VisitHost, VisitSite } from "./host.ts";

/** A slot of a limited tool, held for a visit's first call of it. Whoever uses it takes `free` away. */
export interface Reservation {
  readonly capability: Capability;
  free: (() => void) | undefined;
}

/**
 * An effect queues for its limited tool before its intent is recorded. Until then it has not started,
 * so a stop or a crash leaves nothing in doubt, and a failure elsewhere keeps it from starting at all.
 */
export function reserveSlot(
  host: VisitHost,
  site: VisitSite,
  halt: Halt,
): Promise<Reservation | undefined> | undefined {
  const limited = [...(host.bindings.get(site.node.path)?.values() ?? [])].filter((bound) => bound?.concurrency);
  const [capability] = limited;
  // To hold one slot while waiting for another could deadlock.
  if (capability?.kind !== "tool" || limited.length > 1) return undefined;
  return takeSlot(host.registry, capability, halt.signal).then(
    (free) => ({ capability, free }),
    () => undefined,
  );
}
