import { spellDuration } from "../time.ts";
import { type ForkPlan, type GraphPlan, type NodePlan, nodesByPath, type VisitPlan } from "./plan.ts";
import type { Sealed } from "./seal.ts";
import { noteworthySources } from "./untrusted/noteworthy.ts";
import { untrustedReport } from "./untrusted/report.ts";

const SHAPES: Partial<Record<VisitPlan["kind"], readonly [open: string, close: string]>> = {
  conditional: ["{", "}"],
  human: ["[/", "/]"],
  tool: ["[[", "]]"],
  stream: ["(", ")"],
  sleep: ["{{", "}}"],
  receive: [">", "]"],
};

/**
 * Draws a sealed graph as a Mermaid flowchart: nodes, outcomes, forks, subgraphs, contract marks and untrusted content.
 *
 * @example
 * await writeFile("graph.mmd", toMermaid(sealed));
 * @throws `graph_invalid` if the graph is not sealed.
 */
export function toMermaid(sealed: Sealed): string {
  return `${["flowchart TD", ...indent(drawGraph(sealed.plan, flowMarks(sealed)))].join("\n")}\n`;
}

/** By path: what there is to say of a node and untrusted content. */
type FlowMarks = ReadonlyMap<string, readonly string[]>;

/**
 * By the path of a node: the few words on untrusted content that a diagram shows beside it.
 *
 * @example
 * flowMarks(sealed).get("send"); // ["cleared by review"]
 */
export function flowMarks(sealed: Pick<Sealed, "plan">): FlowMarks {
  const report = untrustedReport(sealed);
  const marks = new Map<string, string[]>();
  const shown = new Set(report && noteworthySources(sealed.plan, report));
  if (report === undefined || shown.size === 0) return marks;
  const isShown = (source: string): boolean => shown.has(source);
  for (const { node, sources, writes } of report.nodes) {
    const isVisit = nodesByPath(sealed.plan).get(node)?.type === "visit";
    const keys = isVisit ? Object.keys(writes).filter((key) => writes[key]?.some(isShown)) : [];
    marks.set(node, [
      ...sources.filter(isShown).map((source) => `source ${source}`),
      ...keys.map((key) => `untrusted ${key}`),
    ]);
  }
  for (const { node, clearedBy, checkedInRun } of report.effects) {
    const by = clearedBy.map((path) => `cleared by ${path.slice(path.lastIndexOf("/") + 1)}`);
    marks.set(node, [...(marks.get(node) ?? []), ...by, ...(checkedInRun ? ["checked as it runs"] : [])]);
  }
  return marks;
}

function drawGraph(graph: GraphPlan, flow: FlowMarks): string[] {
  const id = idOf(graph);
  const places = [...graph.nodes.map(idOf), ...graph.outcomes.map((_, index) => `${id}_end${index}`)];
  const edges = graph.links.flatMap(({ routes, onError, undo }, position) => {
    const { outcomes } = graph.nodes[position] as NodePlan;
    const arrows = routes.flatMap((targets, index) =>
      targets.map((target, choice) => {
        const outcome = outcomes.length > 1 || outcomes[0] !== "done" ? [outcomes[index] as string] : [];
        const words = targets.length > 1 ? [...outcome, conditionOf(choice, targets.length)] : outcome;
        return `-->${words.length > 0 ? `|${label(words.join(", "))}|` : ""} ${places[target]}`;
      }),
    );
    if (onError !== undefined) arrows.push(`-.->|"error"| ${places[onError]}`);
    if (undo) arrows.push(`-.->|"undo"| ${idOf(undo)}`);
    const reverser = undo ? drawNode(undo, `undo ${graph.nodes[position]?.name}`, flow) : [];
    return [...reverser, ...arrows.map((arrow) => `${places[position]} ${arrow}`)];
  });
  return [
    `${id}_start((${label("start", flow.get(graph.path)?.join(", "))})) --> ${places[graph.start]}`,
    ...graph.nodes.flatMap((node) => drawNode(node, node.name, flow)),
    ...graph.outcomes.map((outcome, index) => `${id}_end${index}([${label(outcome)}])`),
    ...edges,
  ];
}

function conditionOf(choice: number, count: number): string {
  if (choice === count - 1) return "otherwise";
  return count === 2 ? "if" : `if ${choice + 1}`;
}

function drawNode(node: NodePlan, name: string, flow: FlowMarks): string[] {
  if (node.type === "visit") {
    const [open, close] = SHAPES[node.kind] ?? ["[", "]"];
    return [
      `${idOf(node)}${open}${label(name, [...marksOf(node), ...(flow.get(node.path) ?? [])].join(", "))}${close}`,
    ];
  }
  const note = node.type === "map" ? `map over ${node.over}` : node.type;
  const inside = node.type === "graph" ? drawGraph(node, flow) : drawBranches(node, flow);
  return [`subgraph ${idOf(node)} [${label(`${name}: ${note}`)}]`, ...indent(inside), "end"];
}

function drawBranches(fork: ForkPlan, flow: FlowMarks): string[] {
  return fork.nodes.flatMap((branch) => drawNode(branch, fork.type === "map" ? `each ${fork.as}` : branch.name, flow));
}

/** What a reader should know of a contract at a glance. A harmless node has no marks. */
function marksOf({ kind, contract, origin, attempts, topic, waitMs }: VisitPlan): string[] {
  const { sideEffectClass, idempotency, checkpointPolicy } = contract;
  return [
    topic !== undefined && `topic ${topic}`,
    kind === "sleep" && waitMs === undefined && "sleep",
    waitMs !== undefined && `${kind === "sleep" ? "sleep" : "within"} ${spellDuration(waitMs)}`,
    origin === "llm" && "model",
    sideEffectClass !== "none" && sideEffectClass !== "context" && sideEffectClass,
    idempotency !== "replay-safe" && (idempotency === "unknown" ? "idempotency unknown" : idempotency),
    checkpointPolicy !== "none" && `checkpoint ${checkpointPolicy}`,
    attempts > 1 && `${attempts} tries`,
    contract.acceptsUntrusted !== undefined && "accepts untrusted",
  ].filter((mark) => mark !== false);
}

/** Ids are made up, so that a name can never be read as Mermaid syntax. */
function idOf({ index }: NodePlan): string {
  return `n${index}`;
}

/** Anything but letters, digits and the mildest punctuation becomes a character code, which Mermaid shows as text. */
function label(text: string, note = ""): string {
  const escaped = (line: string): string =>
    line.replace(/[^\p{L}\p{N}\p{M} ,.-]|(?<=direction) |[ﬂß]/gu, (character) => `#${character.codePointAt(0)};`);
  return `"${escaped(text) || " "}${note && `<br>${escaped(note)}`}"`;
}

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
