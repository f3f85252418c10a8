// What the builders record, with the types taken off. Nothing here has been checked yet: that is seal's job.
import type { ContractSpec, NodeKind } from "../contract/contract.ts";
import type { Fields } from "../state/containers.ts";
import type { State } from "../state/key.ts";
import type { Schema } from "../state/schema.ts";
import type { Context } from "./context.ts";
import type { VOUCHED, Vouched } from "./untrusted/vouch.ts";
import type { Warnings } from "./warnings.ts";

export type AnyContext = Context<string, Fields, Fields>;

/** How often a replay-safe node is tried. */
export interface Retry {
  /** Tries in all, the first one included. */
  attempts: number;
  /** The wait before the second try, which then doubles; each wait is cut by up to half at random. Default 100. */
  backoffMs?: number;
  /** Decides from what was thrown. By default all is retried but a broken contract and what cannot pass later. */
  when?: (error: unknown) => boolean;
}

export interface VisitSpec {
  readonly reads?: readonly string[];
  readonly writes?: readonly string[];
  readonly outcomes?: readonly string[];
  readonly contract?: ContractSpec;
  readonly timeoutMs?: number;
  readonly retry?: Retry;
  readonly kind?: NodeKind;
  readonly warnings?: Warnings;
  readonly run?: (state: Fields, context: AnyContext) => unknown;
  readonly ask?: (state: Fields) => string;
  readonly data?: (state: Fields) => unknown;
  readonly answer?: Schema;
  readonly until?: (state: Fields) => Date;
  readonly topic?: string;
  readonly payload?: Schema;
  readonly trustedPayload?: boolean;
  readonly clears?: Readonly<Record<string, string | undefined>>;
  readonly [VOUCHED]?: Vouched;
  readonly apply?: (answer: unknown, context: AnyContext) => unknown;
}

export interface GraphSpec {
  readonly name: string;
  readonly version?: number;
  readonly input?: readonly string[];
  readonly untrusted?: readonly string[];
  readonly output?: readonly string[];
  readonly outcomes?: readonly string[];
  readonly nodes: Fields;
  readonly start: string;
  readonly edges: Fields;
  readonly onError?: Fields;
  readonly undo?: Fields;
  readonly maxVisits?: number;
  readonly visitCaps?: Readonly<Record<string, number>>;
}

export interface VisitDefinition {
  readonly type: "visit";
  readonly state: State;
  /** Only the builders of waits set this, so only they can lead to the origins `user` and `input`. */
  readonly waits?: "human" | "sleep" | "receive";
  readonly waitMs?: number | undefined;
  readonly spec: VisitSpec;
}
export interface GraphDefinition {
  readonly type: "graph";
  readonly state: State;
  readonly spec: GraphSpec;
}
export interface ParallelDefinition {
  readonly type: "parallel" | "race";
  readonly branches: Fields;
  readonly spec: { readonly concurrency?: number };
}
export interface MapDefinition {
  readonly type: "map";
  readonly state: State;
  readonly spec: { readonly each: unknown; readonly as: string; readonly over: string; readonly concurrency?: number };
}
export type Definition = VisitDefinition | GraphDefinition | ParallelDefinition | MapDefinition;

class Defined {
  readonly #definition: Definition;
  declare readonly name?: string;

  constructor(definition: Definition) {
    this.#definition = definition;
    if (definition.type === "graph") this.name = definition.spec.name;
  }

  static open(node: unknown): Definition | undefined {
    return node instanceof Defined ? node.#definition : undefined;
  }
}

/** Wraps a definition as the opaque value that users hold. The caller's return type supplies `Typed`. */
export function define<Typed>(definition: Definition): Typed {
  return new Defined(definition) as Typed;
}

export const definitionOf: (node: unknown) => Definition | undefined = Defined.open;
