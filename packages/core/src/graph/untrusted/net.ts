// The labels with which `seal` reasons: vertices, each standing for all the sources that have a path to it.
import { allNodes, type NodePlan } from "../plan.ts";
import { type Labels, ownSources, type Rule, type ToolsOf } from "./rules.ts";

/** The use of one rule. */
export interface Hop {
  readonly rule: Rule;
  readonly node: NodePlan;
  readonly key: string | undefined;
}

export class Vertex {
  readonly hop: Hop | undefined;
  readonly next: Vertex[] = [];
  /** Set by `spread`, if any source gets here: the nearest one, and the last hop on the way from it. */
  source: string | undefined = undefined;
  previous: Vertex | undefined = undefined;

  constructor(hop?: Hop) {
    this.hop = hop;
  }

  take(from: Vertex | undefined): this {
    from?.next.push(this);
    return this;
  }
}

export class Net implements Labels<Vertex> {
  readonly #toolsOf: ToolsOf;
  readonly #sources = new Map<string, Vertex>();
  readonly #called = new Map<NodePlan, Vertex | undefined>();
  readonly #mailboxes = new Map<string, Vertex>();

  constructor(toolsOf: ToolsOf) {
    this.#toolsOf = toolsOf;
  }

  join(a: Vertex | undefined, b: Vertex | undefined): Vertex | undefined {
    return a === undefined || b === undefined || a === b ? (a ?? b) : new Vertex().take(a).take(b);
  }

  source(name: string): Vertex {
    return vertexFor(this.#sources, name);
  }

  pass(rule: Rule, label: Vertex | undefined, node: NodePlan, key?: string): Vertex | undefined {
    return label && new Vertex({ rule, node, key }).take(label);
  }

  calledBy(node: NodePlan): Vertex | undefined {
    if (this.#called.has(node)) return this.#called.get(node);
    let called: Vertex | undefined;
    for (const part of allNodes(node)) {
      for (const name of ownSources(part, this.#toolsOf)) called = this.join(called, this.source(name));
      if (part.type === "visit" && part.topic !== undefined) called = this.join(called, this.mailbox(part.topic));
    }
    this.#called.set(node, called);
    return called;
  }

  /** What can decide which of a topic's messages is next. */
  mailbox(topic: string): Vertex {
    return vertexFor(this.#mailboxes, topic);
  }

  /** Marks what the sources reach. It goes breadth first, so that the path to each vertex is a short one. */
  spread(): void {
    const queue = [...this.#sources].map(([source, vertex]) => Object.assign(vertex, { source }) as Vertex);
    for (const from of queue) {
      for (const vertex of from.next) {
        if (vertex.source !== undefined) continue;
        vertex.source = from.source;
        vertex.previous = from.hop ? from : from.previous;
        queue.push(vertex);
      }
    }
  }

  /** Every source of each vertex, sorted. It takes one search for each source, so the check itself does without. */
  allSources(): Map<Vertex, string[]> {
    const found = new Map<Vertex, string[]>();
    for (const source of [...this.#sources.keys()].sort()) {
      const reached = new Set([this.source(source)]);
      for (const vertex of reached) {
        if (!found.get(vertex)?.push(source)) found.set(vertex, [source]);
        for (const next of vertex.next) reached.add(next);
      }
    }
    return found;
  }
}

export function vertexFor<Name>(known: Map<Name, Vertex>, name: Name, onNew?: (vertex: Vertex) => void): Vertex {
  let vertex = known.get(name);
  if (vertex === undefined) {
    vertex = new Vertex();
    known.set(name, vertex);
    onNew?.(vertex);
  }
  return vertex;
}
