import type { ForkPlan, GraphPlan, NodePlan, VisitPlan } from "./plan.ts";
import type { Sealed } from "./seal.ts";

const SHAPES: Partial<Record<VisitPlan["kind"], readonly [open: string, close: string]>> = {
  conditional: ["{", "}"],
  human: ["[/", "/]"],
  tool: ["[[", "]]"],
  stream: ["(", ")"],
};

/** Draws a sealed graph as a Mermaid flowchart: nodes, outcomes, forks, subgraphs and contract marks. */
export function toMermaid(sealed: Sealed): string {
  return `${["flowchart TD", ...indent(drawGraph(sealed.plan))].join("\n")}\n`;
}

function drawGraph(graph: GraphPlan): string[] {
  const id = idOf(graph);
  const places = [...graph.nodes.map(idOf), ...graph.outcomes.map((_, index) => `${id}_end${index}`)];
  const edges = graph.links.flatMap(({ routes, onError }, position) => {
    const { outcomes } = graph.nodes[position] as NodePlan;
    const arrows = routes.flatMap((targets, index) =>
      targets.map((target, choice) => {
        const outcome = outcomes.length > 1 || outcomes[0] !== "done" ? [outcomes[index] as string] : [];
        const words = targets.length > 1 ? [...outcome, conditionOf(choice, targets.length)] : outcome;
        return `-->${words.length > 0 ? `|${label(words.join(", "))}|` : ""} ${places[target]}`;
      }),
    );
    if (onError !== undefined) arrows.push(`-.->|"error"| ${places[onError]}`);
    return arrows.map((arrow) => `${places[position]} ${arrow}`);
  });
  return [
    `${id}_start(("start")) --> ${places[graph.start]}`,
    ...graph.nodes.flatMap((node) => drawNode(node, node.name)),
    ...graph.outcomes.map((outcome, index) => `${id}_end${index}([${label(outcome)}])`),
    ...edges,
  ];
}

function conditionOf(choice: number, count: number): string {
  if (choice === count - 1) return "otherwise";
  return count === 2 ? "if" : `if ${choice + 1}`;
}

function drawNode(node: NodePlan, name: string): string[] {
  if (node.type === "visit") {
    const [open, close] = SHAPES[node.kind] ?? ["[", "]"];
    return [`${idOf(node)}${open}${label(name, marksOf(node).join(", "))}${close}`];
  }
  const note = node.type === "map" ? `map over ${node.over}` : node.type;
  const inside = node.type === "graph" ? drawGraph(node) : drawBranches(node);
  return [`subgraph ${idOf(node)} [${label(`${name}: ${note}`)}]`, ...indent(inside), "end"];
}

function drawBranches(fork: ForkPlan): string[] {
  return fork.nodes.flatMap((branch) => drawNode(branch, fork.type === "map" ? `each ${fork.as}` : branch.name));
}

/** What a reader should know of a contract at a glance. A harmless node has no marks. */
function marksOf({ contract, origin, attempts }: VisitPlan): string[] {
  const { sideEffectClass, idempotency, checkpointPolicy } = contract;
  return [
    origin === "llm" && "model",
    sideEffectClass !== "none" && sideEffectClass !== "context" && sideEffectClass,
    idempotency !== "replay-safe" && (idempotency === "unknown" ? "idempotency unknown" : idempotency),
    checkpointPolicy !== "none" && `checkpoint ${checkpointPolicy}`,
    attempts > 1 && `${attempts} tries`,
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
