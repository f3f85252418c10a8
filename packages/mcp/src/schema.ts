import type { StandardSchemaV1 } from "@modelcontextprotocol/client";
import type { JsonSchema } from "pactgraph";
import { jsonCheckOf, schemaFrom } from "pactgraph/authoring";

/**
 * A server's JSON Schema as a Standard Schema. It is compiled on first use, so that a long list connects quickly
 * and a broken schema fails only its own tool.
 */
export function standardSchema<Value>(schema: JsonSchema): StandardSchemaV1<Value> {
  let check: StandardSchemaV1.Props<Value>["validate"] | undefined;
  const validate: StandardSchemaV1.Props<Value>["validate"] = (value) => {
    check ??= jsonCheckOf(schema);
    return check(value);
  };
  return schemaFrom(validate, () => schema);
}
