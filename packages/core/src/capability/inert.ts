// Which results of a tool can hold no instruction, and so are no source of untrusted content.
import { isPlainObject } from "../state/containers.ts";
import { outputJsonSchema } from "../state/json-schema.ts";
import { type JsonSchema, type Schema, validate } from "../state/schema.ts";
import { bodyOf, type Capability, type ToolBody } from "./capability.ts";

const DATE_OR_TIME = /^(\d{4}-\d\d-\d\d[Tt ]?)?(\d\d:\d\d(:\d\d(\.\d{1,9})?)?([Zz]|[+-]\d\d:?\d\d)?)?$/;
const FORMATS: readonly unknown[] = ["date", "time", "date-time"];
const OWN_DEFINITION = /^#(\/(definitions|\$defs)\/[^/]+)?$/;
const BIGINT = "^-?[0-9]+$";

/** Among the words of a schema that allows lists. */
const LISTS = Symbol("lists");

/** The words that each schema allows, or nothing for one that allows free text. */
const vocabularies = new WeakMap<Schema, ReadonlySet<unknown> | undefined>();

/** Whether the tool's `output` schema allows only numbers, booleans, dates and fixed choices. */
export function isInert(tool: Capability): boolean {
  return vocabularyOf(tool) !== undefined;
}

/** A schema's JSON form may promise more than the schema checks, so the result itself has the last word. */
export function mayInstruct(tool: Capability, result: unknown): boolean {
  if (tool.trustedResult) return false;
  // It may add files or words from anywhere.
  if (tool.toMessage) return true;
  const words = vocabularyOf(tool);
  return words ? !usesOnly(words, result) : !isEmpty(result);
}

function isEmpty(result: unknown): boolean {
  if (Array.isArray(result)) return result.length === 0;
  return isPlainObject(result) ? Object.keys(result).length === 0 : (result ?? "") === "";
}

function usesOnly(words: ReadonlySet<unknown>, value: unknown): boolean {
  if (typeof value === "string") return words.has(value) || DATE_OR_TIME.test(value);
  if (Array.isArray(value)) return value.every((item) => usesOnly(words, item));
  if (isPlainObject(value))
    return Object.entries(value).every(([name, part]) => words.has(name) && usesOnly(words, part));
  return typeof value !== "object" || value === null || value instanceof Date;
}

function vocabularyOf(tool: Capability): ReadonlySet<unknown> | undefined {
  const { output } = bodyOf<ToolBody>(tool);
  if (output === undefined || tool.toMessage) return undefined;
  if (!vocabularies.has(output)) {
    const words = new Set<unknown>();
    const json = outputJsonSchema(output) ?? {};
    vocabularies.set(output, isClosed(json, words) || allowsOnlyNothing(output, json) ? words : undefined);
  }
  // Its code could spell a list of numbers out as text.
  return tool.toText && vocabularies.get(output)?.has(LISTS) ? undefined : vocabularies.get(output);
}

/** Adds the schema's own words to `words`. A part that it refers to is judged with the other definitions. */
function isClosed(json: unknown, words: Set<unknown>): boolean {
  if (!isPlainObject(json)) return json === false;
  const all = (parts: unknown): boolean => [parts].flat().every((part) => isClosed(part, words));
  if (!all(Object.values({ ...(json.definitions as object), ...(json.$defs as object) }))) return false;
  if (typeof json.$ref === "string") return OWN_DEFINITION.test(json.$ref);
  const choices = "const" in json ? [json.const] : json.enum;
  if (Array.isArray(choices)) return choices.every((choice) => words.add(choice));
  const members = json.anyOf ?? json.oneOf ?? json.allOf;
  if (members) return all(members);
  return [json.type].flat().every((type) => {
    if (type === "string") return FORMATS.includes(json.format) || json.pattern === BIGINT;
    if (type === "array") return words.add(LISTS) && all(json.items) && all(json.additionalItems ?? false);
    if (type !== "object") return ["number", "integer", "boolean", "null"].includes(type as string);
    const { properties, propertyNames, additionalProperties: others = false, patternProperties } = json;
    if (propertyNames) return all([propertyNames, others]);
    // Some libraries drop other fields without saying so here.
    if (properties === undefined || others !== false || patternProperties) return false;
    return Object.entries(properties as object).every(([name, field]) => words.add(name) && isClosed(field, words));
  });
}

/** JSON Schema has no word for `void`, so such a schema is asked. */
function allowsOnlyNothing(schema: Schema, json: JsonSchema): boolean {
  if (Object.keys(json).some((keyword) => !["$schema", "description"].includes(keyword))) return false;
  return [undefined, "text", {}, []].every((value) => {
    const result = validate(schema, value);
    if (result instanceof Promise) return void result.catch(() => {});
    return value === undefined ? !result.issues && result.value === undefined : result.issues !== undefined;
  });
}
