// Refuses each effect that untrusted content can reach, and says how it gets there and what would mend that.
import type { Issue } from "../../errors.ts";
import { sourceIn, untrustedIn } from "../../state/sources.ts";
import { list, quote } from "../../wording.ts";
import { allVisits, type GraphPlan, type VisitPlan } from "../plan.ts";
import { TaintAnalysis } from "./analysis.ts";
import type { Exposure } from "./exposure.ts";
import { bringsText, type CapabilitiesOf, declared, flowOf, isEffect, sourcesBeforeActing } from "./facts.ts";
import type { Hop, Vertex, Way } from "./net.ts";
import type { Rule } from "./rules.ts";
import { howToTrust } from "./trusting.ts";

export function flowIssues(plan: GraphPlan, capabilitiesOf: CapabilitiesOf): Issue[] {
  const visits = allVisits(plan);
  if (!visits.some((node) => isEffect(node, capabilitiesOf) && !flowOf(node).agentCall)) return [];
  const analysis = new TaintAnalysis(plan, capabilitiesOf);
  const exposed = analysis.effects.flatMap(({ node }) => {
    const exposure = analysis.exposureOf(node.path);
    return exposure ? [[node, exposure] as const] : [];
  });
  if (exposed.length === 0) return [];
  const selected = new Set(visits.flatMap(capabilitiesOf).flatMap((tool) => (tool.bySelector ? tool.source : [])));
  // Each source takes a search of its own.
  const all = analysis.net.sourceCount <= MOST_SOURCES ? analysis.net.allSources() : undefined;
  const adviceFor = (vertex: Vertex): string[] =>
    (untrustedIn(all?.(vertex)) ?? [(vertex.untrusted as Way).name]).map((source) => trusting(source, selected));
  return exposed.map(([node, exposure]) => {
    const message = explain(node, exposure, capabilitiesOf, adviceFor);
    return { code: "untrusted_flow", message, node: node.path, blocking: true };
  });
}

/** Whether preflight has chosen a tool or model that is less trusted, or does more, than `seal` supposed. */
export function differsFromSealed(plan: GraphPlan, capabilitiesOf: CapabilitiesOf): boolean {
  return allVisits(plan).some((node) => {
    const isChecked = !flowOf(node).agentCall;
    const isWorse = capabilitiesOf(node).some((tool) => {
      const sealed = declared(node).find(({ source }) => source === tool.source);
      const isLessTrusted = sealed && ((sealed.trusted && !tool.trusted) || (!bringsText(sealed) && bringsText(tool)));
      return isLessTrusted || (isChecked && tool.acts && !sealed?.acts);
    });
    const early = (facts: CapabilitiesOf): number =>
      isEffect(node, facts) ? sourcesBeforeActing(node, facts).length : 0;
    return isWorse || (isChecked && early(capabilitiesOf) > early(declared));
  });
}

const SHOWN_PATHS = 3;
const SHOWN_HOPS = 10;
const SHOWN_ADVICE = 6;
const MOST_SOURCES = 64;

function explain(
  node: VisitPlan,
  exposure: Exposure<Vertex>,
  capabilitiesOf: CapabilitiesOf,
  adviceFor: (vertex: Vertex) => string[],
): string {
  const { keys, route, results } = exposure;
  const name = nameOf(node.path);
  const verbOf = (key: string): string => (node.reads.some((use) => use.key === key) ? "reads" : "may edit");
  const ends: (readonly [Vertex | undefined, string])[] = [
    ...keys.slice(0, SHOWN_PATHS).map(([key, vertex]) => [vertex, `${name} ${verbOf(key)} ${quote(key)}`] as const),
    [route, `${name} runs`],
    [results, `${name} acts`],
  ];
  const ways = ends.flatMap(([vertex, end]) => (vertex ? { way: vertex.untrusted as Way, end } : []));
  const faults = [
    keys.length > 0 && `may read untrusted content in ${list(keys.map(([key]) => key))}`,
    route && "lies on a route that untrusted content may choose",
    results && "may take in untrusted content by itself before it acts",
  ];
  const readings = ways.flatMap(({ way: { name: source, readAt } }) => {
    if (readAt === undefined) return [];
    const models = capabilitiesOf(readAt).flatMap(({ source, isModel }) => (isModel ? source : []));
    const model = models.length > 0 ? `the model ${list(models)}` : "the model";
    return `Text from ${quote(source)} may steer ${model} in node ${quote(readAt.path)}.`;
  });
  const advice = [...new Set(ways.flatMap(({ way }) => adviceFor(way.vertex)))];
  const lines = [
    `node ${quote(node.path)} is an effect, but ${faults.filter(Boolean).join(", and ")}.`,
    ...ways.map(({ way, end }) => `  ${pathTo(way, end)}`),
    ...new Set(readings),
    "Mend it in one of these ways:",
    ...[...ownRemedies(node, exposure), ...advice.slice(0, SHOWN_ADVICE)].map((remedy) => `  ${remedy}`),
  ];
  return lines.join("\n    ");
}

function ownRemedies(node: VisitPlan, { keys, route, results }: Exposure<Vertex>): string[] {
  const { isUndo, inAgent } = flowOf(node);
  if (inAgent) {
    return [
      "Its model states `effects`. If they only describe the request to its provider, take them out.",
      "Accept the risk: agent(state, { modelAcceptsUntrusted: true, … }).",
    ];
  }
  const waived = node.contract.acceptsUntrusted ?? {};
  const names = [...(waived.keys ?? []), ...keys.map(([key]) => key)];
  const waiver = [
    names.length > 0 && `keys: [${names.map(quote).join(", ")}]`,
    (route || waived.route) && "route: true",
    (results || waived.results) && "results: true",
  ];
  const ask = `human(state, { outcomes: ["yes", "no"], clears: { yes: ${quote(node.name)} }, … })`;
  const canBeCleared = !isUndo && !results;
  const mayOnlyRead = node.kind === "tool" && declared(node).every(({ bySelector }) => bySelector);
  return [
    mayOnlyRead && "If its tool only reads, give the node the tool itself in place of a selector, or contract: PURE.",
    results && "Split it into a node that reads and a node that acts, so that a person can clear the second.",
    canBeCleared && `Ask a person on each such way to it: ${ask}, with "yes" leading straight to ${quote(node.name)}.`,
    `Accept the risk: contract: { acceptsUntrusted: { ${waiver.filter(Boolean).join(", ")} } }.`,
    canBeCleared &&
      keys.length === 0 &&
      isChosenOnTheWay(route?.untrusted) &&
      "If it is to run whatever was chosen, put the choice in a subgraph with one outcome.",
  ].filter((remedy) => typeof remedy === "string");
}

/** As opposed to a route that the effect has from a fork around it. */
function isChosenOnTheWay(way: Way | undefined): boolean {
  let at = way;
  while (at && [undefined, "choice", "model"].includes(at.vertex.hop?.rule)) at = at.previous;
  return !["sibling", "list"].includes(at?.vertex.hop?.rule as string);
}

function trusting(source: string, selected: ReadonlySet<string>): string {
  const advice = howToTrust(source);
  return selected.has(source)
    ? `${advice.slice(0, -1)}, and give its node the tool itself in place of a selector.`
    : advice;
}

/** Nothing for a hop that says no more than its neighbours. */
const WORDING: Readonly<Record<Rule, (node: string, key: string) => string | undefined>> = {
  input: () => undefined,
  call: (node) => `${node} takes it in`,
  error: (node) => `${node} takes in its error`,
  read: (node, key) => `${node} reads ${key}`,
  edit: (node, key) => `${node} may edit ${key}`,
  shown: (node, key) => `${node} shows ${key}`,
  route: (node) => `${node} runs`,
  model: (node) => `${node} asks a model`,
  cleared: (node) => `a person clears ${node}`,
  result: () => undefined,
  choice: () => undefined,
  write: (node, key) => `${node} writes ${key}`,
  keep: (node, key) => `${node} may keep or build on ${key}`,
  build: (node, key) => `${node} may build on ${key}`,
  evict: (node) => `${node} may evict the ephemeral keys`,
  outcome: (node) => `${node} chooses its outcome`,
  condition: (node, key) => `a condition after ${node} sees ${key}`,
  failure: (node) => `${node} may fail or not`,
  list: (node, key) => `${node} maps over ${key}`,
  item: (node, key) => `${node} gives each item as ${key}`,
  winner: (node) => `a branch wins ${node}`,
  close: () => undefined,
  thread: (_, key) => `the thread carries ${key} into the next turn`,
  sibling: (node) => `one branch of ${node} may stop another`,
  mailbox: (node) => `${node} may take a message or leave it`,
  undo: () => "the graph may fail, or lose a race",
};

/** An effect's own model comes after what the effect reads. */
function pathTo(way: Way, end: string): string {
  const { rule, node } = way.vertex.hop ?? {};
  if (rule !== "model" || way.previous === undefined || end.endsWith(" acts")) return `${pathOf(way)} → ${end}`;
  return `${pathOf(way.previous)} → ${end} → ${WORDING.model(nameOf((node as VisitPlan).path), "")}`;
}

/** A long path is told from its end, so that many refusals in a large graph stay cheap. */
function pathOf(way: Way): string {
  const hops: string[] = [];
  let at = way.vertex.hop ? way : way.previous;
  for (; at && hops.length < SHOWN_HOPS; at = at.previous) {
    const { rule, node, key } = at.vertex.hop as Hop;
    const words = WORDING[rule](nameOf(node.path), quote(key));
    if (words) hops.push(words);
  }
  if (at?.previous) hops.push("…");
  return [nameOf(sourceIn(way.name)), ...hops.reverse()].join(" → ");
}

function nameOf(name: string): string {
  return quote(name).slice(1, -1);
}
