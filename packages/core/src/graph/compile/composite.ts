import { DEFAULT_CONCURRENCY } from "../../limits.ts";
import { optionProblems, type Rules, rule, type SpecRules } from "../../options.ts";
import { distinct } from "../../state/reference.ts";
import { list, quote } from "../../wording.ts";
import { noteFork } from "../branches.ts";
import type { Recheck } from "../code.ts";
import type { GraphDefinition, MapDefinition, ParallelDefinition, VisitDefinition } from "../definition.ts";
import { definitionOf } from "../definition.ts";
import type { Subject } from "../findings.ts";
import type { map } from "../fork.ts";
import type { graph } from "../graph.ts";
import type { GraphPlan, MapPlan, NodePlan, ParallelPlan, RacePlan } from "../plan.ts";
import type { Compiler, Surroundings } from "./compiler.ts";
import { compileEdges } from "./edges.ts";
import { compileUndos } from "./undo.ts";
import { compileVisit } from "./visit.ts";

const GRAPH: SpecRules<typeof graph> = {
  ...rule.known(
    "name",
    "input",
    "untrusted",
    "output",
    "outcomes",
    "nodes",
    "start",
    "edges",
    "onError",
    "undo",
    "maxVisits",
    "visitCaps",
  ),
  version: rule.count,
};
const PARALLEL: Rules<ParallelDefinition["spec"]> = { concurrency: rule.count };
const MAP: SpecRules<typeof map> = { ...PARALLEL, ...rule.known("each", "as", "over") };

/** Takes the place of something that is not a node, so that the other checks can go on. */
const STAND_IN: VisitDefinition = { type: "visit", state: {}, spec: { run: () => undefined } };

export function compileNode(compiler: Compiler, node: unknown, subject: Subject, around: Surroundings): NodePlan {
  const definition = definitionOf(node);
  switch (definition?.type) {
    case "visit":
      return compileVisit(compiler, definition, subject, around);
    case "graph":
      return compileGraph(compiler, definition, subject, around);
    case "parallel":
      return noteFork(compileParallel(compiler, definition, subject, around));
    case "race":
      return noteFork(asRace(compiler, compileParallel(compiler, definition, subject, around)));
    case "map":
      return noteFork(compileMap(compiler, definition, subject, around));
    default:
      compiler.findings.invalid(subject, "is not a node. Make it with node, graph, parallel, map or race.");
      return compileVisit(compiler, STAND_IN, subject, around);
  }
}

export function compileGraph(
  compiler: Compiler,
  { state, spec }: GraphDefinition,
  subject: Subject,
  around?: Surroundings,
): GraphPlan {
  const { findings } = compiler;
  findings.has(subject, optionProblems(spec, GRAPH, "field"));
  if (typeof spec.name !== "string") findings.add("name_invalid", subject, "is a graph without a name. Give it one.");
  const { table: keys, plans } = compiler.state(state, subject);
  const reads = compiler.uses(state, spec.input, "input", subject);
  const writes = compiler.uses(state, spec.output, "output", subject);
  const outcomes = compiler.outcomes(spec.outcomes, subject);
  if (spec.untrusted !== undefined) {
    const untrusted = compiler.uses(state, spec.untrusted, "untrusted inputs", subject).map(({ key }) => key);
    const inputs = new Set(reads.map(({ key }) => key));
    for (const key of untrusted.filter((name) => !inputs.has(name))) {
      findings.invalid(subject, `lists ${quote(key)} as untrusted, but it is not one of its inputs.`);
    }
    compiler.untrusted.set(subject.index, untrusted);
  }

  // A value that crosses into or out of this graph is checked again wherever the two sides' schemas differ.
  const rechecks = new Map<string, Recheck>();
  if (around) {
    const differs = (key: string): boolean => keys.get(key)?.schema !== around.keys.get(key)?.schema;
    for (const { key } of writes) {
      const own = keys.get(key);
      if (own === undefined || !differs(key)) continue;
      const source = { schema: own.schema, isInput: reads.some((use) => use.key === key) };
      around.foreign.set(key, [...(around.foreign.get(key) ?? []), source]);
    }
    for (const { key } of reads) {
      const own = keys.get(key);
      const outer = around.rechecks.get(key);
      if (own === undefined || own.reduce) continue;
      const depth = subject.path.split("/").length;
      if (differs(key)) rechecks.set(key, { key, schema: own.schema, depth, source: around.keys.get(key), outer });
      else if (outer) rechecks.set(key, outer);
    }
  }

  const inside: Surroundings = {
    keys,
    rechecks,
    foreign: new Map(),
    graphDepth: compiler.deeper(around?.graphDepth ?? 0),
    forkDepth: around?.forkDepth ?? 0,
  };
  const nodes = Object.keys(spec.nodes ?? {}).map((name) =>
    compileNode(compiler, spec.nodes[name], compiler.subject(name, subject), inside),
  );
  const { start, links, conditions } = compileEdges(findings, subject, spec, nodes, outcomes);
  if (spec.undo !== undefined) compileUndos(compiler, spec.undo, nodes, links, inside);
  compiler.code.put(subject.index, { keys, foreign: inside.foreign, conditions });
  const named = { graph: spec.name, ...(spec.version && { version: spec.version }) };
  return { type: "graph", ...subject, reads, writes, outcomes, ...named, keys: plans, nodes, links, start };
}

function compileParallel(
  compiler: Compiler,
  { type, branches, spec }: ParallelDefinition,
  subject: Subject,
  around: Surroundings,
): ParallelPlan {
  const inside = { ...around, forkDepth: compiler.deeper(around.forkDepth) };
  const nodes = Object.entries(branches).map(([name, node]) => {
    const branch = compileBranch(compiler, node, compiler.subject(name, subject), inside);
    if (/^(0|[1-9]\d*)$/.test(name)) {
      compiler.findings.add(
        "name_invalid",
        branch,
        "has a numeric name, which JavaScript reorders. Add a letter to it.",
      );
    }
    return branch;
  });
  return {
    type: "parallel",
    ...subject,
    reads: distinct(nodes.flatMap((node) => node.reads)),
    writes: distinct(nodes.flatMap((node) => node.writes)),
    outcomes: ["done"],
    nodes,
    concurrency: concurrencyOf(compiler, spec, subject, type === "race" ? {} : PARALLEL),
  };
}

/** A race has the branches of a parallel, but only one of them writes. */
function asRace({ findings }: Compiler, fork: ParallelPlan): RacePlan {
  const { nodes } = fork;
  if (nodes.length === 0) findings.invalid(fork, "is a race with no branches, so none could win.");
  const sureWriters = new Map<string, number>();
  for (const { key, optional } of nodes.flatMap((branch) => branch.writes)) {
    if (!optional) sureWriters.set(key, (sureWriters.get(key) ?? 0) + 1);
  }
  const writes = fork.writes.map(({ key }) => ({ key, optional: sureWriters.get(key) !== nodes.length }));
  return { ...fork, type: "race", writes, outcomes: nodes.map(({ name }) => name), concurrency: nodes.length };
}

function compileMap(
  compiler: Compiler,
  { state, spec }: MapDefinition,
  subject: Subject,
  around: Surroundings,
): MapPlan {
  const { as, over } = spec;
  compiler.uses(state, [as], "as", subject);
  const item = compiler.state(state, subject).table.get(as);
  const items = around.keys.get(over);
  const source = items && { schema: items.schema, inList: true };
  const each = compileBranch(compiler, spec.each, compiler.subject("*", subject), {
    ...around,
    rechecks: item
      ? new Map(around.rechecks).set(as, { key: as, schema: item.schema, depth: Infinity, source, outer: undefined })
      : around.rechecks,
    forkDepth: compiler.deeper(around.forkDepth),
  });
  return {
    type: "map",
    ...subject,
    reads: distinct([...compiler.uses(state, [over], "over", subject), ...each.reads.filter(({ key }) => key !== as)]),
    // The list may be empty.
    writes: each.writes.map(({ key }) => ({ key, optional: true })),
    outcomes: ["done"],
    nodes: [each],
    concurrency: concurrencyOf(compiler, spec, subject, MAP),
    as,
    over,
  };
}

function compileBranch(compiler: Compiler, node: unknown, subject: Subject, around: Surroundings): NodePlan {
  const branch = compileNode(compiler, node, subject, around);
  if (branch.outcomes.some((outcome) => outcome !== "done")) {
    const remedy = 'A branch may end only in "done"; wrap it in a graph that routes them.';
    compiler.findings.add(
      "unrouted_outcome",
      branch,
      `is a branch, so its outcomes ${list(branch.outcomes)} would be dropped. ${remedy}`,
    );
  }
  return branch;
}

function concurrencyOf(
  { findings }: Compiler,
  spec: { readonly concurrency?: number },
  subject: Subject,
  rules: Rules<object>,
): number {
  findings.has(subject, optionProblems<object>(spec, rules, "field"));
  return spec.concurrency ?? DEFAULT_CONCURRENCY;
}
