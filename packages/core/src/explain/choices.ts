// Reads from a JSON Schema which values can be offered as choices. The run's own schema still judges the answer.

/** The part of JSON Schema that says what kind of value is wanted. */
export interface ValueSchema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: ValueSchema[];
  oneOf?: ValueSchema[];
}

/** The members of a union, each with one type at most. A schema that is no union is its own only member. */
function alternativesOf<Schema extends ValueSchema>(schema: Schema): Schema[] {
  const members = (schema.anyOf ?? schema.oneOf) as Schema[] | undefined;
  if (members) return members.flatMap(alternativesOf);
  return Array.isArray(schema.type) && !schema.enum ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

function listed(schema: ValueSchema): unknown[] | undefined {
  if ("const" in schema) return [schema.const];
  return schema.enum ?? (schema.type === "boolean" ? [true, false] : schema.type === "null" ? [null] : undefined);
}

/**
 * Splits a JSON Schema into its `members`, and those into the values that can be listed and the schemas of the `others`.
 *
 * @example
 * choicesIn({ type: ["boolean", "number"] }).choices; // [true, false]
 */
export function choicesIn<Schema extends ValueSchema>(
  schema: Schema,
): { members: Schema[]; choices: unknown[]; others: Schema[] } {
  const members = alternativesOf(schema);
  return {
    members,
    choices: members.flatMap((one) => listed(one) ?? []),
    others: members.filter((one) => !listed(one)),
  };
}
