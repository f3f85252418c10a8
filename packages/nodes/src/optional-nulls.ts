// Finds the nulls that a JSON Schema has no room for, in fields that may be left out.
import type { JsonSchema } from "pactgraph";
import { followJsonRef } from "pactgraph/authoring";
import { isObject, type Path, valueAt } from "./shape.ts";

export function optionalNulls(whole: unknown, root: JsonSchema): Path[] {
  const found: Path[] = [];
  const search = (value: unknown, schemas: readonly unknown[], path: Path): void => {
    if (typeof value !== "object" || value === null || schemas.length === 0) return;
    const branches = branchesOf(schemas, root).filter((branch) => mayDescribe(branch, value));
    for (const [step, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      const describing = branches.filter((branch) => schemaAt(branch, step) !== undefined);
      const inner = describing.map((branch) => schemaAt(branch, step));
      const optional = typeof step === "string" && describing.some((branch) => !requiredBy(branch).includes(step));
      if (part !== null) search(part, inner, [...path, step]);
      else if (optional && !branchesOf(inner, root).some(admitsNull)) found.push([...path, step]);
    }
  };
  search(whole, [root], []);
  return found;
}

/** The schemas, and all that they refer to or are combined from. */
function branchesOf(schemas: readonly unknown[], root: JsonSchema): JsonSchema[] {
  const branches = new Set(schemas.filter(isObject));
  for (const { $ref, anyOf, oneOf, allOf } of branches) {
    for (const branch of [followJsonRef($ref, root), anyOf, oneOf, allOf].flat().filter(isObject)) branches.add(branch);
  }
  return [...branches];
}

/** Rules out the other members of a union, by their required fields and their tags. */
function mayDescribe(branch: JsonSchema, value: object): boolean {
  return requiredBy(branch).every((name) => {
    const field = schemaAt(branch, name);
    return Object.hasOwn(value, name) && (listedBy(field)?.includes(valueAt(value, [name])) ?? true);
  });
}

function requiredBy({ required }: JsonSchema): readonly string[] {
  return Array.isArray(required) ? required : [];
}

function listedBy(schema: JsonSchema = {}): readonly unknown[] | undefined {
  return "const" in schema ? [schema.const] : Array.isArray(schema.enum) ? schema.enum : undefined;
}

function schemaAt(branch: JsonSchema, step: string | number): JsonSchema | undefined {
  const { properties, additionalProperties, prefixItems, items, additionalItems } = branch;
  const candidates =
    typeof step === "string"
      ? [valueAt(properties, [step]), additionalProperties]
      : [valueAt(prefixItems ?? items, [step]), items, additionalItems];
  return candidates.find(isObject);
}

function admitsNull(branch: JsonSchema): boolean {
  const { type, nullable, $ref, anyOf, oneOf, allOf, not } = branch;
  if (nullable === true) return true;
  const listed = listedBy(branch) ?? (type === undefined ? undefined : [type].flat().includes("null") ? [null] : []);
  // One that is made of others leaves the answer to them.
  return listed ? listed.includes(null) : ($ref ?? anyOf ?? oneOf ?? allOf ?? not) === undefined;
}
