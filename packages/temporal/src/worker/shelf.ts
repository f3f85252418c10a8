import { type NodePlan, PactError, type Registry, type Sealed } from "pactgraph";
import { allNodes, quote } from "pactgraph/internal/scheduler";
import { clearToRun, type Placing, type Program, programOf } from "pactgraph/internal/visit";
import type { Ticket } from "../protocol.ts";

/** A graph as one run uses it. */
export interface Held extends Program {
  /** By path in the plan. */
  readonly nodes: ReadonlyMap<string, NodePlan>;
  readonly placing: Placing;
}

/** Temporal's history does a journal's job. */
const JOURNAL = { durable: true };

/** The graphs that a worker holds. Throws `preflight_failed` for one that its registry cannot serve. */
export class Shelf {
  readonly #registry: Registry;
  readonly #graphs = new Map<string, Omit<Held, "placing"> & { placings: Map<string, Placing> }>();

  constructor(graphs: readonly Sealed[], registry: Registry) {
    this.#registry = registry;
    for (const sealed of new Set(graphs)) {
      const { plan, code } = programOf(sealed);
      clearToRun(plan, { registry, journal: JOURNAL });
      const key = sealed.fingerprint + plan.graph;
      if (this.#graphs.has(key)) {
        const problem = `Two of the worker's graphs have the name ${quote(plan.graph)} and the same fingerprint`;
        throw new PactError("options_invalid", `${problem}, so a run could get either's code. Rename one.`);
      }
      const nodes = new Map(allNodes(plan).map((node) => [node.path, node]));
      this.#graphs.set(key, { plan, code, nodes, placings: new Map() });
    }
  }

  /** Throws if this worker lacks the run's graph, or a capability that the run has chosen. */
  open({ graph, fingerprint, choices }: Ticket): Held {
    const held = this.#graphs.get(fingerprint + graph);
    if (held === undefined) {
      const problem = `The workers on this task queue do not hold the graph ${quote(graph)} with the run's fingerprint`;
      throw new PactError("graph_changed", `${problem} (${fingerprint.slice(0, 12)}). Start a worker that has it.`);
    }
    const key = JSON.stringify(choices);
    const placing =
      held.placings.get(key) ?? clearToRun(held.plan, { registry: this.#registry, journal: JOURNAL }, choices);
    held.placings.set(key, placing);
    return { ...held, placing };
  }
}
