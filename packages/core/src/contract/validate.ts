import { RISK_CLASSES, TRUST_CLASSES } from "../capability/risk.ts";
import { selectorProblems } from "../capability/selector.ts";
import { isPlainObject } from "../state/containers.ts";
import { MEMORY_CLASSES } from "../state/key.ts";
import { notACount, outsideSet, unknownFields } from "../wording.ts";
import {
  CHECKPOINT_POLICIES,
  type ContractSpec,
  IDEMPOTENCIES,
  PLACEMENTS,
  RECOVERABILITIES,
  SIDE_EFFECT_CLASSES,
} from "./contract.ts";

const CLASSES = [
  ["sideEffectClass", "side effect class", SIDE_EFFECT_CLASSES],
  ["idempotency", "idempotency", IDEMPOTENCIES],
  ["preferredPlacement", "preferred placement", PLACEMENTS],
  ["checkpointPolicy", "checkpoint policy", CHECKPOINT_POLICIES],
  ["recoverability", "recoverability", RECOVERABILITIES],
  ["maxRiskClass", "max risk class", RISK_CLASSES],
  ["requiredTrustClass", "required trust class", TRUST_CLASSES],
] as const;
const FIELDS = [...CLASSES.map(([field]) => field), "requiredCapabilities", "contextPolicy", "acceptsUntrusted"];

/** Everything wrong with a stated contract, each worded to follow `node "x" has`. */
export function contractProblems(spec: ContractSpec | undefined): string[] {
  if (spec === undefined) return [];
  if (!isPlainObject(spec)) return ["a contract that is not an object."];
  const { requiredCapabilities = [], contextPolicy = {} } = spec;
  return [
    ...unknownFields("contract field", spec, FIELDS),
    ...CLASSES.flatMap(([field, what, set]) => (spec[field] === undefined ? [] : outsideSet(what, spec[field], set))),
    ...(Array.isArray(requiredCapabilities)
      ? requiredCapabilities.flatMap(selectorProblems)
      : ["requiredCapabilities that are not a list."]),
    ...policyProblems(contextPolicy),
    ...waiverProblems(spec.acceptsUntrusted),
  ];
}

function waiverProblems(waiver: ContractSpec["acceptsUntrusted"]): string[] {
  if (waiver === undefined) return [];
  const form = 'Write it like { keys: ["summary"], route: true }.';
  const { keys = [], route = false } = waiver ?? {};
  if (!isPlainObject(waiver) || !Array.isArray(keys) || typeof route !== "boolean") {
    return [`a malformed acceptsUntrusted. ${form}`];
  }
  return [
    ...unknownFields("acceptsUntrusted field", waiver, ["keys", "route"]),
    ...(keys.length > 0 || route ? [] : [`an acceptsUntrusted that names nothing. ${form}`]),
  ];
}

function policyProblems(policy: NonNullable<ContractSpec["contextPolicy"]>): string[] {
  if (!isPlainObject(policy)) return ["a context policy that is not an object."];
  const { memoryClasses = [], maxEntryBytes, maxCollectionItems } = policy;
  return [
    ...unknownFields("context policy field", policy, ["memoryClasses", "maxEntryBytes", "maxCollectionItems"]),
    ...(Array.isArray(memoryClasses)
      ? memoryClasses.flatMap((name) => outsideSet("context policy memory class", name, MEMORY_CLASSES))
      : ["a context policy whose memoryClasses are not a list."]),
    ...notACount("context policy maxEntryBytes", maxEntryBytes),
    ...(maxCollectionItems === 0 ? [] : notACount("context policy maxCollectionItems", maxCollectionItems)),
  ];
}
