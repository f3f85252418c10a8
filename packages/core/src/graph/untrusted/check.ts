// Refuses each effect that untrusted content can reach, and says how it gets there and what would mend that.
import type { Issue } from "../../errors.ts";
import { list, quote } from "../../wording.ts";
import { allVisits, type GraphPlan, type VisitPlan } from "../plan.ts";
import type { Hop, Vertex } from "./net.ts";
import { declaredTools, type Exposure, flowOf, isExposed, type Rule, type ToolsOf, withoutWaived } from "./rules.ts";
import { Trace } from "./trace.ts";

export function flowIssues(plan: GraphPlan, toolsOf: ToolsOf): Issue[] {
  const selected = new Set(allVisits(plan).flatMap((node) => (toolsOf === declaredTools ? bySelector(node) : [])));
  return new Trace(plan, toolsOf).effects.flatMap(({ node, uncleared }) => {
    const exposure = withoutWaived(node, reachedOf(uncleared() ?? { keys: [], route: undefined }));
    if (!isExposed(exposure) || flowOf(node).agentCall === "checked") return [];
    return { code: "untrusted_flow", message: explain(node, exposure, selected), node: node.path, blocking: true };
  });
}

/** Whether preflight has chosen a tool that is less trusted, or does more, than `seal` supposed. */
export function differsFromSealed(plan: GraphPlan, toolsOf: ToolsOf): boolean {
  return allVisits(plan).some((node) =>
    toolsOf(node).some(({ source, trusted, acts }) => {
      const sealed = declaredTools(node).find((tool) => tool.source === source);
      const isNewEffect = acts && !sealed?.acts && flowOf(node).agentCall !== "checked";
      return isNewEffect || (!trusted && sealed?.trusted);
    }),
  );
}

function bySelector(node: VisitPlan): string[] {
  return flowOf(node).tools?.flatMap(({ source, bySelector }) => (bySelector ? source : [])) ?? [];
}

function reachedOf({ keys, route }: Exposure<Vertex>): Exposure<Vertex> {
  return {
    keys: keys.filter(([, { source }]) => source !== undefined),
    route: route?.source === undefined ? undefined : route,
  };
}

const SHOWN_PATHS = 3;
const SHOWN_HOPS = 10;

function explain(node: VisitPlan, { keys, route }: Exposure<Vertex>, selected: ReadonlySet<string>): string {
  const name = nameOf(node.path);
  const shown = keys.slice(0, SHOWN_PATHS);
  const faults = [
    keys.length > 0 && `may read untrusted content in ${list(keys.map(([key]) => key))}`,
    route && "lies on a route that untrusted content may choose",
  ];
  const sources = new Set([...shown.map(([, { source }]) => source), route?.source].filter((source) => !!source));
  const lines = [
    `node ${quote(node.path)} is an effect, but ${faults.filter(Boolean).join(", and ")}.`,
    ...shown.map(([key, vertex]) => `  ${pathTo(vertex)} → ${name} reads ${quote(key)}`),
    ...(route ? [`  ${pathTo(route)} → ${name} runs`] : []),
    "Mend it in one of these ways:",
    ...ownRemedies(node, { keys, route }).map((remedy) => `  ${remedy}`),
    ...[...sources].map((source) => `  ${trusting(source as string, selected)}`),
  ];
  return lines.join("\n    ");
}

function ownRemedies(node: VisitPlan, { keys, route }: Exposure<Vertex>): string[] {
  if (flowOf(node).agentCall) {
    return [
      'Have the agent check each call as it runs: agent(state, { afterUntrusted: "ask", … }), or "refuse".',
      "Let this tool take anything: tools: [{ tool, acceptsUntrusted: true }].",
    ];
  }
  const { keys: waivedKeys = [], route: waivesRoute } = node.contract.acceptsUntrusted ?? {};
  const names = [...waivedKeys, ...keys.map(([key]) => key)];
  const waiver = [
    names.length > 0 && `keys: [${names.map(quote).join(", ")}]`,
    (route || waivesRoute) && "route: true",
  ];
  const ask = `human(state, { outcomes: ["yes", "no"], clears: { yes: ${quote(node.name)} }, … })`;
  const { isUndo } = flowOf(node);
  return [
    !isUndo && `Ask a person on each such way to it: ${ask}, with "yes" leading straight to ${quote(node.name)}.`,
    `Accept the risk: contract: { acceptsUntrusted: { ${waiver.filter(Boolean).join(", ")} } }.`,
    keys.length === 0 &&
      !isUndo &&
      "If it is to run whatever was chosen, put the choice in a subgraph with one outcome.",
  ].filter((remedy) => typeof remedy === "string");
}

function trusting(source: string, selected: ReadonlySet<string>): string {
  const [kind, name] = [source.slice(0, source.indexOf(":")), quote(source.slice(source.indexOf(":") + 1))];
  if (kind === "input") return `If no outsider can shape ${name}, take it out of \`untrusted\`.`;
  if (kind === "topic")
    return `If no outsider can shape the messages of ${name}, receive them with trustedPayload: true.`;
  const pin = selected.has(source) ? ", and give its node the tool itself in place of a selector" : "";
  return `If no outsider can shape the results of ${quote(source)}, define it with trustedResult: true${pin}.`;
}

/** Nothing for a hop that says no more than its neighbours. */
const WORDING: Readonly<Record<Rule, (node: string, key: string) => string | undefined>> = {
  input: () => undefined,
  call: (node) => `${node} takes it in`,
  read: (node, key) => `${node} reads ${key}`,
  shown: (node, key) => `${node} shows ${key}`,
  route: (node) => `${node} runs`,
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

/** A long path is told from its end, so that many refusals in a large graph stay cheap. */
function pathTo(vertex: Vertex): string {
  const hops: string[] = [];
  let at = vertex.hop ? vertex : vertex.previous;
  for (; at && hops.length < SHOWN_HOPS; at = at.previous) {
    const { rule, node, key } = at.hop as Hop;
    const words = WORDING[rule](nameOf(node.path), quote(key));
    if (words) hops.push(words);
  }
  if (at?.previous) hops.push("…");
  return [nameOf(vertex.source as string), ...hops.reverse()].join(" → ");
}

function nameOf(name: string): string {
  return quote(name).slice(1, -1);
}
