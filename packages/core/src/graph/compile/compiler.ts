import { type GraphLimits, limitExceeded } from "../../limits.ts";
import { KeyDefinition, type State } from "../../state/key.ts";
import { type KeyUse, resolveReferences } from "../../state/reference.ts";
import type { Source } from "../../state/transforms.ts";
import { didYouMean, quote } from "../../wording.ts";
import { CodeTable, type KeyTable, type Recheck } from "../code.ts";
import { Findings, type Subject } from "../findings.ts";
import type { KeyPlan, VisitPlan } from "../plan.ts";

/** What a node inherits from the graph and forks around it. */
export interface Surroundings {
  readonly keys: KeyTable;
  readonly foreign: Map<string, Source[]>;
  readonly rechecks: ReadonlyMap<string, Recheck>;
  readonly graphDepth: number;
  readonly forkDepth: number;
}

interface CompiledState {
  readonly table: KeyTable;
  readonly plans: readonly KeyPlan[];
}

/** A resolved contract, with all but its spec that it follows from. */
type Resolved = Pick<VisitPlan, "kind" | "reads" | "writes" | "contract">;

export const NONE: readonly never[] = [];
const DONE: readonly string[] = ["done"];

/** The books that one call of `seal` keeps while it turns definitions into a plan and a code table. */
export class Compiler {
  readonly findings = new Findings();
  readonly code = new CodeTable();
  /** By index: the untrusted inputs of each graph that asks for the strict setting. */
  readonly untrusted = new Map<number, readonly string[]>();
  hasClears = false;
  readonly #limits: GraphLimits;
  readonly #resolved = new Map<State, Map<string, readonly KeyUse[]>>();
  readonly #states = new Map<State, CompiledState>();
  readonly #contracts = new Map<unknown, Resolved>();

  constructor(limits: GraphLimits) {
    this.#limits = limits;
  }

  subject(name: string, parent?: Subject): Subject {
    const index = this.code.reserve();
    if (index > this.#limits.nodes) throw limitExceeded("The number of nodes", "nodes", this.#limits.nodes);
    if (parent === undefined) return { index, name, path: "" };
    const subject = { index, name, path: parent.index === 0 ? name : `${parent.path}/${name}` };
    if (name.includes("/"))
      this.findings.add("name_invalid", subject, 'has a "/" in its name, which paths use. Rename it.');
    return subject;
  }

  deeper(depth: number): number {
    if (depth >= this.#limits.nesting) throw limitExceeded("The nesting of graphs", "nesting", this.#limits.nesting);
    return depth + 1;
  }

  state(state: State, subject: Subject): CompiledState {
    const known = this.#states.get(state);
    if (known) return known;
    const table = new Map<string, KeyDefinition>();
    const plans: KeyPlan[] = [];
    for (const [name, key] of Object.entries(state ?? {})) {
      const problems = key instanceof KeyDefinition ? key.problems : ["not been made with key(schema)."];
      for (const problem of problems) {
        this.findings.invalid(subject, `uses the key ${quote(name)}, which has ${problem}`);
      }
      if (!(key instanceof KeyDefinition)) continue;
      const { memoryClass, origins, initial, reduce } = key;
      table.set(name, key);
      plans.push({ name, memoryClass, reduced: !!reduce, ...(origins && { origins }), ...(initial && { initial }) });
    }
    this.#states.set(state, { table, plans });
    return { table, plans };
  }

  /** Nodes with the same references share one list, in memory and in a stored plan. */
  uses(state: State, references: readonly string[] | undefined, field: string, subject: Subject): readonly KeyUse[] {
    if (references === undefined) return NONE;
    if (!isNameList(references)) {
      this.findings.invalid(subject, `has ${field} that are not a list of key names.`);
      return NONE;
    }
    const resolved = this.#resolved.get(state) ?? new Map<string, readonly KeyUse[]>();
    const spelling = JSON.stringify(references);
    const known = resolved.get(spelling);
    if (known) return known;

    const faults = this.findings.issues.length;
    const uses = resolveReferences(state ?? {}, references, (reference) => {
      const hint = didYouMean(reference.replace(/\?$/, ""), Object.keys(state ?? {}));
      const predicate = `lists ${quote(reference)} in its ${field}, but its state has no such key.${hint}`;
      this.findings.add("unknown_key", subject, predicate);
    });
    if (this.findings.issues.length === faults) this.#resolved.set(state, resolved.set(spelling, uses));
    return uses;
  }

  /** Nodes that are made alike share one contract too, which is a third of what a sealed graph holds for each. */
  shared(spec: unknown, own: Resolved): VisitPlan["contract"] {
    const last = this.#contracts.get(spec);
    if (last?.kind === own.kind && last.reads === own.reads && last.writes === own.writes) return last.contract;
    this.#contracts.set(spec, own);
    return own.contract;
  }

  outcomes(outcomes: readonly string[] | undefined, subject: Subject): readonly string[] {
    if (outcomes === undefined) return DONE;
    if (isNameList(outcomes) && outcomes.length > 0) return [...new Set(outcomes)];
    this.findings.invalid(subject, "has outcomes that are not a list of at least one name.");
    return DONE;
  }
}

function isNameList(candidate: unknown): boolean {
  return Array.isArray(candidate) && candidate.every((name) => typeof name === "string");
}
