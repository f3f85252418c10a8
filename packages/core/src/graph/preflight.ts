import { EMPTY_REGISTRY, isRegistry, type Registry } from "../capability/registry.ts";
import { type Issue, PactError, refusal } from "../errors.ts";
import { quote } from "../wording.ts";
import { issueAt, type Placement, type Placing, place } from "./placement.ts";
import { allVisits, type Choice, derived, type GraphPlan, type VisitPlan } from "./plan.ts";
import { nodeWarnings } from "./warnings.ts";

/** Whether a graph can run with what it was given, and which capabilities it would use. */
export interface PreflightReport {
  ok: boolean;
  issues: readonly Issue[];
  placements: readonly Placement[];
  /** Each node that has `acceptsUntrusted`. */
  waivers: readonly Waiver[];
}

/** What untrusted content an effect's author has let it take. */
export interface Waiver {
  node: string;
  keys: readonly string[];
  route: boolean;
  results?: true;
}

/** The part of a run's options that preflight looks at. */
export interface Provisions {
  readonly registry?: Registry | undefined;
  readonly journal?: { readonly durable: boolean } | undefined;
  readonly onQuestion?: unknown;
}

// Plans and registries are immutable, so each pair is placed once however many runs it serves.
const placings = derived((plan: GraphPlan) => derived((registry: Registry) => place(plan, registry)));
const issuesOf = derived((plan: GraphPlan) =>
  derived((placing: Placing) => [...placing.issues, ...nodeWarnings(plan, placing).filter(({ blocking }) => blocking)]),
);
const mayNeedJournal = derived((plan: GraphPlan) => allVisits(plan).filter((node) => journalNeed(node, false)));

export function reportOn(plan: GraphPlan, provisions: Provisions): PreflightReport {
  const placing = placings(plan)(registryOf(provisions));
  const issues = [...placing.issues, ...journalIssues(plan, provisions), ...nodeWarnings(plan, placing)];
  const ok = !issues.some(({ blocking }) => blocking);
  return structuredClone({ ok, issues, placements: placing.placements, waivers: allVisits(plan).flatMap(waiverOf) });
}

function waiverOf({ path: node, contract }: VisitPlan): Waiver[] {
  const { keys = [], route = false, results } = contract.acceptsUntrusted ?? {};
  return contract.acceptsUntrusted ? [{ node, keys, route, ...(results && { results }) }] : [];
}

/** The placing for a run that is about to start or go on. Throws if anything blocks. */
export function clearToRun(plan: GraphPlan, provisions: Provisions, kept?: readonly Choice[]): Placing {
  const registry = registryOf(provisions);
  const placing = kept?.length ? place(plan, registry, kept) : placings(plan)(registry);
  const placed = issuesOf(plan)(placing);
  const issues = provisions.journal ? placed : [...placed, ...journalIssues(plan, provisions)];
  if (!issues.some(({ blocking }) => blocking)) return placing;
  const blockingFirst = issues.toSorted((a, b) => Number(b.blocking) - Number(a.blocking));
  throw refusal("preflight_failed", `The graph ${quote(plan.graph)} cannot run:`, structuredClone(blockingFirst));
}

export function registryOf({ registry = EMPTY_REGISTRY }: Provisions): Registry {
  if (isRegistry(registry)) return registry;
  throw new PactError("options_invalid", "The registry option is not a registry. Make it with createRegistry([…]).");
}

function journalIssues(plan: GraphPlan, { journal, onQuestion }: Provisions): Issue[] {
  return mayNeedJournal(plan).flatMap((node) => {
    const need = journalNeed(node, onQuestion !== undefined);
    if (need === undefined || journal?.durable) return [];
    return journal
      ? issueAt(node, "journal_not_durable", `${need}, but the journal does not outlive this process.`, false)
      : issueAt(node, "journal_required", `${need}, but the run has no journal. Pass the journal option.`, true);
  });
}

function journalNeed({ kind, contract, flow }: VisitPlan, answeredHere: boolean): string | undefined {
  // Where nobody can be asked, its agent refuses the call.
  if (flow?.inAgent === "added") return undefined;
  if (contract.checkpointPolicy === "required") return "requires a checkpoint";
  if (contract.recoverability === "persisted") return "requires persisted recovery";
  if (kind === "receive") return "must wait for its message";
  return kind === "human" && !answeredHere ? "must wait for its answer, as there is no onQuestion" : undefined;
}
