// The rules for JSON Schemas that more than one provider has.
import { demand } from "./loopback.ts";

export interface Schema {
  type?: string | string[];
  properties?: Record<string, Schema>;
  required?: string[];
  [keyword: string]: unknown;
}

/** The schema and all that it holds. */
export function nodesOf(schema: Schema): Schema[] {
  const maps = [schema.properties, schema.$defs, schema.definitions].flatMap((map) => Object.values(map ?? {}));
  const rest = ["items", "prefixItems", "additionalProperties", "anyOf", "oneOf", "allOf"].flatMap((k) => schema[k]);
  return [schema, ...[...maps, ...rest].filter((child) => typeof child === "object").flatMap(nodesOf)];
}

export function checkRoot(schema: Schema): void {
  demand(schema.type === "object", "The schema's root must have type 'object'");
  demand(!(schema.anyOf || schema.oneOf || schema.allOf), "oneOf, allOf and anyOf are not supported at the top level");
  for (const { $ref } of nodesOf(schema)) {
    if (typeof $ref !== "string") continue;
    const steps = $ref.split("/").slice(1);
    const target = steps.reduce<Schema | undefined>((at, step) => at?.[step] as Schema | undefined, schema);
    demand(target, `The reference ${$ref} leads nowhere`);
  }
}

const STRICT_FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;

/** OpenAI's strict mode. */
export function checkStrict(schema: Schema): void {
  for (const node of nodesOf(schema)) {
    for (const keyword of ["oneOf", "allOf", "not", "propertyNames", "prefixItems"]) {
      demand(!(keyword in node), `'${keyword}' is not permitted`);
    }
    demand(node.type || node.anyOf || node.$ref, "A schema must have a 'type' key");
    demand(!node.$ref || Object.keys(node).length === 1, "$ref cannot have keywords");
    demand(!node.format || STRICT_FORMATS.test(String(node.format)), `'${node.format}' is not a valid format`);
    demand(!/\(\?<?[=!]/.test(String(node.pattern)), "Regex lookaround is not supported");
    if (![node.type].flat().includes("object")) continue;
    demand(node.additionalProperties === false, "'additionalProperties' is required to be supplied and to be false");
    for (const name of Object.keys(node.properties ?? {})) {
      demand(node.required?.includes(name), `'required' must include every key in properties. Missing '${name}'`);
    }
  }
}
