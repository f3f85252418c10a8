import type { NodePlan } from "../graph/plan.ts";
import type { Frame } from "./frame.ts";

const MOST_UNSORTED_PATHS = 4096;

/** Counts visits by path. Few callers ask, and a lookup for each visit is dear, so it sorts them out only on demand. */
export class Tally {
  readonly #byPath: Map<string, number>;
  /** Outside maps a node has one path, and is counted by its index. */
  #byIndex: number[] = [];
  #nodes: NodePlan[] = [];
  #paths: string[] = [];

  constructor(byPath: Map<string, number> = new Map()) {
    this.#byPath = byPath;
  }

  add({ node, path }: Frame): void {
    if (path !== node.path) {
      if (this.#paths.push(path) >= MOST_UNSORTED_PATHS) this.byPath();
      return;
    }
    const count = this.#byIndex[node.index] ?? 0;
    if (count === 0) this.#nodes.push(node);
    this.#byIndex[node.index] = count + 1;
  }

  byPath(): Map<string, number> {
    for (const { path, index } of this.#nodes) this.#count(path, this.#byIndex[index] as number);
    for (const path of this.#paths) this.#count(path, 1);
    this.#byIndex = [];
    this.#nodes = [];
    this.#paths = [];
    return this.#byPath;
  }

  #count(path: string, more: number): void {
    this.#byPath.set(path, (this.#byPath.get(path) ?? 0) + more);
  }
}
