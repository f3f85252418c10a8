// A schema as a provider takes it. What a provider would refuse is told to the model in a description instead.
// That loses no safety, since the caller checks the reply against the original.
import { isPlainObject, rewriteJsonSchema } from "pactgraph/authoring";
import { hasType, mapValues, nodesOf, type SchemaNode } from "./json-schema.ts";
import type { Family } from "./target.ts";

export function inDialect(schema: SchemaNode, family: Family): SchemaNode {
  return rewriteJsonSchema(schema, (node) => {
    mendUnion(node);
    mendEnum(node);
    if (hasType(node, "array")) mendArray(node, family);
    if (hasType(node, "object")) mendObject(node, family);
    if (hasType(node, "string")) mendString(node, family);
    return node;
  });
}

function mendUnion(node: SchemaNode): void {
  const isSingle = Array.isArray(node.allOf) && node.allOf.length === 1 && !node.type;
  const keyword = isSingle ? "allOf" : "oneOf";
  if (node.anyOf || !node[keyword]) return;
  node.anyOf = node[keyword];
  delete node[keyword];
}

/** OpenAI wants a type beside the values, and Gemini wants one type for all of them. */
function mendEnum(node: SchemaNode): void {
  const values = "const" in node ? [node.const] : node.enum;
  if (!Array.isArray(values) || typeof node.type === "string") return;
  const typeOf = (value: unknown): string => (value === null ? "null" : Array.isArray(value) ? "array" : typeof value);
  const choices = [...new Set(values.map(typeOf))].map((type) =>
    type === "null" ? { type } : { type, enum: values.filter((value) => typeOf(value) === type) },
  );
  for (const keyword of ["type", "enum", "const"]) delete node[keyword];
  Object.assign(node, choices.length === 1 ? choices[0] : { anyOf: choices });
}

/** llama.cpp makes a rule for each repetition, and refuses a grammar with too many. */
const MOST_REPEATS = 1000;

function mendArray(node: SchemaNode, family: Family): void {
  if (Array.isArray(node.items)) {
    [node.prefixItems, node.items] = [node.items, node.additionalItems];
    delete node.additionalItems;
  }
  if (family === "other" && Number(node.maxItems) > MOST_REPEATS) tell(node, "maxItems");
  const { prefixItems: places, items: rest } = node;
  if (!Array.isArray(places) || places.length === 0) {
    delete node.prefixItems;
    if (rest === false) node.maxItems = 0;
    if (!isPlainObject(rest)) node.items = {};
    return;
  }
  const isClosed = rest === false || Number(node.maxItems) <= places.length;
  if (isClosed) node.maxItems ??= places.length;
  // Much of what reads a schema knows only `items`, so that has to admit every place.
  const all = isClosed ? places : [...places, isPlainObject(rest) ? rest : {}];
  const kinds = [...new Map(all.map((kind) => [JSON.stringify(kind), kind])).values()];
  node.items = kinds.length === 1 ? kinds[0] : { anyOf: kinds };
  if (kinds.length === 1) delete node.prefixItems;
  // llama.cpp holds a reply to `prefixItems` only where there is no `items`.
  else if (family === "other" && isClosed) delete node.items;
  else if (family === "google") tell(node, "prefixItems");
  else if (!isClosed) note(node, `After the first ${places.length}, each item is ${JSON.stringify(rest ?? {})}.`);
}

function mendObject(node: SchemaNode, family: Family): void {
  const values = isPlainObject(node.additionalProperties) ? node.additionalProperties : {};
  const keys = (node.propertyNames as SchemaNode | undefined)?.enum as string[] | undefined;
  // Gemini refuses a required name that has no property.
  for (const name of keys ?? node.required ?? []) {
    if (!Object.hasOwn(node.properties ?? {}, name)) node.properties = { ...node.properties, [name]: values };
  }
  if (keys) node.additionalProperties = false;
  if (keys) delete node.propertyNames;
  if (family !== "other") tell(node, "propertyNames");
  if (family === "google" && isPlainObject(node.additionalProperties)) {
    note(node, `Each value is ${JSON.stringify(values)}.`);
  }
}

const FORMATS = /^(date-time|time|date|duration|email|hostname|ipv4|ipv6|uuid)$/;
/** Anchored, with no escape, lookaround or lazy repeat. Any other can fail llama.cpp's grammar or OpenAI's check. */
const PLAIN_PATTERN = /^\^(?!.*[(*+?}]\?)[^\\]*\$$/;

function mendString(node: SchemaNode, family: Family): void {
  const format = String(node.format);
  if (typeof node.pattern === "string" && !PLAIN_PATTERN.test(node.pattern)) {
    if (FORMATS.test(format)) delete node.pattern;
    else tell(node, "pattern");
  }
  if (family === "google" ? format !== "date-time" : !FORMATS.test(format)) tell(node, "format");
  if (family === "other" && Number(node.maxLength) > MOST_REPEATS) tell(node, "maxLength");
  // zod gives several patterns as parts of `allOf`.
  tell(node, "allOf");
}

function tell(node: SchemaNode, keyword: string): void {
  if (node[keyword] !== undefined) note(node, `${keyword}: ${JSON.stringify(node[keyword])}`);
  delete node[keyword];
}

function note(node: SchemaNode, words: string): void {
  node.description = node.description ? `${node.description}\n${words}` : words;
}

/** Whether some part is a record, an intersection or any value at all, which no strict mode can express. */
export function isOpen(schema: SchemaNode): boolean {
  return nodesOf(schema).some(
    (node) =>
      !(node.type || node.anyOf || node.$ref) ||
      node.allOf ||
      node.patternProperties ||
      (hasType(node, "object") && (node.additionalProperties ?? !node.properties)),
  );
}

export function optionalFields({ properties = {}, required = [] }: SchemaNode): string[] {
  return Object.keys(properties).filter((name) => !required.includes(name));
}

/** Allows no fields but the named ones, in each object that names some. */
export function closed(schema: SchemaNode): SchemaNode {
  return rewriteJsonSchema(schema, (node) => (node.properties ? { additionalProperties: false, ...node } : node));
}

const STRUCTURE = [
  "type",
  "description",
  "title",
  "properties",
  "required",
  "additionalProperties",
  "items",
  "anyOf",
  "enum",
  "const",
  "format",
  "$ref",
  "$defs",
];
const OPENAI_BOUNDS = [
  "pattern",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minItems",
  "maxItems",
];

/** For a schema that is in its dialect and not open. OpenAI requires every field, so an optional one may be null. */
export function inStrictDialect(schema: SchemaNode, family: Family): SchemaNode {
  if (family === "google") return closed(schema);
  const known = family === "anthropic" ? STRUCTURE : [...STRUCTURE, ...OPENAI_BOUNDS];
  return rewriteJsonSchema(closed(schema), (node) => {
    if (node.prefixItems) node.items ??= { anyOf: node.prefixItems };
    for (const keyword of Object.keys(node)) if (!known.includes(keyword)) tell(node, keyword);
    if (family === "anthropic") return node;
    if (node.properties) {
      const optional = optionalFields(node);
      node.properties = mapValues(node.properties, (field, name) => (optional.includes(name) ? orNull(field) : field));
      node.required = Object.keys(node.properties);
    }
    const { $ref, ...beside } = node;
    return $ref && Object.keys(beside).length > 0 ? { ...beside, anyOf: [{ $ref }] } : node;
  });
}

function orNull(node: SchemaNode): SchemaNode {
  const choices = (node.anyOf ?? [node]) as SchemaNode[];
  if (choices.some((choice) => hasType(choice, "null"))) return node;
  return { ...(node.anyOf ? node : {}), anyOf: [...choices, { type: "null" }] };
}

/** Whether OpenAI's strict mode takes the schema as it stands. */
export function isStrictAlready(schema: SchemaNode): boolean {
  const known = [...STRUCTURE, ...OPENAI_BOUNDS, "minLength", "maxLength"];
  const fits = (node: SchemaNode): boolean =>
    optionalFields(node).length === 0 &&
    Object.keys(node).every((keyword) => (node.$ref ? ["$ref"] : known).includes(keyword));
  return !isOpen(schema) && nodesOf(schema).every(fits);
}
