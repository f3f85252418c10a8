// The user's functions, which `seal` keeps apart from the plan.
import type { Fields } from "../state/containers.ts";
import type { KeyDefinition } from "../state/key.ts";
import type { Schema } from "../state/schema.ts";
import type { Source } from "../state/transforms.ts";
import type { VisitSpec } from "./definition.ts";
import type { Exits } from "./exit.ts";
import type { GraphPlan, VisitPlan } from "./plan.ts";

export type KeyTable = ReadonlyMap<string, KeyDefinition>;
export type Condition = (state: Fields) => unknown;

/** A read whose value may last have been checked by another schema: a map's item, or a subgraph's input. */
export interface Recheck {
  readonly key: string;
  readonly schema: Schema;
  /** How many steps the subgraph's path has. What was written inside it has met the schema already. */
  readonly depth: number;
  /** Where the value comes from, just outside. */
  readonly source: Source | undefined;
  /** Set where it was handed in to that place as well. */
  readonly outer: Recheck | undefined;
}

export interface VisitCode {
  readonly plan: VisitPlan;
  readonly spec: VisitSpec;
  /** It says whether it is safe to repeat, so its `run` may return a promise. */
  readonly isStated: boolean;
  readonly exits: Exits<string, Fields>;
  /** The keys of the enclosing graph, whose schemas its writes must meet. */
  readonly keys: KeyTable;
  readonly rechecks: readonly Recheck[];
}

export interface GraphCode {
  readonly keys: KeyTable;
  /** Keys that subgraphs write under schemas of their own, with those schemas. */
  readonly foreign: ReadonlyMap<string, readonly Source[]>;
  /** By node, then by outcome, in the order of the plan's routes. A node with none has no entry. */
  readonly conditions: readonly (readonly (readonly Condition[])[])[];
}

export class CodeTable {
  readonly #byIndex: (VisitCode | GraphCode | undefined)[] = [];

  /** Hands out the next node index. */
  reserve(): number {
    return this.#byIndex.push(undefined) - 1;
  }

  put(index: number, code: VisitCode | GraphCode): void {
    this.#byIndex[index] = code;
  }

  ofVisit(node: VisitPlan): VisitCode {
    return this.#byIndex[node.index] as VisitCode;
  }

  ofGraph(node: GraphPlan): GraphCode {
    return this.#byIndex[node.index] as GraphCode;
  }
}
