// The named arguments in a tool's schema, which may be one object, or a union or intersection of them.
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { JsonSchema } from "pactgraph";
import { referredTo } from "../json-form.ts";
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
  const target = referredTo($ref, root);
  if (isObject(target)) return { ...inside(target), ...beside };
  const lists = COMBINERS.flatMap((word) => (Array.isArray(part[word]) ? [[word, part[word].map(inside)]] : []));
  return change(isObject(part) ? { ...part, ...Object.fromEntries(lists) } : {});
}

/** Drops the definitions that nothing refers to, as they may still describe an argument that was taken out. */
export function withUsedDefinitions(root: JsonSchema): JsonSchema {
  const { definitions, $defs, ...body } = root;
  const used = new Set<unknown>([body]);
  for (const part of used) {
    JSON.stringify(part, (field, value) => {
      // A reference may point into a definition, which is then needed whole.
      if (field === "$ref" && typeof value === "string") used.add(referredTo(value.split("/", 3).join("/"), root));
      return value;
    });
  }
  const tables = Object.entries({ definitions, $defs }).flatMap(([word, table]) => {
    const kept = Object.entries(table ?? {}).filter(([, definition]) => used.has(definition));
    return kept.length > 0 ? [[word, Object.fromEntries(kept)]] : [];
  });
  return { ...body, ...Object.fromEntries(tables) };
}
