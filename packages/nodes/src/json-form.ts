// A schema as a model is shown it.
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Issue, type JsonSchema, PactError, toJsonSchema } from "pactgraph";
import { inlineJsonRef, jsonCheckOf, validate as runSchema, schemaFrom } from "pactgraph/authoring";
import { isObject } from "./shape.ts";
import { refuseSpec } from "./spec.ts";

/**
 * Gives a schema the JSON Schema (draft 7) that a model is shown. A value must meet both.
 * @example
 * const input = withJsonSchema(mySchema, { type: "object", properties: { city: { type: "string" } } });
 * @throws `contract_invalid` if it is not given a Standard Schema, and a JSON Schema that can be checked.
 */
export function withJsonSchema<Input, Output>(schema: Schema<Input, Output>, json: JsonSchema): Schema<Input, Output> {
  refuseSpec("withJsonSchema", [
    typeof schema?.["~standard"]?.validate !== "function" && "needs a Standard Schema first.",
    !isObject(json) && "needs a JSON Schema that is an object.",
  ]);
  const check = checkOf(json);
  const validate = (value: unknown): Schema.Result<Output> | Promise<Schema.Result<Output>> => {
    // JSON Schema has no words for a Date or bytes, so such a value is the wrapped schema's alone to judge.
    const issues = isJson(value) && check(value).issues;
    const both = (own: Schema.Result<Output>): Schema.Result<Output> => (own.issues || !issues ? own : { issues });
    const result = runSchema(schema, value);
    return result instanceof Promise ? result.then(both) : both(result);
  };
  return schemaFrom(validate, () => json);
}

function checkOf(json: JsonSchema): (value: unknown) => Schema.Result<unknown> {
  try {
    return jsonCheckOf(json);
  } catch (cause) {
    const message = `withJsonSchema has a JSON Schema that cannot be checked: ${(cause as Error).message}`;
    throw new PactError("contract_invalid", message, { cause });
  }
}

function isJson(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return typeof value !== "bigint";
  const isPlain = [Object.prototype, Array.prototype, null].includes(Object.getPrototypeOf(value));
  return isPlain && Object.values(value).every(isJson);
}

/** For preflight. `subject` names the schema. */
export function warnIfUndescribed(schema: Schema, subject: string): Pick<Issue, "code" | "message">[] {
  if (toJsonSchema(schema) !== undefined) return [];
  const install = schema["~standard"].vendor === "valibot" ? ", or install @valibot/to-json-schema" : "";
  const remedy = `Supply one with withJsonSchema(schema, json) from pactgraph/nodes${install}.`;
  const message = `cannot show a model ${subject}, which has no JSON Schema form. ${remedy}`;
  return [{ code: "json_schema_missing", message }];
}

/** The JSON form, in which a root that only refers to a definition is replaced by that definition. */
export function jsonFormOf(schema: Schema, describe: typeof toJsonSchema = toJsonSchema): JsonSchema | undefined {
  const json = describe(schema);
  return json && inlineJsonRef(json, json);
}
