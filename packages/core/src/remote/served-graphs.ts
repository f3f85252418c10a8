import type { Registry } from "../capability/registry.ts";
import type { RunOptions } from "../driver/options.ts";
import { PactError } from "../errors.ts";
import { trustOf } from "../graph/fingerprint.ts";
import { choicesToKeep, isOutdated } from "../graph/placement.ts";
import type { Choice, GraphPlan } from "../graph/plan.ts";
import { clearToRun, registryOf } from "../graph/preflight.ts";
import { type Program, programOf, type Sealed } from "../graph/seal.ts";
import type { RunLimits } from "../limits.ts";
import { quote } from "../wording.ts";
import { RemoteJobs } from "./jobs.ts";

/** What a job says of its run, so that a worker can tell whether it can serve it. */
export interface RunReference {
  readonly graph: string;
  readonly fingerprint: string;
  /** The plan's `trustOf`, if it trusts anything. */
  readonly trust?: string;
  readonly limits: RunLimits;
  readonly choices: readonly Choice[];
}

/** A worker's graph, as one run uses it. */
export interface ServedRun {
  readonly jobs: RemoteJobs;
  readonly choices: readonly Choice[];
  /**
   * The worker's own plan, if the run is outdated: its plan or its choices say something else of untrusted content than
   * this worker's graph and capabilities do. The `choices` are then those for this plan.
   */
  readonly moveTo: { readonly plan: GraphPlan; readonly trust: string } | undefined;
}

type Fit = ReturnType<typeof clearToRun> & Pick<ServedRun, "moveTo">;
type Provided = Pick<RunOptions, "registry" | "logger" | "onEvent">;

/** Temporal's history does a journal's job, and its Updates a mailbox's. */
const JOURNAL = { durable: true, mailbox: true };

/** The graphs that a distant worker serves. Throws `preflight_failed` for one that its registry cannot. */
export class ServedGraphs {
  readonly #provided: Provided;
  readonly #registry: Registry;
  readonly #graphs = new Map<string, { program: Program; fits: Map<string, Fit> }>();

  constructor(graphs: readonly Sealed[], provided: Provided) {
    this.#provided = provided;
    this.#registry = registryOf(provided);
    for (const sealed of new Set(graphs)) {
      const program = programOf(sealed);
      const { plan } = program;
      clearToRun(plan, { registry: this.#registry, journal: JOURNAL });
      const key = sealed.fingerprint + plan.graph;
      if (this.#graphs.has(key)) {
        const problem = `Two of the worker's graphs have the name ${quote(plan.graph)} and the same fingerprint`;
        throw new PactError("options_invalid", `${problem}, so a run could get either's code. Rename one.`);
      }
      this.#graphs.set(key, { program, fits: new Map() });
    }
  }

  /** Throws if this worker lacks the run's graph, or a capability that the run has chosen. */
  open(runId: string, { graph, fingerprint, trust = "", limits, choices }: RunReference): ServedRun {
    const served = this.#graphs.get(fingerprint + graph);
    if (served === undefined) {
      const problem = `The workers on this task queue do not hold the graph ${quote(graph)} with the run's fingerprint`;
      throw new PactError("graph_changed", `${problem} (${fingerprint.slice(0, 12)}). Start a worker that has it.`);
    }
    const { program, fits } = served;
    const key = trust + JSON.stringify(choices);
    const fit = fits.get(key) ?? this.#fit(program.plan, trust, choices);
    fits.set(key, fit);
    const { logger, onEvent } = this.#provided;
    const jobs = new RemoteJobs({ ...program, ...fit, runId, limits, registry: this.#registry, logger, onEvent });
    return { ...fit, jobs };
  }

  #fit(plan: GraphPlan, trust: string, choices: readonly Choice[]): Fit {
    const registry = this.#registry;
    const moveTo = isOutdated(plan, trust, choices, registry) ? { plan, trust: trustOf(plan) } : undefined;
    const kept = moveTo ? choicesToKeep(choices, undefined) : choices;
    return { ...clearToRun(plan, { registry, journal: JOURNAL }, kept), moveTo };
  }
}
