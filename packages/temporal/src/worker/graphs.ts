import { type GraphPlan, PactError, type Registry, type Sealed } from "pactgraph";
import { choicesToKeep, clearToRun, isOutdated, type Program, programOf, quote } from "pactgraph/internal";
import type { RunReference } from "../protocol.ts";

/** A run is outdated if what it follows of untrusted content is not what this worker's graph and capabilities say. */
type Fit = ReturnType<typeof clearToRun> & { readonly isOutdated: boolean };

/** Temporal's history does a journal's job, and its Updates a mailbox's. */
const JOURNAL = { durable: true, mailbox: true };

/** The graphs that a worker serves. Throws `preflight_failed` for one that its registry cannot. */
export class ServedGraphs {
  readonly #registry: Registry;
  readonly #graphs = new Map<string, { program: Program; fits: Map<string, Fit> }>();

  constructor(graphs: readonly Sealed[], registry: Registry) {
    this.#registry = registry;
    for (const sealed of new Set(graphs)) {
      const program = programOf(sealed);
      const { plan } = program;
      clearToRun(plan, { registry, journal: JOURNAL });
      const key = sealed.fingerprint + plan.graph;
      if (this.#graphs.has(key)) {
        const problem = `Two of the worker's graphs have the name ${quote(plan.graph)} and the same fingerprint`;
        throw new PactError("options_invalid", `${problem}, so a run could get either's code. Rename one.`);
      }
      this.#graphs.set(key, { program, fits: new Map() });
    }
  }

  /** A graph as one run uses it. Throws if this worker lacks it, or a capability that the run has chosen. */
  open({ graph, fingerprint: version, choices }: RunReference): Program & Fit {
    const [fingerprint = "", trust = ""] = version.split(" ");
    const served = this.#graphs.get(fingerprint + graph);
    if (served === undefined) {
      const problem = `The workers on this task queue do not hold the graph ${quote(graph)} with the run's fingerprint`;
      throw new PactError("graph_changed", `${problem} (${fingerprint.slice(0, 12)}). Start a worker that has it.`);
    }
    const { program, fits } = served;
    const key = trust + JSON.stringify(choices);
    const fit = fits.get(key) ?? this.#fit(program.plan, trust, choices);
    fits.set(key, fit);
    return { ...program, ...fit };
  }

  #fit(plan: GraphPlan, trust: string, choices: RunReference["choices"]): Fit {
    const registry = this.#registry;
    const mustMove = isOutdated(plan, trust, choices, registry);
    const kept = mustMove ? choicesToKeep(choices, undefined) : choices;
    return { ...clearToRun(plan, { registry, journal: JOURNAL }, kept), isOutdated: mustMove };
  }
}
