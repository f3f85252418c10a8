// Reads from a JSON Schema which values can be offered as choices. The run's own schema still judges the answer.
import { allVisits, type GraphPlan } from "../graph/plan.ts";
import { nodeAt } from "./nodes.ts";

/** The part of JSON Schema that says what kind of value is wanted. */
export interface ValueSchema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: ValueSchema[];
  oneOf?: ValueSchema[];
}

/** What the question at a path accepts. An empty schema says nothing. */
export function answerSchemaAt(plan: GraphPlan, path: string): ValueSchema {
  const node = nodeAt(plan, path);
  return (node?.type === "visit" && (node.answerSchema as ValueSchema | undefined)) || {};
}

/** What the first node that receives a topic accepts. */
export function payloadSchemaOf(plan: GraphPlan, topic: string): ValueSchema {
  return allVisits(plan).find((node) => node.topic === topic)?.answerSchema ?? {};
}

/** The members of a union, each with one type at most. A schema that is no union is its own only member. */
export function alternativesOf<Schema extends ValueSchema>(schema: Schema): Schema[] {
  const members = (schema.anyOf ?? schema.oneOf) as Schema[] | undefined;
  if (members) return members.flatMap(alternativesOf);
  return Array.isArray(schema.type) && !schema.enum ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

function listed(schema: ValueSchema): unknown[] | undefined {
  if ("const" in schema) return [schema.const];
  return schema.enum ?? (schema.type === "boolean" ? [true, false] : schema.type === "null" ? [null] : undefined);
}

/** The values that can be listed, and the schemas of any others. */
export function choicesIn<Schema extends ValueSchema>(schema: Schema): { choices: unknown[]; others: Schema[] } {
  const all = alternativesOf(schema);
  return { choices: all.flatMap((one) => listed(one) ?? []), others: all.filter((one) => !listed(one)) };
}
