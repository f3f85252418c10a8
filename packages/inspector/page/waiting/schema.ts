// Reads from a JSON Schema which controls suit it. The run's own schema still judges the answer.

export interface Schema {
  type?: string | string[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
  description?: string;
  default?: unknown;
}

function alternatives(schema: Schema): Schema[] {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(alternatives) ?? [schema];
}

function listed(schema: Schema): unknown[] | undefined {
  if ("const" in schema) return [schema.const];
  return schema.enum ?? (schema.type === "boolean" ? [true, false] : schema.type === "null" ? [null] : undefined);
}

/** The values that can be listed, and the schema of any others. */
export function split(schema: Schema): { choices: unknown[]; rest: Schema | undefined } {
  const all = alternatives(schema);
  const open = all.filter((one) => listed(one) === undefined);
  return { choices: all.flatMap((one) => listed(one) ?? []), rest: open.length > 1 ? { anyOf: open } : open[0] };
}

export function labelOf(choice: unknown): string {
  if (typeof choice === "boolean") return choice ? "Yes" : "No";
  return typeof choice === "string" && choice !== "" ? choice : JSON.stringify(choice);
}
