// Between what a person types and what a question accepts.

import type { GraphPlan } from "pactgraph";
import { parseJson } from "pactgraph/authoring";
import { allNodes, choicesIn, nodeAt, type ValueSchema } from "pactgraph/explain";

const PLAIN_WORDS = new Map([
  ["string", "text"],
  ["boolean", "yes/no"],
]);

/** What the question at a path accepts. An empty schema says nothing. */
export function answerSchemaAt(plan: GraphPlan, path: string): ValueSchema {
  const node = nodeAt(plan, path);
  return (node?.type === "visit" && node.answerSchema) || {};
}

/** What the first node that receives a topic accepts. */
export function payloadSchemaOf(plan: GraphPlan, topic: string): ValueSchema {
  const receiver = allNodes(plan).find((node) => node.type === "visit" && node.topic === topic);
  return receiver ? answerSchemaAt(plan, receiver.path) : {};
}

function typesOf(shape: ValueSchema): string[] {
  return choicesIn(shape).members.flatMap(({ type = [] }) => type);
}

/** Every reply that the question accepts, where they can be listed. */
export function choicesOf(shape: ValueSchema): string[] | undefined {
  const { choices, others } = choicesIn(shape);
  if (others.length > 0) return undefined;
  return choices.map((value) => {
    const word = typeof value === "boolean" ? (value ? "yes" : "no") : String(value);
    return parseAnswer(word, shape) === value ? word : JSON.stringify(value);
  });
}

/** What to type, in a few words. */
export function hintOf(shape: ValueSchema): string {
  const types = [...new Set(typesOf(shape))].map((type) => PLAIN_WORDS.get(type) ?? `a JSON ${type}`);
  return choicesOf(shape)?.join("/") ?? (types.join(" or ") || "JSON or text");
}

/** Reads a reply as yes or no, as JSON, or as plain text: whichever the question can take. */
export function parseAnswer(text: string, shape: ValueSchema): unknown {
  if (choicesIn(shape).choices.includes(text)) return text;
  const types = typesOf(shape);
  if (types.includes("boolean") && /^(y|yes|true|n|no|false)$/i.test(text.trim())) return /^\s*[yt]/i.test(text);
  const { value = text } = parseJson(text) ?? {};
  const type = value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
  const fits = types.includes(type) || (Number.isInteger(value) && types.includes("integer"));
  return fits || !types.includes("string") ? value : text;
}
