import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { Awaitable } from "../awaitable.ts";
import { type Nature, natureOf } from "./zod.ts";

export type Schema<Input = unknown, Output = Input> = StandardSchemaV1<Input, Output>;
export type SchemaResult = StandardSchemaV1.Result<unknown>;

/** A JSON Schema (draft 7) document. */
export type JsonSchema = Readonly<Record<string, unknown>>;

export function isSchema(candidate: unknown): candidate is Schema {
  return typeof (candidate as Schema | undefined)?.["~standard"]?.validate === "function";
}

/**
 * Makes a Standard Schema from a check, and from what gives its JSON Schema, if it has one.
 *
 * @example
 * const city = schemaFrom<string>(jsonCheckOf(json), () => json);
 */
export function schemaFrom<Input, Output = Input>(
  validate: StandardSchemaV1.Props<Input, Output>["validate"],
  describe?: StandardJSONSchemaV1.Converter["input"],
): Schema<Input, Output> {
  const described = describe && { jsonSchema: { input: describe, output: describe } };
  return { "~standard": { version: 1, vendor: "pactgraph", validate, ...described } };
}

const LISTED_ISSUES = 5;
const ISSUE_LENGTH = 200;

/**
 * A schema's complaints as one line, each with its place in the value.
 *
 * @example
 * describeIssues([{ message: "Required", path: ["city"] }]); // "at city: Required"
 */
export function describeIssues(issues: readonly StandardSchemaV1.Issue[]): string {
  const lines = issues.slice(0, LISTED_ISSUES).map(({ message, path = [] }) => {
    const place = path.map((step) => String(typeof step === "object" ? step.key : step)).join(".");
    return `${place && `at ${place}: `}${message}`.slice(0, ISSUE_LENGTH);
  });
  if (issues.length > LISTED_ISSUES) lines.push(`and ${issues.length - LISTED_ISSUES} more`);
  return lines.join("; ");
}

const natures = new WeakMap<Schema, Nature>();

function knownNature(schema: Schema): Nature {
  let nature = natures.get(schema);
  if (nature === undefined) {
    nature = natureOf(schema);
    natures.set(schema, nature);
  }
  return nature;
}

/** Whether a schema of zod or valibot can give a promise. */
export function mayWait(schema: Schema): boolean {
  return knownNature(schema).singlePass !== undefined || ("async" in schema && schema.async === true);
}

/** False where a schema is known to run no transform. */
export function mayTransform(schema: Schema): boolean {
  return knownNature(schema).mayTransform;
}

/**
 * Runs a schema once, where zod's own `~standard.validate` may run a transform twice. A schema that throws gives a
 * rejected promise. `checkSchema` is simpler, if one line of complaints will do.
 *
 * @example
 * const { issues } = await validate(schema, value);
 */
export function validate<Output>(
  schema: Schema<unknown, Output>,
  value: unknown,
): Awaitable<StandardSchemaV1.Result<Output>> {
  try {
    const check = knownNature(schema).singlePass;
    return (check ? check(value) : schema["~standard"].validate(value)) as Awaitable<StandardSchemaV1.Result<Output>>;
  } catch (cause) {
    return Promise.reject(cause);
  }
}

/**
 * Checks a value against any Standard Schema. Gives the schema's output, or its complaints as one line.
 *
 * @example
 * const checked = await checkSchema(z.number(), "5");
 * if (checked.problem !== undefined) console.log(checked.problem);
 * @throws Only what the schema's own code throws.
 */
export async function checkSchema<Output>(
  schema: Schema<unknown, Output>,
  value: unknown,
): Promise<{ value: Output; problem?: undefined } | { problem: string }> {
  const checking = validate(schema, value);
  const result = checking instanceof Promise ? await checking : checking;
  return result.issues ? { problem: describeIssues(result.issues) } : result;
}
