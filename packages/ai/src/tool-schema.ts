// The kinds of schema that an AI SDK tool may have, as Standard Schemas.
import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { FlexibleSchema, Schema } from "ai";
import { type JsonSchema, toJsonSchema } from "pactgraph";
import { lateSchema } from "./late-schema.ts";
import { loadSdk } from "./sdk.ts";

type Standard<Value> = StandardSchemaV1<unknown, Value>;

export function standard<Value>(flexible: FlexibleSchema<Value>): Standard<Value> {
  if ("~standard" in flexible) {
    const own = flexible as Standard<Value>;
    if (own["~standard"].vendor !== "zod" || toJsonSchema(own)) return own;
    // The SDK has a converter for zod 3.
    return described((value) => own["~standard"].validate(value), describerOf(loadSdk().asSchema(flexible)));
  }
  const schema = (typeof flexible === "function" ? flexible() : flexible) as Schema<Value>;
  return described(async (value) => {
    const result = (await schema.validate?.(value)) ?? { success: true, value: value as Value };
    if (result.success) return { value: result.value };
    const { issues, cause, message } = result.error as Error & { issues?: StandardSchemaV1.Issue[] };
    return { issues: issues ?? (Array.isArray(cause) ? cause : [{ message }]) };
  }, describerOf(schema));
}

function describerOf(schema: Schema<unknown>): () => JsonSchema {
  try {
    const { jsonSchema } = schema;
    return "then" in jsonSchema && typeof jsonSchema.then === "function"
      ? lateSchema(jsonSchema as PromiseLike<JsonSchema>)
      : () => jsonSchema as JsonSchema;
  } catch (thrown) {
    // A tool whose schema has no JSON form can still be called.
    return () => {
      throw thrown;
    };
  }
}

function described<Value>(
  validate: Standard<Value>["~standard"]["validate"],
  describe: () => JsonSchema,
): Standard<Value> & StandardJSONSchemaV1 {
  return {
    "~standard": { version: 1, vendor: "pactgraph", validate, jsonSchema: { input: describe, output: describe } },
  };
}
