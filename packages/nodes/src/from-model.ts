// Reads what a model wrote. It has only JSON, so it writes a date as a string, and often null for "nothing".
import { isDeepStrictEqual } from "node:util";
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { toJsonSchema } from "pactgraph";
import { describeIssues, validate } from "pactgraph/authoring";
import { optionalNulls } from "./optional-nulls.ts";
import { type Path, valueAt } from "./shape.ts";

const MOST_DEPTH = 1000;

/** `input` is what the model gave, in the form that the schema takes. `value` is what the schema makes of that. */
export type Reading<Value = unknown> = { input: unknown; value: Value; problem?: undefined } | { problem: string };

/** Puts `value` at a place. With no value, the place is left out. */
type Repair = { path: Path; value?: unknown };

/** The schema only ever sees what the model gave, repaired; never its own output. Throws what the schema throws. */
export async function readFromModel<Value>(schema: Schema<unknown, Value>, given: unknown): Promise<Reading<Value>> {
  if (isTooDeep(given, MOST_DEPTH)) return { problem: "it is nested too deeply" };
  const checking = validate(schema, copyOf(given));
  const first = checking instanceof Promise ? await checking : checking;
  return first.issues || holdsNull(given) ? readRepaired(schema, given, first) : { input: given, value: first.value };
}

async function readRepaired<Value>(
  schema: Schema<unknown, Value>,
  given: unknown,
  first: Schema.Result<Value>,
): Promise<Reading<Value>> {
  const refusedNulls = new Map<string, Schema.Issue>();
  let input = given;
  // Each round takes away a null or a string, so the rounds end.
  for (let result = first; ; result = await validate(schema, copyOf(input))) {
    const repairs = result.issues ? repairsFor(result.issues, input, schema) : coerced(input, result.value, schema);
    for (const issue of result.issues ?? []) {
      if (valueAt(input, pathOf(issue)) === null) refusedNulls.set(placeOf(issue), issue);
    }
    if (repairs.length > 0) input = repairs.reduce(repaired, copyOf(input));
    else if (!result.issues) return { input, value: result.value };
    // Where a field was required after all, the model hears of the null that it wrote.
    else return { problem: describeIssues(result.issues.map((last) => refusedNulls.get(placeOf(last)) ?? last)) };
  }
}

export function isTooDeep(value: unknown, levels: number): boolean {
  for (const part of partsOf(value)) if (levels === 0 || isTooDeep(part, levels - 1)) return true;
  return false;
}

function holdsNull(value: unknown): boolean {
  return value === null || partsOf(value).some(holdsNull);
}

function partsOf(value: unknown): unknown[] {
  return typeof value === "object" && value !== null ? Object.values(value) : [];
}

/** For the little that a model mostly writes, `structuredClone` alone would cost more than the rest of the visit. */
function copyOf(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(copyOf);
  if (Object.getPrototypeOf(value) !== Object.prototype) return structuredClone(value);
  const copy: Record<string, unknown> = { ...value };
  for (const name of Object.keys(copy)) copy[name] = copyOf(copy[name]);
  return copy;
}

function repairsFor(issues: readonly Schema.Issue[], input: unknown, schema: Schema): Repair[] {
  const nulls = issues.map(pathOf).filter((path) => valueAt(input, path) === null);
  const repairs = [...nulls.map((path) => ({ path })), ...revivals(issues, input, [])];
  // A union, or a validator of JSON Schema, does not say which field it refused.
  return repairs.length > 0 ? repairs : unofferedNulls(input, schema);
}

function unofferedNulls(input: unknown, schema: Schema): Repair[] {
  return holdsNull(input) ? optionalNulls(input, toJsonSchema(schema) ?? {}).map((path) => ({ path })) : [];
}

/** What coercion makes of null. No model that writes null for an optional date means the year 1970. */
const COERCED_NULLS: readonly unknown[] = [new Date(0), 0, "null", false];

function coerced(input: unknown, value: unknown, schema: Schema): Repair[] {
  return unofferedNulls(input, schema).filter(({ path }) =>
    COERCED_NULLS.some((made) => isDeepStrictEqual(made, valueAt(value, path))),
  );
}

/** Zod, valibot and ArkType say what they `expected`, and zod lists the `errors` of each member of a union. */
type DetailedIssue = Schema.Issue & { expected?: unknown; errors?: unknown };

function revivals(issues: readonly DetailedIssue[], input: unknown, within: Path): Repair[] {
  return issues.flatMap((issue) => {
    const path = [...within, ...pathOf(issue)];
    const value = revived(valueAt(input, path), String(issue.expected));
    if (value !== undefined) return { path, value };
    return Array.isArray(issue.errors) ? revivals(issue.errors.flat(), input, path) : [];
  });
}

const ISO_DATE = /^(\d{4}-\d\d-\d\d)(T\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)?)?$/;

function revived(written: unknown, expected: string): Date | bigint | undefined {
  const whole = Number.isSafeInteger(written) || (typeof written === "string" && /^-?\d+$/.test(written));
  if (whole && /\bbigint\b/i.test(expected)) return BigInt(written as string);
  const day = typeof written === "string" && /\bdate\b/i.test(expected) && ISO_DATE.exec(written)?.[1];
  // `Date` would take the 30th of February for a day in March.
  if (!day || !new Date(day).toJSON()?.startsWith(day) || Number.isNaN(Date.parse(written))) return undefined;
  return new Date(written);
}

function pathOf({ path = [] }: Schema.Issue): Path {
  return Array.from(path, (step) => (typeof step === "object" ? step.key : step));
}

function placeOf(issue: Schema.Issue): string {
  return JSON.stringify(pathOf(issue));
}

function repaired(input: unknown, { path, value }: Repair): unknown {
  const step = path.at(-1);
  if (step === undefined) return value;
  const holder = valueAt(input, path.slice(0, -1)) as object;
  if (value === undefined && !Array.isArray(holder)) Reflect.deleteProperty(holder, step);
  else Reflect.set(holder, step, value);
  return input;
}
