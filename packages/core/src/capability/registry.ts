import { setMaxListeners } from "node:events";
import pLimit, { type LimitFunction } from "p-limit";
import { PactError } from "../errors.ts";
import { quote } from "../wording.ts";
import { type Capability, isCapability } from "./capability.ts";

/** The tools and models that a run may choose from. */
export interface Registry {
  readonly capabilities: readonly Capability[];
}

const queues = new WeakMap<Registry, ReadonlyMap<Capability, LimitFunction>>();

/**
 * Collects capabilities. Runs that share a registry share each capability's `concurrency` limit.
 *
 * @example
 * await execute(sealed, input, { registry: createRegistry([writer, refund]) });
 * @throws `capability_invalid` for an item that is no capability, and `capability_duplicate` if two share an id.
 */
export function createRegistry(capabilities: readonly Capability[]): Registry {
  const ids = new Set<string>();
  const limited = new Map<Capability, LimitFunction>();
  for (const capability of capabilities) {
    if (!isCapability(capability)) {
      throw new PactError(
        "capability_invalid",
        `Item ${ids.size} of the registry is not a capability. Make it with defineTool or defineModel.`,
      );
    }
    const { id, concurrency } = capability;
    if (ids.has(id)) {
      throw new PactError("capability_duplicate", `Duplicate capability id ${quote(id)}. Give one of them its own id.`);
    }
    ids.add(id);
    if (concurrency !== undefined) limited.set(capability, pLimit(concurrency));
  }
  const registry = Object.freeze({ capabilities: Object.freeze([...capabilities]) });
  queues.set(registry, limited);
  return registry;
}

export const EMPTY_REGISTRY: Registry = createRegistry([]);

export function isRegistry(candidate: unknown): candidate is Registry {
  return queues.has(candidate as Registry);
}

/** Waits for a free slot of a limited capability, and gives the function that frees it again. */
export function takeSlot(registry: Registry, capability: Capability, signal: AbortSignal): Promise<() => void> {
  const queue = queues.get(registry)?.get(capability) as LimitFunction;
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    // A node may have many calls waiting at once, which is no leak.
    setMaxListeners(0, signal);
    // The signal only ends the wait. A call that ignores it is still running, so it keeps its slot.
    const leave = (): void => reject(signal.reason);
    signal.addEventListener("abort", leave, { once: true });
    void queue(async () => {
      signal.removeEventListener("abort", leave);
      if (signal.aborted) leave();
      else await new Promise<void>(resolve);
    });
  });
}
