// What each key of one graph may hold at each place in it.
import { type GraphPlan, indexKeys } from "../plan.ts";
import { type Net, Vertex, vertexFor } from "./net.ts";
import { byEviction, type Keys, type Site, writtenIn } from "./rules.ts";

/** What a node leaves behind: a label for each key that it may write, and the route on which a subgraph ends. */
export interface Left {
  readonly site: Site<Vertex>;
  readonly written: ReadonlyMap<string, Vertex | undefined>;
  readonly inner?: Vertex | undefined;
}

/** A way into a place: the graph's start, an edge or an error route. */
export interface Arrival {
  readonly route: Vertex | undefined;
  readonly keys: Keys<Vertex>;
}

/** Steps that looking back may take, in all and for each edge. */
export const ALLOWANCE = { base: 100_000, perArrival: 16 };

/** A node's beginning or a graph's end, where arrivals meet. */
export interface Place extends Keys<Vertex> {
  readonly route: Vertex;
  readonly arrivals: Arrival[];
}

/**
 * A key is followed back along the edges, so a value counts only where it can be. That could take nodes times keys
 * steps. Past a budget, a key is therefore taken to hold all that it holds anywhere in its graph, which is safe too.
 */
export class Places {
  readonly #net: Net;
  readonly #graph: GraphPlan;
  readonly #entry: Keys<Vertex>;
  /** Shared by the graphs of one plan. */
  readonly #budget: { steps: number };
  readonly #changing: ReadonlySet<string>;
  readonly #pending: { vertex: Vertex; place: Place; key: string }[] = [];
  readonly #anywhere = new Map<string, Vertex>();
  readonly #evictions = new Vertex();

  constructor(net: Net, graph: GraphPlan, entry: Keys<Vertex>, budget: { steps: number }) {
    this.#net = net;
    this.#graph = graph;
    this.#entry = entry;
    this.#budget = budget;
    this.#changing = new Set([...writtenIn(graph), ...indexKeys(graph.keys).ephemeral]);
  }

  add(): Place {
    let known: Map<string, Vertex> | undefined;
    const place: Place = {
      route: new Vertex(),
      arrivals: [],
      sourcesOf: (key) => {
        if (!this.#changing.has(key)) return this.#entry.sourcesOf(key);
        known ??= new Map();
        return vertexFor(known, key, (vertex) => this.#pending.push({ vertex, place, key }));
      },
    };
    return place;
  }

  arrive(place: Place, arrival: Arrival): void {
    place.route.take(arrival.route);
    place.arrivals.push(arrival);
    this.#budget.steps += ALLOWANCE.perArrival;
  }

  /** The keys once a node has finished. */
  after({ site, written }: Left): Keys<Vertex> {
    const { byName, ephemeral } = indexKeys(this.#graph.keys);
    const evicting = ephemeral.length > 0 ? byEviction(this.#net, site) : undefined;
    this.#evictions.take(evicting);
    for (const [key, label] of written) vertexFor(this.#anywhere, key).take(label);
    return {
      sourcesOf: (key) => {
        const label = written.has(key) ? written.get(key) : site.keys.sourcesOf(key);
        return byName.get(key)?.memoryClass === "ephemeral" ? this.#net.join(label, evicting) : label;
      },
    };
  }

  /** All that a key ever holds. It is complete once `connect` has run. */
  anywhere(key: string): Vertex {
    return vertexFor(this.#anywhere, key);
  }

  /** Once every arrival is known: connects each label that was asked for to those before it. */
  connect(): void {
    for (const key of indexKeys(this.#graph.keys).ephemeral) this.anywhere(key).take(this.#evictions);
    for (const [key, vertex] of this.#anywhere) vertex.take(this.#entry.sourcesOf(key));
    for (const { vertex, place, key } of this.#pending) {
      if (this.#budget.steps < place.arrivals.length) {
        vertex.take(this.anywhere(key));
        continue;
      }
      this.#budget.steps -= place.arrivals.length;
      for (const { keys } of place.arrivals) vertex.take(keys.sourcesOf(key));
    }
  }
}
