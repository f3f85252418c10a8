import type { NodeContract } from "../contract/contract.ts";
import { combineContracts } from "../contract/resolve.ts";
import { PactError, refusal } from "../errors.ts";
import { GRAPH_LIMIT_RULES, GRAPH_LIMITS, type GraphLimits, withLimits } from "../limits.ts";
import { checkOptions, rule } from "../options.ts";
import type { Flat, messages, types } from "../phantom.ts";
import { freezeDeep } from "../state/containers.ts";
import { quote } from "../wording.ts";
import { checkClears } from "./checks/clears.ts";
import { checkKeys } from "./checks/keys.ts";
import { checkOrigins } from "./checks/origins.ts";
import { checkPaths } from "./checks/paths.ts";
import type { CodeTable } from "./code.ts";
import { Compiler } from "./compile/compiler.ts";
import { compileGraph, compileNode } from "./compile/composite.ts";
import { readContract } from "./compile/visit.ts";
import { definitionOf } from "./definition.ts";
import { fingerprintOf } from "./fingerprint.ts";
import type { Graph } from "./graph.ts";
import type { Node } from "./node.ts";
import { allNodes, allVisits, type GraphPlan } from "./plan.ts";
import { annotate } from "./untrusted/annotate.ts";
import { flowIssues } from "./untrusted/check.ts";
import { declared } from "./untrusted/facts.ts";

/** A checked graph. It is immutable, and serves any number of runs at once. */
export interface Sealed<Input = unknown, Output = unknown, Outcome extends string = string, Messages = unknown> {
  readonly [types]: { input: Input; output: Output; outcome: Outcome };
  readonly [messages]?: Messages;
  /** Covers nodes, kinds, edges, keys and contracts, but no function bodies. */
  readonly fingerprint: string;
  /** The graph as plain data. */
  readonly plan: GraphPlan;
}

type WithOptional<Input, Names> = [Names] extends [never]
  ? Input
  : Flat<Omit<Input, Names & string> & Partial<Pick<Input, Names & keyof Input>>>;

/** The inside of a sealed graph. */
export interface Program {
  readonly plan: GraphPlan;
  readonly code: CodeTable;
}

class SealedGraph {
  readonly #program: Program;
  #fingerprint: string | undefined;

  constructor(program: Program) {
    this.#program = program;
    Object.freeze(this);
  }

  // Both are worked out on demand: a run without a journal needs neither.
  get fingerprint(): string {
    this.#fingerprint ??= fingerprintOf(this.#program.plan);
    return this.#fingerprint;
  }

  get plan(): GraphPlan {
    return freezeDeep(this.#program.plan);
  }

  static open(sealed: Sealed): Program {
    if (sealed instanceof SealedGraph) return sealed.#program;
    throw new PactError("graph_invalid", "This is not a sealed graph. Pass the result of seal(graph).");
  }
}

export const programOf: (sealed: Sealed) => Program = SealedGraph.open;

/**
 * Checks a graph along every path, and makes it ready to run.
 *
 * @example
 * const sealed = seal(article);
 * @throws `graph_invalid`, whose `issues` lists every mistake, `limit_exceeded` for a graph that is too large, and
 * `options_invalid`.
 */
export function seal<I, O, E extends string, Defaulted = never, Messages = unknown>(
  graph: Graph<I, O, E, Defaulted, Messages>,
  options?: { limits?: Partial<GraphLimits> },
): Sealed<WithOptional<I, Defaulted>, O, E, Messages> {
  const definition = definitionOf(graph);
  if (definition?.type !== "graph") {
    throw new PactError("graph_invalid", "Only a graph can be sealed. Pass the result of graph(state, spec).");
  }
  checkOptions(options, { limits: rule.nested(GRAPH_LIMIT_RULES) });
  const compiler = new Compiler(withLimits(GRAPH_LIMITS, options?.limits));
  const { findings, code } = compiler;
  const plan = compileGraph(compiler, definition, compiler.subject(definition.spec.name));
  for (const node of allNodes(plan)) {
    if (node.type !== "graph") continue;
    checkKeys(findings, node);
    checkPaths(findings, node);
    if (compiler.hasClears) checkClears(findings, node, code);
  }
  checkOrigins(findings, plan);
  let issues = findings.issues;
  // Sources can be followed only through a graph that is sound otherwise.
  if (issues.length === 0 && annotate(plan, code, compiler.untrusted)) issues = flowIssues(plan, declared);
  if (issues.length > 0) throw refusal("graph_invalid", `The graph ${quote(plan.graph)} cannot be sealed:`, issues);
  return new SealedGraph({ plan, code }) as never;
}

/**
 * A node's contract with the defaults filled in. For a graph or a fork, the worst of its parts.
 *
 * @example
 * const { sideEffectClass, idempotency } = resolveNodeContract(pay);
 * @throws `contract_invalid` if the node's contract is wrong.
 */
export function resolveNodeContract(node: Node): NodeContract {
  const definition = definitionOf(node);
  if (definition?.type === "visit") {
    const { contract, problems } = readContract(definition);
    if (problems.length === 0) return contract;
    throw new PactError("contract_invalid", `The node has ${problems.join(" It has ")}`);
  }
  const compiler = new Compiler(GRAPH_LIMITS);
  const around = { keys: new Map(), foreign: new Map(), rechecks: new Map(), graphDepth: 0, forkDepth: 0 };
  const plan = compileNode(compiler, node, compiler.subject(definition?.type ?? "given"), around);
  const issues = compiler.findings.issues.filter(({ code }) => code === "contract_invalid");
  if (issues.length > 0) throw refusal("contract_invalid", "The node has no valid contract:", issues);
  return combineContracts(
    allVisits(plan).map(({ contract }) => contract),
    { readKeys: plan.reads.map(({ key }) => key), writeKeys: plan.writes.map(({ key }) => key) },
  );
}
