// A stored value is what its schema made of it. Where such a value meets a schema again, a transform that is not safe
// to repeat, such as dollars to cents, must not run a second time.

import type { Awaitable } from "../awaitable.ts";
import { PactError } from "../errors.ts";
import { isDeepStrictEqual } from "../platform.ts";
import { quote } from "../wording.ts";
import { contentsOf, type Fields, isPlainObject, unfrozen } from "./containers.ts";
import { lend } from "./loan.ts";
import { mayTransform, type Schema, validate } from "./schema.ts";

/** Whether two values have the same content. Parts that they share are not looked into. */
export function sameValue(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return Object.is(a, b);
  // The first test is much the quicker, and an edit of a long list comes here for each item.
  if ((a.constructor === Object && b.constructor === Object) || (isPlainObject(a) && isPlainObject(b))) {
    return sameFields(a as Fields, b as Fields);
  }
  if (!Array.isArray(a) || !Array.isArray(b)) return isDeepStrictEqual(a, b);
  return a.length === b.length && unfrozen(a).findIndex((item, index) => !sameValue(item, b[index])) < 0;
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

/** A part of a value that a schema has made into something else. */
interface Alteration {
  readonly path: string;
  readonly from: unknown;
  readonly to: unknown;
}

function alterations(from: unknown, to: unknown, path = ""): Alteration[] {
  if (sameValue(from, to)) return [];
  const [before, after] = [from, to].map((whole) => (isPlainObject(whole) ? whole : contentsOf(whole)) as Fields);
  if (!before || !after) return [{ path, from, to }];
  const names = new Set([...Object.keys(before), ...Object.keys(after)]);
  const parts = [...names].flatMap((name) => alterations(before[name], after[name], path ? `${path}.${name}` : name));
  // An item that was added or dropped has no counterpart, so it is the list that was made into something else.
  return Array.isArray(from) && Array.isArray(to) && from.length !== to.length ? [...parts, { path, from, to }] : parts;
}

/** What a schema would do to a value that it has made already. Nothing if it would refuse it. */
async function secondPass(schema: Schema, value: unknown): Promise<Alteration[] | undefined> {
  const result = await validate(schema, lend(value));
  return result.issues ? undefined : alterations(value, result.value);
}

async function isSettled(schema: Schema, value: unknown): Promise<boolean> {
  return (await secondPass(schema, value))?.length === 0;
}

/** The schema of the key that a value was stored under. A map's item was stored as part of a list. */
export interface Source {
  readonly schema: Schema;
  readonly inList?: boolean;
  /** For a subgraph's output: the key is also its input. */
  readonly isInput?: boolean;
}

/**
 * A value that passes from one key's schema to another's, which has made `output` of it. It stays as it is where
 * both schemas would go on changing it, since the first has then transformed it already.
 */
export async function passBetweenSchemas(
  value: unknown,
  output: unknown,
  schema: Schema,
  sources: readonly Source[],
): Promise<unknown> {
  if (await isSettled(schema, output)) return output;
  for (const { schema: source, inList } of sources) {
    const stored = inList ? [value] : value;
    const result = await validate(source, inList ? [lend(value)] : lend(value));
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
  const repeated = await secondPass(schema, stored);
  if (!repeated?.length && (await isSettled(schema, output))) return { value: output };
  const untouched = new Map(repeated?.map((part) => [part.path, part]));
  const isSpared = alterations(edited, output).every((part) => sameValue(part, untouched.get(part.path)));
  return isSpared ? { value: edited } : undefined;
}

/** A value that a writer had before it, with the schema that made it. */
export interface Made {
  readonly schema: Schema;
  readonly value: unknown;
}

/**
 * Says which part of `given` the schema has transformed for the second time, on its way to `output`. A number does not
 * show where it has been. So one that equals a transformed part of what its writer has seen is taken to be that part.
 */
export function findRepeat(
  schema: Schema,
  given: unknown,
  output: unknown,
  seen: () => Made[],
): Awaitable<string | undefined> {
  if (!mayTransform(schema)) return undefined;
  const altered = alterations(given, output).filter(({ from, to }) => from !== undefined && to !== undefined);
  if (altered.length === 0) return undefined;
  const byInput = new Map(altered.map((part) => [identityOf(part.from), part]));
  const holdsOne = (value: unknown): boolean => byInput.has(identityOf(value)) || !!contentsOf(value)?.some(holdsOne);
  const suspects = seen().filter(({ value }) => holdsOne(value));
  return suspects.length === 0 ? undefined : confirm();

  async function confirm(): Promise<string | undefined> {
    for (const source of suspects) {
      for (const { from, to } of (await secondPass(source.schema, source.value)) ?? []) {
        const part = byInput.get(identityOf(from));
        if (!part || !sameValue(from, part.from) || (source.schema !== schema && !sameValue(to, part.to))) continue;
        if (await isSettled(schema, output)) return undefined;
        return `holds a value${part.path && ` at ${quote(part.path)}`} that was transformed already, and its schema would transform it twice`;
      }
    }
    return undefined;
  }
}

/** A cheap hash: equal parts give the same one, and others seldom do. */
function identityOf(part: unknown): unknown {
  if (Array.isArray(part)) return `${part.length} items`;
  return part instanceof Date ? `Date ${+part}` : ArrayBuffer.isView(part) ? `${part.byteLength} bytes` : part;
}
