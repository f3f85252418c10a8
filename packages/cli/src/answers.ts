// Between what a person types and what a question accepts.
import type { GraphPlan, NodePlan, Question } from "pactgraph";

/** The part of JSON Schema that says how to read a reply. */
export interface AnswerShape {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: AnswerShape[];
  oneOf?: AnswerShape[];
}

export function nodesOf(node: NodePlan): NodePlan[] {
  return node.type === "visit" ? [node] : [node, ...node.nodes.flatMap(nodesOf)];
}

export function nodeAt(plan: GraphPlan, path: string): NodePlan | undefined {
  const parts = path.split("/");
  let node: NodePlan | undefined = plan;
  for (const part of parts) {
    if (node === undefined || node.type === "visit") break;
    node = node.type === "map" ? node.nodes[0] : node.nodes.find(({ name }) => name === part);
  }
  return node;
}

export function shapeOf(plan: GraphPlan, question: Pick<Question, "node">): AnswerShape {
  const node = nodeAt(plan, question.node);
  return (node?.type === "visit" && (node.answerSchema as AnswerShape | undefined)) || {};
}

function alternatives(shape: AnswerShape): AnswerShape[] {
  return (shape.anyOf ?? shape.oneOf)?.flatMap(alternatives) ?? [shape];
}

function typesOf(shape: AnswerShape): string[] {
  return alternatives(shape).flatMap(({ type = [] }) => type);
}

function listed(shape: AnswerShape): unknown[] | undefined {
  return shape.enum ?? ("const" in shape ? [shape.const] : undefined);
}

/** Every reply that the question accepts, where they can be listed. */
export function choicesOf(shape: AnswerShape): string[] | undefined {
  const lists = alternatives(shape).map((one) => listed(one) ?? (one.type === "boolean" ? [true, false] : undefined));
  if (lists.includes(undefined)) return undefined;
  return lists.flat().map((value) => {
    const word = typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
    return parseAnswer(word, shape) === value ? word : JSON.stringify(value);
  });
}

/** What to type, in a few words. */
export function hintOf(shape: AnswerShape): string {
  const types = [...new Set(typesOf(shape))].map((type) => (type === "string" ? "text" : `a JSON ${type}`));
  return choicesOf(shape)?.join("/") ?? (types.join(" or ") || "JSON or text");
}

/** Reads a reply as yes or no, as JSON, or as plain text: whichever the question can take. */
export function parseAnswer(text: string, shape: AnswerShape): unknown {
  if (alternatives(shape).some((one) => listed(one)?.includes(text))) return text;
  const types = typesOf(shape);
  if (types.includes("boolean") && /^(y|yes|true|n|no|false)$/i.test(text.trim())) return /^\s*[yt]/i.test(text);
  try {
    const value: unknown = JSON.parse(text);
    const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
    const fits = types.includes(type) || (Number.isInteger(value) && types.includes("integer"));
    return fits || !types.includes("string") ? value : text;
  } catch {
    return text;
  }
}
