import type { RiskClass, TrustClass } from "../capability/risk.ts";
import type { Selector } from "../capability/selector.ts";
import { PactError } from "../errors.ts";
import type { MemoryClass } from "../state/key.ts";
import { outsideSet } from "../wording.ts";

// Each set that has an order is listed mildest first.
export const SIDE_EFFECT_CLASSES = ["none", "context", "local", "external", "human"] as const;
export const IDEMPOTENCIES = ["replay-safe", "unknown", "single-shot"] as const;
export const PLACEMENTS = ["any", "local", "remote", "sticky-session"] as const;
export const CHECKPOINT_POLICIES = ["none", "preferred", "required"] as const;
export const RECOVERABILITIES = ["none", "in-process", "persisted"] as const;

/** What a node may touch in the state. */
export interface ContextPolicy {
  readKeys: readonly string[];
  writeKeys: readonly string[];
  /** The node may read and write only keys of these classes. */
  memoryClasses?: readonly MemoryClass[];
  maxEntryBytes?: number;
  maxCollectionItems?: number;
}

/** What a node reads, writes, needs and does. */
export interface NodeContract {
  sideEffectClass: (typeof SIDE_EFFECT_CLASSES)[number];
  idempotency: (typeof IDEMPOTENCIES)[number];
  preferredPlacement: (typeof PLACEMENTS)[number];
  checkpointPolicy: (typeof CHECKPOINT_POLICIES)[number];
  recoverability: (typeof RECOVERABILITIES)[number];
  requiredCapabilities: readonly Selector[];
  maxRiskClass?: RiskClass;
  requiredTrustClass?: TrustClass;
  contextPolicy: ContextPolicy;
  /**
   * Lets an effect read untrusted content in these `keys`. With `route` it may run because untrusted content chose so,
   * and with `results` it may act on what its own tools or topic bring in.
   */
  acceptsUntrusted?: { keys?: readonly string[]; route?: boolean; results?: boolean };
}

/** What a node states. Its `reads` and `writes` become the policy's key lists. */
export type ContractSpec = Partial<Omit<NodeContract, "contextPolicy">> & {
  contextPolicy?: Omit<ContextPolicy, "readKeys" | "writeKeys">;
};

/** Decides a node's default contract. Later releases may add kinds. */
export type NodeKind =
  "system" | "observation" | "conditional" | "human" | "tool" | "stream" | "sleep" | "receive" | "terminal";

export type Behaviour = Pick<NodeContract, "sideEffectClass" | "idempotency" | "maxRiskClass">;

/** The contract of a node that changes nothing outside the run. After a crash it simply runs again. */
export const PURE: Readonly<{ sideEffectClass: "none"; idempotency: "replay-safe" }> = Object.freeze({
  sideEffectClass: "none",
  idempotency: "replay-safe",
});

/** The contract of an effect that is safe to repeat, such as a payment that passes on its `idempotencyKey`. */
export const IDEMPOTENT: Readonly<{ sideEffectClass: "external"; idempotency: "replay-safe" }> = Object.freeze({
  sideEffectClass: "external",
  idempotency: "replay-safe",
});

/** The contract of an effect that must never be repeated. If it gives no result, the run waits for a person. */
export const SINGLE_SHOT: Readonly<{ sideEffectClass: "external"; idempotency: "single-shot" }> = Object.freeze({
  sideEffectClass: "external",
  idempotency: "single-shot",
});

const BEHAVIOUR_OF_KIND: Readonly<Record<NodeKind, Behaviour>> = {
  terminal: PURE,
  conditional: PURE,
  observation: PURE,
  system: PURE,
  sleep: PURE,
  receive: PURE,
  stream: { sideEffectClass: "context", idempotency: "replay-safe" },
  human: { sideEffectClass: "human", idempotency: "single-shot" },
  tool: { sideEffectClass: "external", idempotency: "unknown" },
};

/**
 * The contract of a node of this kind that states nothing.
 *
 * @example
 * const { idempotency } = defaultContract("tool");
 */
export function defaultContract(kind: NodeKind): NodeContract {
  if (!Object.hasOwn(BEHAVIOUR_OF_KIND, kind)) {
    const [problem] = outsideSet("node kind", kind, Object.keys(BEHAVIOUR_OF_KIND));
    throw new PactError("contract_invalid", `There is no default contract for the ${problem}`);
  }
  const { sideEffectClass, idempotency } = BEHAVIOUR_OF_KIND[kind];
  return {
    sideEffectClass,
    idempotency,
    preferredPlacement: "any",
    checkpointPolicy: "none",
    recoverability: "none",
    requiredCapabilities: [],
    contextPolicy: { readKeys: [], writeKeys: [] },
  };
}
