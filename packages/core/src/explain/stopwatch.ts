// Works out when each visit began. A journal records only how visits end, but one's end is another's start.
import type { JournalRecord } from "../journal/record.ts";
import type { Frame } from "../scheduler/frame.ts";

export class Stopwatch {
  /** When the present execution began. */
  #resumedAt: number;
  /** For a graph, or for a race that undoes: when it last moved on. */
  readonly #movedAt = new WeakMap<Frame, number>();
  /** For a fork: when each of its branches gave up its place, by finishing or by starting to wait. */
  #freedAt = new WeakMap<Frame, number[]>();
  /** For a fork: how many of its branches had finished before the present execution. */
  readonly #finished = new WeakMap<Frame, number>();
  readonly #startedAt = new WeakMap<Frame, number>();

  constructor(startedAt: number) {
    this.#resumedAt = startedAt;
  }

  /** Is told of each record once it has been applied. */
  note({ type, at }: JournalRecord, frame: Frame): void {
    if (type === "resumed") {
      this.#resumedAt = at;
      this.#freedAt = new WeakMap();
    }
    for (let around = frame; around.parent; around = around.parent) {
      if (!this.#startedAt.has(around)) this.#startedAt.set(around, Math.min(at, this.startOf(around)));
    }
    if (type === "intended" || type === "asked" || type === "waited") this.#startedAt.set(frame, at);
    if (type === "failed" || type === "doubted") this.#startedAt.delete(frame);
    if (type === "undoing") this.#movedAt.set(frame, at);
    if (frame.parent && ["finished", "merged", "routed", "caught"].includes(type)) {
      if (frame.parent.type === "graph" || frame.parent.undoing) this.#movedAt.set(frame.parent, at);
    }
    const parks = type === "asked" || type === "waited" || type === "doubted";
    for (let branch = frame; branch.parent; branch = branch.parent) {
      const fork = branch.parent;
      if (fork.type !== "fork" || !(parks || branch.outcome !== undefined)) continue;
      const freed = this.#freedAt.get(fork) ?? [];
      if (freed.length === 0) this.#finished.set(fork, fork.results.length - fork.unfinished - (parks ? 0 : 1));
      freed.push(at);
      this.#freedAt.set(fork, freed);
    }
  }

  startOf(frame: Frame): number {
    return this.#startedAt.get(frame) ?? this.startWithin(frame.parent, frame.position);
  }

  /** When the node at a position of its parent could start. */
  startWithin(parent: Frame | undefined, position: number): number {
    if (parent === undefined) return this.#resumedAt;
    const turn = parent.type === "fork" ? position - parent.node.concurrency - (this.#finished.get(parent) ?? 0) : -1;
    const readyAt = this.#movedAt.get(parent) ?? this.#freedAt.get(parent)?.[turn] ?? this.startOf(parent);
    return Math.max(readyAt, this.#resumedAt);
  }
}
