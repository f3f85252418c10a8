import { type Awaitable, andThen } from "../awaitable.ts";
import { messageOf, PactError } from "../errors.ts";
import type { Program } from "../graph/seal.ts";
import type { RunLimits } from "../limits.ts";
import type { Pairs } from "../scheduler/transition.ts";
import { adopt } from "../state/adopt.ts";
import { type Fields, isPlainObject } from "../state/containers.ts";
import { toJsonSchema } from "../state/json-schema.ts";
import type { KeyDefinition } from "../state/key.ts";
import { detach } from "../state/loan.ts";
import type { KeyUse } from "../state/reference.ts";
import { describeIssues, mayWait, type Schema, type SchemaResult, validate } from "../state/schema.ts";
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
  const known = plan.reads.filter(({ key }) => Object.hasOwn(input, key)).length;
  // Every key is taken before anything is awaited, since the caller may go on to change its input.
  const taking = plan.reads.map((use) => {
    const taken = takeKey(use, keys.get(use.key) as KeyDefinition, input, limits, fillsDefaults);
    // A later key may throw before anyone has waited for this one.
    if (taken instanceof Promise) taken.catch(() => {});
    return taken;
  });
  const problems: string[] = [];
  const values: (readonly [string, unknown])[] = [];
  for (const pending of taking) {
    const taken = pending instanceof Promise ? await pending : pending;
    if (typeof taken === "string") problems.push(taken);
    else if (taken) values.push(taken);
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

/** A key with its value, or what is wrong with it. Nothing for one that may be absent, and is. */
function takeKey(
  { key, optional }: KeyUse,
  { schema, initial }: KeyDefinition,
  input: Fields,
  limits: RunLimits,
  fillsDefaults: boolean,
): Awaitable<readonly [string, unknown] | string | undefined> {
  const needed = !optional && initial === undefined;
  if (!Object.hasOwn(input, key)) {
    return andThen(fillsDefaults && initial === undefined ? defaultOf(schema) : undefined, (value) => {
      if (value !== undefined) return [key, adopt(value, limits, "The default of", key)] as const;
      return needed ? `${quote(key)} is missing.` : undefined;
    });
  }
  const given = mayWait(schema) ? detach(input[key], false) : input[key];
  const checking = validate(schema, given);
  const settling = checking instanceof Promise ? checking.catch((cause) => threw(cause, key, given, limits)) : checking;
  return andThen(settling, (result) => {
    if (!result.issues) return [key, adopt(result.value, limits, "The input", key)] as const;
    return needed || given !== undefined
      ? `${quote(key)} misses its schema: ${describeIssues(result.issues)}.`
      : undefined;
  });
}

/** A recursive schema overflows the stack on a value that is past the limit of depth. Names the real cause. */
function threw(cause: unknown, key: string, given: unknown, limits: RunLimits): SchemaResult {
  adopt(given, limits, "The input", key);
  return { issues: [{ message: `the schema threw: ${messageOf(cause)}` }] };
}

/**
 * A schema's default: what it gives for an absent value. A coercing schema makes something of any value, which is no
 * default.
 */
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
