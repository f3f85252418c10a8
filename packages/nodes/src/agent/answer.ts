// What a person may answer when asked to approve a call.

import { isDeepStrictEqual } from "node:util";
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Capability, JsonSchema } from "pactgraph";
import { outputJsonSchema, rewriteJsonSchema, validate as runSchema, schemaFrom } from "pactgraph/authoring";
import { readFromModel } from "../from-model.ts";
import { jsonFormOf } from "../json-form.ts";
import { isObject, shape, valueAt } from "../shape.ts";
import { argumentOf, declaredArguments, withUsedDefinitions } from "./argument-schema.ts";
import type { Fields } from "./options.ts";
import type { Slot } from "./slots.ts";

type Approval = boolean | { approved: boolean; reason?: string; args?: Fields };

const FORM = {
  type: ["object", "boolean"],
  properties: { approved: { type: "boolean" }, reason: { type: "string" } },
  required: ["approved"],
  additionalProperties: false,
} satisfies JsonSchema;

const PLAIN = shape<Approval>(
  (value) => answerProblem(value, []),
  () => FORM,
);

export function answerSchemaFor({ editable, selector }: Slot): Schema<Approval> {
  if (editable.length === 0) return PLAIN;
  const { input } = selector as Partial<Capability>;
  const taken = (input && jsonFormOf(input)) ?? {};
  const made = (input && jsonFormOf(input, outputJsonSchema)) ?? taken;
  // A person edits what the schema has made. Of a transformed argument, what the schema takes says nothing.
  const kept = editable.filter((name) => isDeepStrictEqual(outlineOf(name, taken), outlineOf(name, made)));
  const validate = async (value: unknown): Promise<Schema.Result<Approval>> => {
    const edits = valueAt(value, ["approved"]) === true && valueAt(value, ["args"]);
    const message =
      answerProblem(value, editable) || (input && isObject(edits) && (await editsProblem(input, edits, kept)));
    return message ? { issues: [{ message }] } : { value: value as Approval };
  };
  const form = formFor(editable, kept.length === editable.length ? taken : made);
  return schemaFrom(validate, () => form);
}

/** An argument's schema, less the keywords in which what goes in and what comes out differ with no transform. */
function outlineOf(name: string, root: JsonSchema): JsonSchema {
  return rewriteJsonSchema(formFor([name], root), ({ default: _, required, additionalProperties, ...part }) =>
    additionalProperties ? { ...part, additionalProperties } : part,
  );
}

function given(fields: Fields): [string, unknown][] {
  return Object.entries(fields).filter(([, value]) => value !== undefined);
}

function answerProblem(value: unknown, editable: readonly string[]): string | false {
  const { approved, reason = "", args, ...others } = isObject(value) ? value : ({ approved: value } as Fields);
  const expected = `expected true, false or { approved, reason${editable.length > 0 ? ", args" : ""} }`;
  if (args !== undefined && editable.length === 0)
    return `the arguments cannot be edited, so deny the call with a reason: ${expected}`;
  const [stray] = given(others)[0] ?? [];
  if (stray !== undefined) return `${expected}, with no ${JSON.stringify(stray)}`;
  if (typeof approved !== "boolean" || typeof reason !== "string") return expected;
  if (args === undefined) return false;
  if (!isObject(args)) return `${expected}, where args is an object`;
  const [fixed] = given(args).find(([name]) => !editable.includes(name)) ?? [];
  return fixed !== undefined && `${JSON.stringify(fixed)} cannot be edited, only ${editable.join(", ")}`;
}

/**
 * An answer is checked without its call, so this finds only what is wrong with an edited argument by itself.
 * The whole is checked again just before the call.
 */
async function editsProblem(input: Schema, edits: Fields, names: readonly string[]): Promise<string | undefined> {
  const alone = Object.fromEntries(given(edits).filter(([name]) => names.includes(name)));
  const validate = async (value: unknown): Promise<Schema.Result<unknown>> => {
    const { issues = [] } = await runSchema(input, value);
    const own = issues.filter((issue) => valueAt(value, [argumentOf(issue)]) !== undefined);
    return own.length > 0 ? { issues: own } : { value };
  };
  const reading = readFromModel(schemaFrom(validate), alone);
  // A schema may throw for want of the other arguments.
  return (await reading.catch(() => undefined))?.problem;
}

function formFor(editable: readonly string[], input: JsonSchema): JsonSchema {
  const declared = declaredArguments(input);
  const properties = Object.fromEntries(editable.map((name) => [name, declared?.get(name) ?? {}]));
  const args = { type: "object", properties, additionalProperties: false };
  return withUsedDefinitions({
    ...FORM,
    properties: { ...FORM.properties, args },
    definitions: input.definitions,
    $defs: input.$defs,
  });
}
