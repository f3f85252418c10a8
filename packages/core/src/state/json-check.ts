// Checks values against a JSON Schema that comes with no code of its own.
import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { ErrorObject } from "ajv";
import peers from "../peers.cts";
import type { JsonSchema } from "./schema.ts";

/** Providers take patterns such as `\-`, which Unicode mode refuses. */
function regExp(pattern: string, flags: string): RegExp {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return new RegExp(pattern);
  }
}

const OPTIONS = {
  allErrors: true,
  // Tools' schemas carry keywords and formats of their own. A known keyword with a bad value is still refused.
  strict: false,
  strictNumbers: true,
  meta: false,
  validateSchema: false,
  logger: false,
  ownProperties: true,
  // Or 19.99 would be no multiple of 0.01.
  multipleOfPrecision: 6,
  code: { regExp },
};

/**
 * Compiles a JSON Schema, or throws if it cannot be checked. Each has its own validator, so two may share an `$id`.
 *
 * @example
 * const { issues } = jsonCheckOf({ type: "string" })(5);
 */
export function jsonCheckOf<Value>(schema: JsonSchema): (value: unknown) => StandardSchemaV1.Result<Value> {
  if (schema.$async) throw new TypeError("$async is not supported");
  // Draft 2019-09 reads draft 7 too. The draft after it spells a tuple in another way.
  const is2020 = String(schema.$schema).includes("2020-12") || JSON.stringify(schema).includes('"prefixItems":');
  const validate = peers.ajv(is2020, OPTIONS).compile(schema);
  return (value) => (validate(value) ? { value: value as Value } : { issues: (validate.errors ?? []).map(issueOf) });
}

function issueOf({ instancePath, params, message = "is invalid" }: ErrorObject): StandardSchemaV1.Issue {
  const steps = instancePath.split("/").slice(1);
  const path = steps.map((step) => step.replaceAll("~1", "/").replaceAll("~0", "~"));
  const field = params.missingProperty ?? params.additionalProperty;
  return { message, path: field === undefined ? path : [...path, field] };
}
