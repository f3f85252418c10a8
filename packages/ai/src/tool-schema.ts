// The kinds of schema that an AI SDK tool may have, as Standard Schemas.

import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { FlexibleSchema, Schema } from "ai";
import { type JsonSchema, PactError, toJsonSchema } from "pactgraph";
import { jsonCheckOf, promiseJsonSchema, validate as runSchema, schemaFrom } from "pactgraph/authoring";
import { lateSchema } from "./late-schema.ts";
import { loadSdk } from "./sdk.ts";

type Standard<Value> = StandardSchemaV1<unknown, Value>;

/** The SDK lets any arguments through a `jsonSchema()` that has no `validate`. Here they must meet it. */
export function argumentSchema<Value>(flexible: FlexibleSchema<Value>, subject: string): Standard<Value> {
  if ("~standard" in flexible) return standard(flexible);
  const schema = (typeof flexible === "function" ? flexible() : flexible) as Schema<Value>;
  if (schema.validate) return standard(schema);
  function compile(json: JsonSchema): (value: unknown) => StandardSchemaV1.Result<Value> {
    try {
      return jsonCheckOf(json);
    } catch (cause) {
      const message = `${subject} has a JSON Schema that cannot be checked: ${(cause as Error).message}`;
      throw new PactError("capability_invalid", `${message}. Mend it, or give jsonSchema() a validate.`, { cause });
    }
  }
  const { jsonSchema } = schema;
  if (!isPromised(jsonSchema)) return described(compile(jsonSchema as JsonSchema), schema);
  const compiled = Promise.resolve(jsonSchema as PromiseLike<JsonSchema>).then(compile);
  return described(async (value) => (await compiled)(value), { jsonSchema: compiled.then(() => jsonSchema) });
}

export function standard<Value>(flexible: FlexibleSchema<Value>): Standard<Value> {
  if ("~standard" in flexible) {
    const own = flexible as Standard<Value>;
    if (own["~standard"].vendor !== "zod" || toJsonSchema(own)) return own;
    // The SDK has a converter for zod 3.
    return described((value) => runSchema(own, value), loadSdk().asSchema(flexible));
  }
  const schema = (typeof flexible === "function" ? flexible() : flexible) as Schema<Value>;
  return described(async (value) => {
    const result = (await schema.validate?.(value)) ?? { success: true, value: value as Value };
    if (result.success) return { value: result.value };
    const { issues, cause, message } = result.error as Error & { issues?: StandardSchemaV1.Issue[] };
    return { issues: issues ?? (Array.isArray(cause) ? cause : [{ message }]) };
  }, schema);
}

function described<Value>(
  validate: Standard<Value>["~standard"]["validate"],
  source: Pick<Schema, "jsonSchema">,
): Standard<Value> {
  const json = jsonOf(source);
  const describe = isPromised(json) ? lateSchema(json) : (): JsonSchema => json as JsonSchema;
  const schema = schemaFrom<unknown, Value>(validate, describe);
  if (isPromised(json)) promiseJsonSchema(schema, json);
  return schema;
}

/** A tool whose schema has no JSON form can still be called. */
function jsonOf(source: Pick<Schema, "jsonSchema">): unknown {
  try {
    return source.jsonSchema;
  } catch {
    return undefined;
  }
}

function isPromised(json: unknown): json is PromiseLike<JsonSchema> {
  return typeof (json as PromiseLike<unknown> | undefined)?.then === "function";
}
