// A stored value is what its schema made of it. Where such a value meets a schema again, a transform that is not safe
// to repeat, such as dollars to cents, must not run a second time.

import { PactError } from "../errors.ts";
import { isDeepStrictEqual } from "../platform.ts";
import { type Fields, isPlainObject, unfrozen } from "./containers.ts";
import { type Schema, validate } from "./schema.ts";

/** Whether two values have the same content. Parts that they share are not looked into. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return Object.is(a, b);
  // The first test is much the quicker, and an edit of a long list comes here for each item.
  if ((a.constructor === Object && b.constructor === Object) || (isPlainObject(a) && isPlainObject(b))) {
    return sameFields(a as Fields, b as Fields);
  }
  if (!Array.isArray(a) || !Array.isArray(b)) return isDeepStrictEqual(a, b);
  return a.length === b.length && sameItems(unfrozen(a), unfrozen(b));
}

function sameItems(a: readonly unknown[], b: readonly unknown[]): boolean {
  for (let index = 0; index < a.length; index++) {
    if (a[index] !== b[index] && !sameValue(a[index], b[index])) return false;
  }
  return true;
}

function sameFields(a: Fields, b: Fields): boolean {
  let unmatched = 0;
  for (const name in a) {
    const one = a[name];
    const other = b[name];
    if (one === other ? one === undefined && !(name in b) : !sameValue(one, other)) return false;
    unmatched++;
  }
  for (const _ in b) unmatched--;
  return unmatched === 0;
}

/** What a schema makes of a value. A value that it refuses is left as it is. */
async function outputOf(schema: Schema, value: unknown): Promise<unknown> {
  const result = await validate(schema, value);
  return result.issues ? value : result.value;
}

/** The schema of the key that a value was stored under. A map's item was stored as part of a list. */
export interface Source {
  readonly schema: Schema;
  readonly inList?: boolean;
}

/**
 * A value that passes from one key's schema to another's, which has made `output` of it. It stays as it is where
 * both schemas would go on changing it, since the first has then transformed it already.
 */
export async function handOver(
  value: unknown,
  output: unknown,
  schema: Schema,
  sources: readonly Source[],
): Promise<unknown> {
  if (sameValue(await outputOf(schema, output), output)) return output;
  for (const { schema: source, inList } of sources) {
    const stored = inList ? [value] : value;
    const result = await validate(source, stored);
    if (inList && result.issues?.every(({ path = [] }) => path.length === 0)) {
      const problem =
        "The schema of a map's item has a transform, and it cannot be told whether the list's has run it.";
      throw new PactError("input_invalid", `${problem} Keep the transform in the list's schema only.`);
    }
    if (result.issues || !sameValue(result.value, stored)) return value;
  }
  return output;
}

/**
 * The value to store for an edit of `stored`, where the schema has made another `output` of the `edited` value.
 * Nothing, if a transform that is not safe to repeat would change a part that the edit has set.
 */
export async function afterEdit(
  schema: Schema,
  stored: unknown,
  edited: unknown,
  output: unknown,
): Promise<{ value: unknown } | undefined> {
  const storedAgain = await outputOf(schema, stored);
  if (sameValue(storedAgain, stored) && sameValue(await outputOf(schema, output), output)) return { value: output };
  return sparesEdits(edited, output, stored, storedAgain) ? { value: edited } : undefined;
}

/** Whether all that the schema did to the edited value is what it would also do to the stored one. */
function sparesEdits(edited: unknown, output: unknown, stored: unknown, storedAgain: unknown): boolean {
  if (Object.is(edited, stored)) return sameValue(output, storedAgain);
  const all = [edited, output, stored, storedAgain];
  if (!all.every(Array.isArray) && !all.every(isPlainObject)) return sameValue(edited, output);
  const names = new Set([...Object.keys(edited as Fields), ...Object.keys(output as Fields)]);
  return [...names].every((name) => sparesEdits(...(all.map((whole) => (whole as Fields)[name]) as Four)));
}

type Four = [unknown, unknown, unknown, unknown];
