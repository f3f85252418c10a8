import { MIGRATION, type Migration, type RunOptions } from "../../driver/options.ts";
import { clearToRun } from "../../graph/preflight.ts";
import { programOf, type Sealed } from "../../graph/seal.ts";
import type { ServedGraph } from "../../journal/queue.ts";
import { checkOptions, rule } from "../../options.ts";

/** A graph that a worker serves. With `migrate`, the worker also adopts the runs of its lower versions. */
export interface HeldGraph {
  readonly graph: Sealed;
  readonly migrate?: Migration | undefined;
}

/** The graphs that a worker holds. */
export class Graphs {
  readonly serves: readonly ServedGraph[];
  /** Highest version first. */
  readonly #held: readonly HeldGraph[];

  /** Throws `options_invalid`, `graph_invalid`, or `preflight_failed` for a graph that could never run here. */
  constructor(given: readonly (Sealed | HeldGraph)[], provisions: RunOptions) {
    const held = given.map((one): HeldGraph => (isHeld(one) ? one : { graph: one }));
    for (const one of held) {
      const { plan } = programOf(one.graph);
      checkOptions(one, { graph: rule.any, migrate: MIGRATION });
      clearToRun(plan, provisions);
    }
    this.#held = held.sort((a, b) => versionOf(b.graph) - versionOf(a.graph));
    this.serves = held.map(({ graph, migrate }) => ({
      graph: graph.plan.graph,
      fingerprint: graph.fingerprint,
      adoptsBelow: migrate ? versionOf(graph) : 0,
    }));
  }

  holds(sealed: Sealed): boolean {
    return this.#held.some(({ graph }) => graph === sealed);
  }

  /** The graph that a run most likely follows, before it has been read. */
  guess(name: string, fingerprint: string | undefined): Sealed | undefined {
    const named = this.#named(name);
    return (named.find(({ graph }) => graph.fingerprint === fingerprint) ?? named[0])?.graph;
  }

  /**
   * The run's own graph, or else the lowest version that adopts it. Versions that differ only in their code share a
   * fingerprint, and then the run's own version comes first.
   */
  find(stored: Pick<Sealed, "plan" | "fingerprint">): HeldGraph | undefined {
    const named = this.#named(stored.plan.graph);
    const same = named.filter(({ graph }) => graph.fingerprint === stored.fingerprint);
    return (
      same.find(({ graph }) => versionOf(graph) === versionOf(stored)) ??
      same[0] ??
      named.findLast(({ graph, migrate }) => migrate && versionOf(graph) > versionOf(stored))
    );
  }

  #named(name: string): HeldGraph[] {
    return this.#held.filter(({ graph }) => graph.plan.graph === name);
  }
}

export function versionOf({ plan }: Pick<Sealed, "plan">): number {
  return plan.version ?? 1;
}

function isHeld(given: Sealed | HeldGraph): given is HeldGraph {
  return typeof given === "object" && given !== null && "graph" in given;
}
