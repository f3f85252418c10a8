// The labels with which `seal` reasons: vertices, each standing for all the sources that have a path to it.
import { isChooser, isUntrusted, type Sources, sourcesFrom } from "../../state/sources.ts";
import { allNodes, type NodePlan, type VisitPlan } from "../plan.ts";
import { type CapabilitiesOf, errorSources, hasModel, inputSource, onArrival, ownSources } from "./facts.ts";
import { REWRITES, type Rule, type TaintLabels } from "./rules.ts";

/** The use of one rule. */
export interface Hop {
  readonly rule: Rule;
  readonly node: NodePlan;
  readonly key: string | undefined;
}

/** How a source has got to a vertex. */
export interface Way {
  /** The source, by the name that it has here. */
  readonly name: string;
  readonly vertex: Vertex;
  /** As far as the last hop before this vertex. */
  readonly previous: Way | undefined;
  /** The first node on the way whose model reads it. */
  readonly readAt?: VisitPlan | undefined;
}

export class Vertex {
  readonly hop: Hop | undefined;
  readonly next: Vertex[] = [];
  /** Set by `spread`: a short way for a source to get here, for each kind of name that it can have. */
  untrusted: Way | undefined = undefined;
  unread: Way | undefined = undefined;
  chooser: Way | undefined = undefined;

  constructor(hop?: Hop) {
    this.hop = hop;
  }

  take(from: Vertex | undefined): this {
    from?.next.push(this);
    return this;
  }
}

export class Net implements TaintLabels<Vertex> {
  readonly #capabilitiesOf: CapabilitiesOf;
  readonly surprisesAt: (node: NodePlan) => Vertex | undefined;
  readonly #sources = new Map<string, Vertex>();
  readonly #called = new Map<NodePlan, Vertex | undefined>();
  readonly #mailboxes = new Map<string, Vertex>();
  readonly #models = new Map<NodePlan, Vertex>();

  constructor(capabilitiesOf: CapabilitiesOf, surprisesAt: (node: NodePlan) => Vertex | undefined) {
    this.#capabilitiesOf = capabilitiesOf;
    this.surprisesAt = surprisesAt;
  }

  get sourceCount(): number {
    return this.#sources.size;
  }

  join(a: Vertex | undefined, b: Vertex | undefined): Vertex | undefined {
    return a === undefined || b === undefined || a === b ? (a ?? b) : new Vertex().take(a).take(b);
  }

  input(key: string): Vertex {
    return this.source(inputSource(key));
  }

  source(name: string): Vertex {
    return vertexFor(this.#sources, name);
  }

  arriving(node: NodePlan, sources: readonly string[]): Vertex | undefined {
    return sources.reduce<Vertex | undefined>(
      (all, name) => this.join(all, this.source(onArrival(node, name))),
      undefined,
    );
  }

  pass(rule: Rule, label: Vertex | undefined, node: NodePlan, key?: string): Vertex | undefined {
    return label && new Vertex({ rule, node, key }).take(label);
  }

  calledBy(node: NodePlan): Vertex | undefined {
    if (this.#called.has(node)) return this.#called.get(node);
    let called: Vertex | undefined;
    for (const part of allNodes(node)) {
      called = this.join(called, this.arriving(part, ownSources(part, this.#capabilitiesOf)));
      called = this.join(called, this.surprisesAt(part));
      if (part.type === "visit" && part.topic !== undefined) called = this.join(called, this.mailbox(part.topic));
      if (part !== node && hasModel(part)) called = this.join(called, this.readAt(part));
    }
    this.#called.set(node, called);
    return called;
  }

  errorsOf(node: NodePlan): Vertex | undefined {
    return this.arriving(
      node,
      allNodes(node).flatMap((part) => errorSources(part, this.#capabilitiesOf)),
    );
  }

  /** What can decide which of a topic's messages is next. */
  mailbox(topic: string): Vertex {
    return vertexFor(this.#mailboxes, topic);
  }

  /** What a node's model may read. */
  readAt(node: NodePlan): Vertex {
    return vertexFor(this.#models, node);
  }

  /** Marks what the sources reach. */
  spread(): void {
    this.#walk(this.#sources, markOnce);
  }

  /** Once they have spread: one more source, and what it reaches from a vertex on. */
  spreadFrom(vertex: Vertex, name: string): void {
    if (this.source(name).next.includes(vertex)) return;
    vertex.take(this.source(name));
    this.#walk([[name, vertex]], markOnce);
  }

  /** Every source of each vertex. It takes one search for each source, so the check itself does without. */
  allSources(): (vertex: Vertex | undefined) => Sources {
    const found = new Map<Vertex | undefined, Set<string>>();
    this.#walk(this.#sources, ({ vertex, name }) => {
      const names = found.get(vertex) ?? new Set();
      if (names.has(name)) return false;
      found.set(vertex, names.add(name));
      return true;
    });
    return (vertex) => sourcesFrom([...(found.get(vertex) ?? [])]);
  }

  /** It goes breadth first, so that the first way to a vertex is a short one. It follows those that are `isNew`. */
  #walk(starts: Iterable<readonly [string, Vertex]>, isNew: (way: Way) => boolean): void {
    const queue = Array.from(starts, ([name, vertex]): Way => ({ name, vertex, previous: undefined })).filter(isNew);
    for (const from of queue) {
      const previous = from.vertex.hop ? from : from.previous;
      for (const vertex of from.vertex.next) {
        const { rule, node } = vertex.hop ?? {};
        const rewrite = REWRITES[rule as keyof typeof REWRITES];
        const name = rewrite ? rewrite(from.name) : from.name;
        const readAt =
          rule === "cleared" ? undefined : (from.readAt ?? (rule === "model" ? (node as VisitPlan) : undefined));
        const way = name === undefined ? undefined : { name, vertex, previous, readAt };
        if (way && isNew(way)) queue.push(way);
      }
    }
  }
}

function markOnce(way: Way): boolean {
  const kind = isUntrusted(way.name) ? "untrusted" : isChooser(way.name) ? "chooser" : "unread";
  way.vertex[kind] ??= way;
  return way.vertex[kind] === way;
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
