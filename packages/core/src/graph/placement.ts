import { type Capability, reachesOutside } from "../capability/capability.ts";
import { isInert } from "../capability/inert.ts";
import type { Registry } from "../capability/registry.ts";
import { compareRisk, compareTrust } from "../capability/risk.ts";
import { describeSelector, matches, type Selector, selectorKey } from "../capability/selector.ts";
import type { NodeContract } from "../contract/contract.ts";
import type { Issue } from "../errors.ts";
import { didYouMean, quote } from "../wording.ts";
import { trustOf } from "./fingerprint.ts";
import { allVisits, type Choice, type GraphPlan, type VisitPlan } from "./plan.ts";
import { differsFromSealed, flowIssues } from "./untrusted/check.ts";
import { chosen, isStrict } from "./untrusted/facts.ts";

/** The capability chosen for one of a node's selectors. */
export interface Placement {
  node: string;
  selected: string;
  /** The matches that meet the contract, best first. */
  candidates: readonly string[];
  reason: string;
}

/** A node's capabilities by `selectorKey`. */
export type Bindings = ReadonlyMap<string, Capability | undefined>;

export interface Placing {
  readonly issues: readonly Issue[];
  readonly placements: readonly Placement[];
  readonly choices: readonly Choice[];
  /** By path in the plan. */
  readonly bindings: ReadonlyMap<string, Bindings>;
}

/** Chooses a capability for every selector in the plan. A run that has chosen before passes what it `kept`. */
export function place(plan: GraphPlan, registry: Registry, kept: readonly Choice[] = []): Placing {
  const earlier = new Map(kept.map((choice) => [choice.selector + choice.node, choice]));
  const issues: Issue[] = [];
  const placements: Placement[] = [];
  const choices: Choice[] = [];
  const bindings = new Map<string, Bindings>();

  for (const node of allVisits(plan)) {
    const { requiredCapabilities, requiredTrustClass } = node.contract;
    if (requiredCapabilities.length === 0 && requiredTrustClass === undefined) continue;
    const own: Issue[] = [];
    const bound = new Map<string, Capability | undefined>();
    for (const selector of requiredCapabilities) {
      const key = selectorKey(selector);
      const before = earlier.get(key + node.path);
      const pinned = before?.selected;
      const ranked = pinned === null ? [] : rank(node, pinned ? { ...selector, id: pinned } : selector, registry, own);
      const [best] = ranked;
      bound.set(key, best);
      choices.push({
        node: node.path,
        selector: key,
        selected: best?.id ?? null,
        ...(plan.flow && best && factsOf(best)),
      });
      if (best === undefined) continue;
      const worsening = plan.flow && before && worseningOf(before, best);
      if (worsening) {
        const message = `uses ${quote(best.id)}, which has ${worsening} since the run chose it. Resume with migrate: {}.`;
        own.push(issueAt(node, "untrusted_flow", message, true));
      }
      const candidates = ranked.map(({ id }) => id);
      placements.push({ node: node.path, selected: best.id, candidates, reason: reasonFor(ranked, node.contract) });
    }
    checkTrustFloor(node, registry, own);
    issues.push(...own);
    bindings.set(node.path, bound);
  }
  const tools = plan.flow && chosen(choices);
  if (tools && differsFromSealed(plan, tools)) for (const issue of flowIssues(plan, tools)) issues.push(issue);
  return { issues, placements, choices, bindings };
}

function factsOf(capability: Capability): Pick<Choice, "trusted" | "acts" | "inert" | "described"> {
  return {
    ...(capability.trustedResult && { trusted: true }),
    ...(reachesOutside(capability) && { acts: true }),
    ...(isInert(capability) && { inert: true }),
    ...(capability.untrustedDescription && { described: true }),
  };
}

/** A run follows sources by what it stored of its tools, so it cannot go on with one that is worse than that. */
function worseningOf({ trusted, acts, inert }: Choice, tool: Capability): string | undefined {
  if (trusted && !tool.trustedResult) return "lost its trustedResult";
  if (inert && !isInert(tool) && !tool.trustedResult) return "come to return free text";
  return !acts && reachesOutside(tool) ? "gained effects" : undefined;
}

/** Whether the registry has a worse capability under an id that the run has chosen. */
export function hasGotWorse(plan: GraphPlan, choices: readonly Choice[], { capabilities }: Registry): boolean {
  if (plan.flow === undefined) return false;
  const byId = new Map<string | null, Capability>(capabilities.map((capability) => [capability.id, capability]));
  return choices.some(
    (choice) => byId.has(choice.selected) && worseningOf(choice, byId.get(choice.selected) as Capability),
  );
}

/**
 * Whether a run of this same graph must move to it by itself: `trust` is the `trustOf` its own plan. A strict run does not
 * move for a capability that has got worse, as preflight refuses that.
 */
export function isOutdated(plan: GraphPlan, trust: string, choices: readonly Choice[], registry: Registry): boolean {
  return trust !== trustOf(plan) || (!isStrict(plan) && hasGotWorse(plan, choices, registry));
}

/**
 * For a run that moves to another plan. It supposes the worst of each choice, so that none counts as having got worse.
 * With a registry, it leaves out those that cannot be had there, for preflight to make again.
 */
export function choicesToKeep(choices: readonly Choice[], registry: Registry | undefined): Choice[] {
  const ids = registry && new Set<string | null>(registry.capabilities.map(({ id }) => id));
  return choices
    .filter(({ selected }) => ids?.has(selected) ?? true)
    .map(({ node, selector, selected }) => ({ node, selector, selected, acts: true }));
}

type Criterion = (a: Capability, b: Capability, contract: NodeContract) => number;

const CRITERIA: readonly (readonly [reason: string, compare: Criterion])[] = [
  ["it has the highest trust", (a, b) => compareTrust(b.trustClass, a.trustClass)],
  ["it has the lowest risk among the most trusted", (a, b) => compareRisk(a.risk, b.risk)],
  ["it suits the preferred placement", (a, b, contract) => Number(suits(b, contract)) - Number(suits(a, contract))],
  ["its id comes first among equals", (a, b) => (a.id < b.id ? -1 : 1)],
];

function suits(capability: Capability, { preferredPlacement }: NodeContract): boolean {
  if (preferredPlacement === "sticky-session") return capability.session !== undefined;
  return capability.location === preferredPlacement;
}

function reasonFor([best, second]: readonly Capability[], contract: NodeContract): string {
  const deciding = best && second && CRITERIA.find(([, compare]) => compare(best, second, contract) !== 0);
  return deciding?.[0] ?? "it is the only match that meets the contract";
}

function rank(node: VisitPlan, selector: Selector, registry: Registry, issues: Issue[]): Capability[] {
  const { contract } = node;
  const matching = registry.capabilities.filter((capability) => matches(selector, capability));
  const ranked = matching
    .filter((capability) => objections(capability, contract).length === 0)
    .sort((a, b) => CRITERIA.reduce((order, [, compare]) => order || compare(a, b, contract), 0));
  const [best] = ranked;
  const needs = (): string => `needs ${describeSelector(selector)}`;

  if (matching.length === 0) {
    const known = registry.capabilities.map((capability) => (selector.id ? capability.id : capability.name));
    const hint = didYouMean(
      selector.id ?? selector.name,
      known.filter((name) => name !== selector.name),
    );
    const { optional, mustExist = false } = selector;
    const otherwise = mustExist ? ", or list it as { tool, optional: true } to run without it" : "";
    const message = `${needs()}, but the registry has none. Add one with createRegistry${otherwise}.${hint}`;
    issues.push(issueAt(node, "capability_missing", message, !optional || mustExist));
  } else if (best === undefined) {
    const reasons = matching.map(
      (capability) => `${quote(capability.id)} ${objections(capability, contract).join(" and ")}`,
    );
    const message = `${needs()}, but ${reasons.join("; ")}. Register one that fits, or relax the contract.`;
    issues.push(issueAt(node, "capability_constraints_unsatisfied", message, !selector.optional));
  } else if (!best.replaySafe && contract.idempotency === "replay-safe") {
    const remedy = 'Declare idempotency "single-shot", or mark the tool idempotent if it is.';
    const message = `says that it is replay-safe, but ${quote(best.id)} is not. ${remedy}`;
    issues.push(issueAt(node, "contract_understated", message, true));
  }
  return ranked;
}

function objections({ risk, trustClass }: Capability, { maxRiskClass, requiredTrustClass }: NodeContract): string[] {
  const found: string[] = [];
  if (maxRiskClass && compareRisk(risk, maxRiskClass) > 0) {
    found.push(`has the risk ${quote(risk)}, above the ceiling ${quote(maxRiskClass)}`);
  }
  if (requiredTrustClass && compareTrust(trustClass, requiredTrustClass) < 0) {
    found.push(`has the trust ${quote(trustClass)}, below the floor ${quote(requiredTrustClass)}`);
  }
  return found;
}

function checkTrustFloor(node: VisitPlan, registry: Registry, issues: Issue[]): void {
  const { requiredTrustClass: floor, requiredCapabilities } = node.contract;
  const code = "capability_constraints_unsatisfied";
  if (floor === undefined || issues.some((issue) => issue.code === code)) return;
  if (registry.capabilities.some(({ trustClass }) => compareTrust(trustClass, floor) >= 0)) return;
  const blocking = requiredCapabilities.length === 0 || requiredCapabilities.some(({ optional }) => !optional);
  const message = `sets the trust floor ${quote(floor)}, which no registered capability meets. Register one that does.`;
  issues.push(issueAt(node, code, message, blocking));
}

export function issueAt({ path }: VisitPlan, code: string, predicate: string, blocking: boolean): Issue {
  return { code, message: `node ${quote(path)} ${predicate}`, node: path, blocking };
}
