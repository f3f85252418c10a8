import * as v from "valibot";
import { RISK_CLASSES, TRUST_CLASSES } from "../capability/risk.ts";
import { selectorProblems } from "../capability/selector.ts";
import { optionProblems, type Rules, rule } from "../options.ts";
import { isPlainObject } from "../state/containers.ts";
import { MEMORY_CLASSES } from "../state/key.ts";
import type { ContractSpec } from "./contract.ts";
import { CHECKPOINT_POLICIES, IDEMPOTENCIES, PLACEMENTS, RECOVERABILITIES, SIDE_EFFECT_CLASSES } from "./contract.ts";

const WAIVER = 'an object like { keys: ["summary"], route: true }';

const CONTRACT: Rules<ContractSpec> = {
  sideEffectClass: rule.oneOf(SIDE_EFFECT_CLASSES),
  idempotency: rule.oneOf(IDEMPOTENCIES),
  preferredPlacement: rule.oneOf(PLACEMENTS),
  checkpointPolicy: rule.oneOf(CHECKPOINT_POLICIES),
  recoverability: rule.oneOf(RECOVERABILITIES),
  maxRiskClass: rule.oneOf(RISK_CLASSES),
  requiredTrustClass: rule.oneOf(TRUST_CLASSES),
  requiredCapabilities: rule.listOf(rule.any),
  contextPolicy: rule.nested<ContractSpec["contextPolicy"]>({
    memoryClasses: rule.listOf(rule.oneOf(MEMORY_CLASSES)),
    maxEntryBytes: rule.count,
    maxCollectionItems: v.lazy((items) => (items === 0 ? rule.any : rule.count)),
  }),
  acceptsUntrusted: v.pipe(
    rule.such(isPlainObject, WAIVER),
    rule.nested<Waiver>({ keys: rule.listOf(rule.any), route: rule.flag, results: rule.flag }),
  ),
};

type Waiver = NonNullable<ContractSpec["acceptsUntrusted"]>;

/** Everything wrong with a stated contract, each worded to follow `node "x" has`. */
export function contractProblems(spec: ContractSpec | undefined): string[] {
  if (spec === undefined) return [];
  if (!isPlainObject(spec)) return ["a contract that is not an object."];
  const problems = optionProblems<ContractSpec>(spec, CONTRACT, "contract field");
  const { requiredCapabilities: selectors, acceptsUntrusted: waiver }: ContractSpec = spec;
  if (problems.length === 0 && waiver && !waiver.keys?.length && !waiver.route && !waiver.results) {
    problems.push(`an acceptsUntrusted that names nothing. Use ${WAIVER}.`);
  }
  return Array.isArray(selectors) ? [...problems, ...selectors.flatMap(selectorProblems)] : problems;
}
