// The named arguments in a tool's schema, which may be one object, or a union or intersection of them.
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { JsonSchema } from "pactgraph";
import { followJsonRef, rewriteJsonSchema } from "pactgraph/authoring";
import { isObject } from "../shape.ts";

const COMBINERS = ["anyOf", "oneOf", "allOf"];

/** The name of the argument that an issue is about, or "" if it is about the whole. */
export function argumentOf({ path: [step = ""] = [] }: Schema.Issue): string {
  return String(typeof step === "object" ? step.key : step);
}

/** Each argument with its schema. Nothing where the schema takes an object but names none of its fields. */
export function declaredArguments(root: JsonSchema): Map<string, unknown> | undefined {
  const found = new Map<string, unknown>();
  let isOpen = false;
  mapMembers(root, root, [], (member) => {
    const { properties, type = "object" } = member;
    for (const [name, schema] of Object.entries(properties ?? {})) found.set(name, schema);
    isOpen ||= type === "object" && properties === undefined && !COMBINERS.some((word) => word in member);
    return member;
  });
  return isOpen && found.size === 0 ? undefined : found;
}

export function withoutArguments(root: JsonSchema, names: readonly string[]): JsonSchema {
  const isKept = (name: string): boolean => !names.includes(name);
  const pick = (fields: object): object => Object.fromEntries(Object.entries(fields).filter(([name]) => isKept(name)));
  const rest = mapMembers(root, root, [], (member) => ({
    ...member,
    ...(isObject(member.properties) && { properties: pick(member.properties) }),
    ...(Array.isArray(member.required) && { required: member.required.filter(isKept) }),
  }));
  return withUsedDefinitions(rest);
}

/** Changes each schema that describes the arguments as a whole. One behind a reference is copied into place. */
function mapMembers(
  part: JsonSchema,
  root: JsonSchema,
  around: readonly JsonSchema[],
  change: (member: JsonSchema) => JsonSchema,
): JsonSchema {
  if (around.includes(part)) return part;
  const inside = (inner: JsonSchema): JsonSchema => mapMembers(inner, root, [...around, part], change);
  const { $ref, ...beside } = part;
  const target = followJsonRef($ref, root);
  if (target) return { ...inside(target), ...beside };
  const lists = COMBINERS.flatMap((word) => (Array.isArray(part[word]) ? [[word, part[word].map(inside)]] : []));
  return change(isObject(part) ? { ...part, ...Object.fromEntries(lists) } : {});
}

/** Drops the definitions that nothing refers to, as they may still describe an argument that was taken out. */
export function withUsedDefinitions(root: JsonSchema): JsonSchema {
  const { definitions, $defs, ...body } = root;
  const used = new Set<JsonSchema>([body]);
  for (const part of used) {
    rewriteJsonSchema(part, (inner) => {
      // A reference may point into a definition, which is then needed whole.
      const definition = followJsonRef(String(inner.$ref).split("/", 3).join("/"), root);
      if (definition) used.add(definition);
      return inner;
    });
  }
  const tables = Object.entries({ definitions, $defs }).flatMap(([word, table]) => {
    const kept = Object.entries(table ?? {}).filter(([, definition]) => used.has(definition));
    return kept.length > 0 ? [[word, Object.fromEntries(kept)]] : [];
  });
  return { ...body, ...Object.fromEntries(tables) };
}
