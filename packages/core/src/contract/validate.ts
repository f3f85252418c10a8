import { RISK_CLASSES, TRUST_CLASSES } from "../capability/risk.ts";
import { selectorProblems } from "../capability/selector.ts";
import { optionProblems, type Rule, type Rules, rule } from "../options.ts";
import { isPlainObject } from "../state/containers.ts";
import { MEMORY_CLASSES } from "../state/key.ts";
import { notACount, outsideSet } from "../wording.ts";
import {
  CHECKPOINT_POLICIES,
  type ContractSpec,
  IDEMPOTENCIES,
  PLACEMENTS,
  RECOVERABILITIES,
  SIDE_EFFECT_CLASSES,
} from "./contract.ts";

/** The messages name a field in plain words. */
function oneOf(words: string, allowed: readonly string[]): Rule {
  return (_, value) => outsideSet(words, value, allowed);
}

const CONTRACT: Rules<ContractSpec> = {
  sideEffectClass: oneOf("side effect class", SIDE_EFFECT_CLASSES),
  idempotency: oneOf("idempotency", IDEMPOTENCIES),
  preferredPlacement: oneOf("preferred placement", PLACEMENTS),
  checkpointPolicy: oneOf("checkpoint policy", CHECKPOINT_POLICIES),
  recoverability: oneOf("recoverability", RECOVERABILITIES),
  maxRiskClass: oneOf("max risk class", RISK_CLASSES),
  requiredTrustClass: oneOf("required trust class", TRUST_CLASSES),
  requiredCapabilities: (_, selectors) =>
    Array.isArray(selectors) ? selectors.flatMap(selectorProblems) : ["requiredCapabilities that are not a list."],
  contextPolicy: (_, policy) => optionProblems(policy as ContractSpec["contextPolicy"], POLICY, "context policy field"),
  acceptsUntrusted: (_, waiver) => waiverProblems(waiver as ContractSpec["acceptsUntrusted"]),
};

const POLICY: Rules<ContractSpec["contextPolicy"]> = {
  memoryClasses: rule.listOf(oneOf("context policy memory class", MEMORY_CLASSES)),
  maxEntryBytes: (name, bytes) => notACount(`context policy ${name}`, bytes),
  maxCollectionItems: (name, items) => (items === 0 ? [] : notACount(`context policy ${name}`, items)),
};

/** Everything wrong with a stated contract, each worded to follow `node "x" has`. */
export function contractProblems(spec: ContractSpec | undefined): string[] {
  if (spec === undefined) return [];
  if (!isPlainObject(spec)) return ["a contract that is not an object."];
  return optionProblems<ContractSpec>(spec, CONTRACT, "contract field");
}

function waiverProblems(waiver: ContractSpec["acceptsUntrusted"]): string[] {
  const form = 'Write it like { keys: ["summary"], route: true }.';
  const { keys = [], route = false, results = false } = waiver ?? {};
  if (!isPlainObject(waiver) || !Array.isArray(keys) || typeof route !== "boolean" || typeof results !== "boolean") {
    return [`a malformed acceptsUntrusted. ${form}`];
  }
  return [
    ...optionProblems<ContractSpec["acceptsUntrusted"]>(
      waiver,
      rule.known("keys", "route", "results"),
      "acceptsUntrusted field",
    ),
    ...(keys.length > 0 || route || results ? [] : [`an acceptsUntrusted that names nothing. ${form}`]),
  ];
}
