// The way from a model's call to a tool's arguments.
import { isDeepStrictEqual } from "node:util";
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Capability, checkSchema, DefiniteError, toJsonSchema } from "pactgraph";
import { type Reading, readFromModel } from "../from-model.ts";
import { isObject, valueAt } from "../shape.ts";
import { reasonOf } from "./failure.ts";
import { inputOf } from "./offers.ts";
import { visibleJson } from "./text.ts";

/** What to call the tool with, and what its schema will make of that, as JSON: `exact` unless that varies. */
export async function checkArguments(
  tool: Capability,
  given: unknown,
): Promise<
  { args: unknown; value: unknown; shown: string; exact: boolean; problem?: undefined } | { problem: string }
> {
  const schema = tool.input as Schema;
  try {
    const read = await readArguments(tool, given);
    if (read.problem !== undefined) return read;
    const { input, value } = read;
    const shown = visibleJson(value);
    // A schema that has changed nothing cannot vary, and its refinements need not run again.
    if (isDeepStrictEqual(input, value)) return { args: input, value, shown, exact: true };
    const again = await readFromModel(schema, input);
    const exact = again.problem === undefined && visibleJson(again.value) === shown;
    const fixed = !exact || addsFields(input, value) ? await standIn(shown, value, schema) : undefined;
    return fixed ? { args: fixed.input, value, shown, exact: true } : { args: input, value, shown, exact };
  } catch (thrown) {
    return { problem: reasonOf(thrown) };
  }
}

/** What the tool is about to get for stored arguments. Throws `DefiniteError`, as it has not been called yet. */
export async function argumentsFor(tool: Capability, args: unknown): Promise<unknown> {
  const checked = await checkSchema(tool.input as Schema, args).catch((thrown) => ({ problem: reasonOf(thrown) }));
  if (checked.problem === undefined) return checked.value;
  throw new DefiniteError(`The arguments are invalid: ${checked.problem}`);
}

/** A stored call may be wrapped where today's offer is not, or the reverse, so each form is read where it is plain. */
async function readArguments(tool: Capability, given: unknown): Promise<Reading> {
  const schema = tool.input as Schema;
  const offered = inputOf(tool);
  const wrapper = isObject(given) && "input" in given ? given : undefined;
  if (offered.type !== "object") {
    const read = await readFromModel(schema, wrapper ? wrapper.input : given);
    return wrapper || read.problem === undefined ? read : { problem: 'expected an object with "input"' };
  }
  const isReference = (toJsonSchema(schema) ?? offered).type !== "object";
  if (!isReference || !isObject(wrapper?.input) || Object.keys(wrapper).length > 1) return readFromModel(schema, given);
  const own = valueAt(offered, ["properties", "input"]) === undefined ? undefined : await readFromModel(schema, given);
  if (own && own.problem === undefined) return own;
  const unwrapped = await readFromModel(schema, wrapper.input);
  return unwrapped.problem === undefined ? unwrapped : (own ?? unwrapped);
}

/** Whether the schema filled something in. A default such as the time can be the same twice, and still change. */
function addsFields(input: unknown, value: unknown): boolean {
  if (input === undefined) return value !== undefined;
  if (typeof input !== "object" || typeof value !== "object" || input === null || value === null) return false;
  return Object.entries(value).some(([name, part]) => addsFields(valueAt(input, [name]), part));
}

/**
 * The schema runs again at the call, and a default such as a fresh id would then differ from the one shown.
 * So the shown form is what gets passed, wherever the schema makes the very same value of it.
 */
async function standIn(shown: string, value: unknown, schema: Schema): Promise<{ input: unknown } | undefined> {
  try {
    const again = await readFromModel(schema, JSON.parse(shown));
    return again.problem === undefined && isDeepStrictEqual(again.value, value) ? again : undefined;
  } catch {
    return undefined;
  }
}
