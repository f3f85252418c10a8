import { PactError, type Registry, type Sealed } from "pactgraph";
import { quote } from "pactgraph/internal/scheduler";
import { clearToRun, type Program, programOf } from "pactgraph/internal/visit";
import type { RunReference } from "../protocol.ts";

type Placing = ReturnType<typeof clearToRun>;

/** Temporal's history does a journal's job, and its Updates a mailbox's. */
const JOURNAL = { durable: true, mailbox: true };

/** The graphs that a worker serves. Throws `preflight_failed` for one that its registry cannot. */
export class ServedGraphs {
  readonly #registry: Registry;
  readonly #graphs = new Map<string, { program: Program; placings: Map<string, Placing> }>();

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
      this.#graphs.set(key, { program, placings: new Map() });
    }
  }

  /** A graph as one run uses it. Throws if this worker lacks it, or a capability that the run has chosen. */
  open({ graph, fingerprint, choices }: RunReference): Program & Placing {
    const served = this.#graphs.get(fingerprint + graph);
    if (served === undefined) {
      const problem = `The workers on this task queue do not hold the graph ${quote(graph)} with the run's fingerprint`;
      throw new PactError("graph_changed", `${problem} (${fingerprint.slice(0, 12)}). Start a worker that has it.`);
    }
    const { program, placings } = served;
    const key = JSON.stringify(choices);
    const placing =
      placings.get(key) ?? clearToRun(program.plan, { registry: this.#registry, journal: JOURNAL }, choices);
    placings.set(key, placing);
    return { ...program, ...placing };
  }
}
