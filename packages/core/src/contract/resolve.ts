import { type Capability, hasEffects, isCapability } from "../capability/capability.ts";
import { type EffectClass, RISK_CLASSES, worst } from "../capability/risk.ts";
import { plainSelector } from "../capability/selector.ts";
import type { Fields } from "../state/containers.ts";
import type { Origin } from "../state/key.ts";
import {
  type Behaviour,
  CHECKPOINT_POLICIES,
  type ContextPolicy,
  type ContractSpec,
  defaultContract,
  IDEMPOTENCIES,
  type NodeContract,
  type NodeKind,
  RECOVERABILITIES,
  SIDE_EFFECT_CLASSES,
} from "./contract.ts";

const SIDE_EFFECT_OF: Readonly<Record<EffectClass, NodeContract["sideEffectClass"]>> = {
  "context-insertion": "context",
  "process-spawn": "local",
  "session-creation": "external",
  "network-egress": "external",
  "credential-use": "external",
  "filesystem-mutation": "external",
  "external-state-change": "external",
};

type Keys = Pick<ContextPolicy, "readKeys" | "writeKeys">;

/** The defaults of the kind, then what its tools imply, then what the node states. The spec must be valid. */
export function resolveContract(kind: NodeKind, spec: ContractSpec | undefined, keys: Keys): NodeContract {
  const contract = defaultContract(kind);
  contract.contextPolicy = keys;
  if (spec === undefined) return contract;

  const { requiredCapabilities, contextPolicy, acceptsUntrusted, sideEffectClass } = spec;
  if (kind === "tool" && requiredCapabilities?.length && requiredCapabilities.every(isCapability)) {
    Object.assign(contract, classify(requiredCapabilities));
  }
  const statesAnEffect = sideEffectClass === "local" || sideEffectClass === "external";
  if (statesAnEffect && contract.idempotency === "replay-safe") contract.idempotency = "unknown";
  layOver(contract, spec);
  if (requiredCapabilities) contract.requiredCapabilities = requiredCapabilities.map(plainSelector);
  if (contextPolicy) contract.contextPolicy = layOver({ ...keys }, contextPolicy);
  if (acceptsUntrusted) {
    const { keys: waived = [], route = false, results } = acceptsUntrusted;
    contract.acceptsUntrusted = { keys: [...new Set(waived)].sort(), route, ...(results && { results }) };
  }
  return contract;
}

/** Sets the fields that have a value. Lists are copied, so that a later change to the spec does not reach the contract. */
function layOver<Target extends object>(target: Target, stated: object): Target {
  for (const name in stated) {
    const value = (stated as Fields)[name];
    if (value !== undefined) (target as Fields)[name] = Array.isArray(value) ? [...value] : value;
  }
  return target;
}

function classify(capabilities: readonly Capability[]): Behaviour {
  const effects = capabilities.flatMap(({ kind, effects }) => (kind === "tool" ? effects : []));
  const sideEffects = effects.map((effect) => SIDE_EFFECT_OF[effect]);
  const risks = capabilities.map(({ risk }) => risk);
  return {
    sideEffectClass: worst(SIDE_EFFECT_CLASSES, sideEffects),
    idempotency: capabilities.every(({ replaySafe }) => replaySafe) ? "replay-safe" : "single-shot",
    maxRiskClass: worst(RISK_CLASSES, risks),
  };
}

/**
 * What a node's tools do outside the run, where its `contract` hides that: only a tool node's is derived from its tools.
 * A selector may stand for any tool, unless the node's own `spec` or its kind rules that out.
 */
export function toolEffectOf(
  kind: NodeKind,
  spec: ContractSpec,
  contract: NodeContract,
): "reaches" | "changes" | undefined {
  if (contract.sideEffectClass !== "none" && contract.sideEffectClass !== "context") return undefined;
  const tools = spec.requiredCapabilities?.filter((selector) => selector.kind === "tool") ?? [];
  const known = tools.filter(isCapability);
  if (known.some(({ risk }) => risk === "destructive")) return "changes";
  if (kind !== "system" || spec.sideEffectClass !== undefined) return undefined;
  const { maxRiskClass = "destructive" } = contract;
  const hasUnknown = known.length < tools.length && maxRiskClass !== "read-only";
  if (hasUnknown && maxRiskClass === "destructive") return "changes";
  return hasUnknown || known.some(hasEffects) ? "reaches" : undefined;
}

/** A graph or fork as a whole: the worst of its parts, and all of their needs. */
export function combineContracts(parts: readonly NodeContract[], keys: Keys): NodeContract {
  const all = <Field extends keyof NodeContract>(field: Field): NodeContract[Field][] =>
    parts.map((part) => part[field]);
  return {
    sideEffectClass: worst(SIDE_EFFECT_CLASSES, all("sideEffectClass")),
    idempotency: worst(IDEMPOTENCIES, all("idempotency")),
    preferredPlacement: "any",
    checkpointPolicy: worst(CHECKPOINT_POLICIES, all("checkpointPolicy")),
    recoverability: worst(RECOVERABILITIES, all("recoverability")),
    requiredCapabilities: all("requiredCapabilities").flat(),
    contextPolicy: keys,
  };
}

/** The origin of everything that a node writes. It follows from the contract, so a node cannot claim another. */
export function originOf(kind: NodeKind, { requiredCapabilities }: NodeContract): Origin {
  if (kind === "human") return "user";
  if (kind === "receive") return "input";
  if (kind === "stream" || requiredCapabilities.some((selector) => selector.kind === "model")) return "llm";
  return kind === "tool" || requiredCapabilities.length > 0 ? "tool" : "system";
}
