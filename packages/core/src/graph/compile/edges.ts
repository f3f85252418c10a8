import { DEFAULT_VISIT_CAP } from "../../limits.ts";
import { optionProblems, rule } from "../../options.ts";
import { type Fields, isPlainObject } from "../../state/containers.ts";
import { didYouMean, notACount, quote } from "../../wording.ts";
import type { Condition, GraphCode } from "../code.ts";
import type { GraphSpec } from "../definition.ts";
import type { Findings, Subject } from "../findings.ts";
import { type Link, type NodePlan, positions } from "../plan.ts";

/** Stands for a target that was reported as wrong, so that the other checks can go on. */
export const BROKEN = -1;

interface Wiring {
  start: number;
  links: Link[];
  conditions: GraphCode["conditions"];
}

/** Turns a graph's names for its start, edges, error routes and caps into positions. */
export function compileEdges(
  findings: Findings,
  graph: Subject,
  spec: GraphSpec,
  nodes: readonly NodePlan[],
  outcomes: readonly string[],
): Wiring {
  const named = positions(nodes);
  const unknown = (subject: Subject, predicate: string, name: unknown, ends: readonly string[] = []): number => {
    const hint = didYouMean(name, concat(ends, named.keys()));
    findings.add("unknown_node", subject, `${predicate} ${quote(name)}, but there is no such node.${hint}`);
    return BROKEN;
  };
  const target = (from: NodePlan, name: unknown): number => {
    const end = outcomes.indexOf(name as string);
    return end >= 0 ? nodes.length + end : (named.get(name as string) ?? unknown(from, "leads to", name, outcomes));
  };

  for (const field of ["edges", "onError", "undo", "visitCaps"] as const) {
    for (const name of Object.keys(spec[field] ?? {})) if (!named.has(name)) unknown(graph, `has ${field} for`, name);
  }
  findings.has(graph, notACount("maxVisits", spec.maxVisits));

  const links: Link[] = [];
  const conditions: Condition[][][] = new Array(nodes.length);
  for (const node of nodes) {
    if (outcomes.includes(node.name)) {
      findings.add("name_invalid", node, "has the name of one of its graph's outcomes. Rename one of them.");
    }
    const routes = routesOf(findings, node, own(spec.edges, node.name));
    const handler = own(spec.onError, node.name);
    const cap = own(spec.visitCaps, node.name) as number | undefined;
    findings.has(node, notACount("visit cap", cap));
    if (routes.some((route) => route.conditions.length > 0))
      conditions[links.length] = routes.map((route) => route.conditions);
    links.push({
      routes: routes.map(({ targets }) => (targets.length ? targets.map((name) => target(node, name)) : [BROKEN])),
      onError: handler === undefined ? undefined : target(node, handler),
      cap: cap ?? spec.maxVisits ?? DEFAULT_VISIT_CAP,
    });
  }
  return { start: named.get(spec.start) ?? unknown(graph, "starts at", spec.start), links, conditions };
}

interface Route {
  targets: unknown[];
  conditions: Condition[];
}

function routesOf(findings: Findings, node: NodePlan, edges: unknown): Route[] {
  const unrouted = (predicate: string): Route => {
    findings.add("unrouted_outcome", node, predicate);
    return { targets: [], conditions: [] };
  };
  const byOutcome: Fields = isPlainObject(edges) ? edges : edges === undefined ? {} : { done: edges };
  for (const outcome of isPlainObject(edges) ? Object.keys(edges) : []) {
    if (node.outcomes.includes(outcome)) continue;
    const hint = didYouMean(outcome, node.outcomes);
    unrouted(`has an edge for ${quote(outcome)}, which is not one of its outcomes.${hint}`);
  }
  return node.outcomes.map((outcome) => {
    const route = own(byOutcome, outcome);
    if (route === undefined)
      return unrouted(`has no edge for its outcome ${quote(outcome)}. Add one to the graph's edges.`);
    if (!Array.isArray(route)) return { targets: [route], conditions: [] };
    const guards: { when: Condition; to: unknown }[] = route.slice(0, -1);
    const closing = route.at(-1);
    if (typeof closing !== "string" || !guards.every((guard) => typeof guard?.when === "function")) {
      const shape = '[{ when, to }, …, "target"], so that a route exists when no condition holds';
      return unrouted(`has edge conditions that are malformed or lack a closing target. Write ${shape}.`);
    }
    for (const guard of guards) findings.has(node, optionProblems(guard, rule.known("when", "to"), "edge field"));
    return { targets: [...guards.map(({ to }) => to), closing], conditions: guards.map(({ when }) => when) };
  });
}

export function own(record: Readonly<Fields> | undefined, name: string): unknown {
  return record && Object.hasOwn(record, name) ? record[name] : undefined;
}

function* concat<T>(first: Iterable<T>, second: Iterable<T>): Iterable<T> {
  yield* first;
  yield* second;
}
