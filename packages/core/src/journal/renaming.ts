import { type GraphPlan, type NodePlan, positions } from "../graph/plan.ts";
import type { Migrated } from "./record.ts";

/** Pairs the nodes and keys of a run's plan with those of the plan that it migrates to. */
export class Renaming {
  readonly #before: GraphPlan;
  readonly #names: ReadonlyMap<string, string>;
  readonly #keys: ReadonlyMap<string, string | null>;
  /** From each old node that lives on to its new self. */
  readonly successors = new Map<NodePlan, NodePlan>();

  constructor(before: GraphPlan, { plan, nodes, keys }: Pick<Migrated, "plan" | "nodes" | "keys">) {
    this.#before = before;
    this.#names = new Map(nodes);
    this.#keys = new Map(keys);
    this.#pair(before, plan);
  }

  /** Null for a key that is dropped. */
  key(name: string): string | null {
    const renamed = this.#keys.get(name);
    return renamed === undefined ? name : renamed;
  }

  /** Translates the path of a visit, in which a map's items have numbers. */
  path(path: string): string {
    let node: NodePlan | undefined = this.#before;
    const steps = path.split("/").map((step) => {
      if (node?.type === "map") {
        node = node.nodes[0];
        return step;
      }
      node = node && node.type !== "visit" ? node.nodes[positions(node.nodes).get(step) ?? -1] : undefined;
      return (node && this.#names.get(node.path)) ?? step;
    });
    return steps.join("/");
  }

  #pair(before: NodePlan, after: NodePlan): void {
    if (before.type !== after.type) return;
    this.successors.set(before, after);
    if (before.type === "visit" || after.type === "visit") return;
    const taken = new Set(before.nodes.map(({ path }) => this.#names.get(path)));
    for (const child of before.nodes) {
      const name = this.#names.get(child.path);
      // A node whose name has been given to another is gone.
      if (name === undefined && taken.has(child.name)) continue;
      const successor = after.nodes[positions(after.nodes).get(name ?? child.name) ?? -1];
      if (successor === undefined) continue;
      this.#pair(child, successor);
      const [undo, nextUndo] = [undoOf(before, child), undoOf(after, successor)];
      if (undo && nextUndo) this.successors.set(undo, nextUndo);
    }
  }
}

function undoOf(parent: Exclude<NodePlan, { type: "visit" }>, { name }: NodePlan): NodePlan | undefined {
  return parent.type === "graph" ? parent.links[positions(parent.nodes).get(name) as number]?.undo : undefined;
}
