import type { StandardSchemaWithJSON } from "@modelcontextprotocol/client";
import type { JsonSchema } from "pactgraph";
import { type JsonCheck, jsonCheckOf } from "pactgraph/authoring";

/**
 * A server's JSON Schema as a Standard Schema. It is compiled on first use, so that a long list connects quickly
 * and a broken schema fails only its own tool.
 */
export function standardSchema<Value>(schema: JsonSchema): StandardSchemaWithJSON<Value, Value> {
  let check: JsonCheck | undefined;
  return {
    "~standard": {
      version: 1,
      vendor: "pactgraph",
      jsonSchema: { input: () => schema, output: () => schema },
      validate(value) {
        check ??= jsonCheckOf(schema);
        const issues = check(value);
        return issues.length > 0 ? { issues } : { value: value as Value };
      },
    },
  };
}
