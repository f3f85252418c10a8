import type { JsonSchemaType, JsonSchemaValidator, StandardSchemaWithJSON } from "@modelcontextprotocol/client";
import type { JsonSchema } from "pactgraph";
import { AjvJsonSchemaValidator, sdk } from "./sdk.ts";

/**
 * A server's JSON Schema as a Standard Schema. It is compiled on first use, so that a long list connects quickly
 * and a broken schema fails only its own tool.
 */
export function standardSchema<Value>(schema: JsonSchema): StandardSchemaWithJSON<Value, Value> {
  let check: JsonSchemaValidator<unknown> | undefined;
  return sdk.fromJsonSchema<Value>(schema as JsonSchemaType, {
    getValidator:
      <Checked>(json: JsonSchemaType): JsonSchemaValidator<Checked> =>
      (value) => {
        // A shared validator would reuse the first schema that it met under each $id, whichever server sent it.
        check ??= new AjvJsonSchemaValidator().getValidator(json);
        return (check as JsonSchemaValidator<Checked>)(value);
      },
  });
}
