import { messageOf, PactError } from "../errors.ts";
import type { Program } from "../graph/seal.ts";
import type { RunLimits } from "../limits.ts";
import type { Pairs } from "../scheduler/transition.ts";
import { adopt } from "../state/adopt.ts";
import { isPlainObject } from "../state/containers.ts";
import type { KeyDefinition } from "../state/key.ts";
import { describeIssues, type Schema, type SchemaResult, toJsonSchema, validate } from "../state/schema.ts";
import { didYouMean, list, quote } from "../wording.ts";

/** The checked and frozen copy of a run's input. Throws `input_invalid` with all that is wrong. */
export async function checkInput(
  { plan, code }: Program,
  input: unknown,
  limits: RunLimits,
  fillsDefaults = true,
): Promise<Pairs<unknown>> {
  const refuse = (problems: readonly string[]): PactError =>
    new PactError("input_invalid", `The input of the graph ${quote(plan.graph)} is invalid. ${problems.join(" ")}`);
  if (!isPlainObject(input)) throw refuse(["It must be a plain object of keys and values."]);

  const { keys } = code.ofGraph(plan);
  const problems: string[] = [];
  const values: [string, unknown][] = [];
  let known = 0;
  for (const { key, optional } of plan.reads) {
    const { schema, initial } = keys.get(key) as KeyDefinition;
    const needed = !optional && initial === undefined;
    if (!Object.hasOwn(input, key)) {
      const value = fillsDefaults && initial === undefined ? await defaultOf(schema) : undefined;
      if (value !== undefined) values.push([key, adopt(value, limits, "The default of", key)]);
      else if (needed) problems.push(`${quote(key)} is missing.`);
      continue;
    }
    known++;
    const given = input[key];
    const checking = validate(schema, given);
    const result =
      checking instanceof Promise ? await checking.catch((cause) => threw(cause, key, given, limits)) : checking;
    if (!result.issues) values.push([key, adopt(result.value, limits, "The input", key)]);
    else if (needed || given !== undefined)
      problems.push(`${quote(key)} misses its schema: ${describeIssues(result.issues)}.`);
  }

  if (Object.keys(input).length > known) {
    const names = new Set(plan.reads.map(({ key }) => key));
    const strays = Object.keys(input).filter((key) => !names.has(key));
    problems.push(
      `It does not take ${list(strays)}; its input keys are ${list([...names])}.${didYouMean(strays[0], names)}`,
    );
  }
  if (problems.length > 0) throw refuse(problems);
  return values;
}

/** A recursive schema overflows the stack on a value that is past the limit of depth. Names the real cause. */
function threw(cause: unknown, key: string, given: unknown, limits: RunLimits): SchemaResult {
  adopt(given, limits, "The input", key);
  return { issues: [{ message: `the schema threw: ${messageOf(cause)}` }] };
}

/** What a schema gives for an absent value. One that makes something of anything, as coercion does, has no default. */
async function defaultOf(schema: Schema): Promise<unknown> {
  try {
    const absent = await validate(schema, undefined);
    if (absent.issues || absent.value === undefined) return undefined;
    const isDefault = "default" in (toJsonSchema(schema) ?? {}) || (await validate(schema, Symbol())).issues;
    return isDefault ? absent.value : undefined;
  } catch {
    return undefined;
  }
}
