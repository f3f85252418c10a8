// Where one JSON Schema holds others, and where its references lead.
import { isPlainObject } from "./containers.ts";
import type { JsonSchema } from "./schema.ts";

const HOLDS_BY_NAME = /^(properties|patternProperties|dependentSchemas|dependencies|\$defs|definitions)$/;
const HOLDS =
  /^(items|prefixItems|(additional|unevaluated)(Items|Properties)|propertyNames|contains|(any|one|all)Of|not|if|then|else)$/;

/**
 * A copy in which `change` has had each schema, the inner ones first. It may alter the one that it is given.
 * A field that is merely named like a keyword, and a value such as a default, are not taken for schemas.
 *
 * @example
 * const terse = rewriteJsonSchema(json, ({ description, ...part }) => part);
 */
export function rewriteJsonSchema<Part extends JsonSchema>(schema: Part, change: (part: Part) => Part): Part {
  const inner = (value: unknown): unknown =>
    Array.isArray(value) ? value.map(inner) : isPlainObject(value) ? rewriteJsonSchema(value as Part, change) : value;
  const byName = (table: object): object =>
    Object.fromEntries(Object.entries(table).map(([name, value]) => [name, inner(value === true ? {} : value)]));
  const entries = Object.entries(schema).map(([keyword, value]) => {
    if (HOLDS_BY_NAME.test(keyword) && isPlainObject(value)) return [keyword, byName(value)];
    return [keyword, HOLDS.test(keyword) ? inner(value) : value];
  });
  return change(Object.fromEntries(entries));
}

/**
 * The schema that a `$ref` leads to. Nothing, if it leads out of the document or nowhere.
 *
 * @example
 * const address = followJsonRef("#/$defs/address", json);
 */
export function followJsonRef(reference: unknown, root: JsonSchema): JsonSchema | undefined {
  const [start, ...steps] = String(reference).split("/");
  let found: unknown = start === "#" ? root : undefined;
  for (const step of steps) {
    const name = step.replaceAll("~1", "/").replaceAll("~0", "~");
    const holder = Object(found);
    // A reference is a URI, but not every library escapes it as one.
    const key = Object.hasOwn(holder, name) ? name : name.replace(/(%[0-7][\da-f])+/gi, decodeURIComponent);
    found = Object.hasOwn(holder, key) ? holder[key] : undefined;
  }
  return isPlainObject(found) ? found : undefined;
}

/**
 * A schema that only refers to another is replaced by that one, with whatever stood beside the reference.
 *
 * @example
 * const { type, properties } = inlineJsonRef(json, json);
 */
export function inlineJsonRef(part: JsonSchema, root: JsonSchema): JsonSchema {
  if (part.$ref === undefined && part.allOf === undefined) return part;
  const seen = new Set<unknown>();
  function inline(outer: JsonSchema): JsonSchema {
    // Draft 7 ignores what stands beside a reference, so libraries put it in an `allOf` of one.
    const { $ref, ...beside } = outer;
    const { allOf, ...besideAll } = outer;
    const alone = outer.type === undefined && Array.isArray(allOf) && allOf.length === 1 ? allOf[0] : undefined;
    const target = followJsonRef($ref, root) ?? alone;
    if (!isPlainObject(target) || seen.has(target)) return outer;
    seen.add(target);
    return { ...inline(target), ...(target === alone ? besideAll : beside) };
  }
  return inline(part);
}
