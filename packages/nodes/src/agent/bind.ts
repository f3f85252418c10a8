// Arguments that come from the state. They are laid over whatever a model or a person gave, each time that is used.

import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { Capability } from "pactgraph";
import { validate as runSchema, schemaFrom } from "pactgraph/authoring";
import { jsonFormOf } from "../json-form.ts";
import { isObject } from "../shape.ts";
import { argumentOf, withoutArguments } from "./argument-schema.ts";
import type { Fields } from "./options.ts";
import type { Slot } from "./slots.ts";

/** The arguments as they go into the tool's own schema. One whose key has no value is left out. */
export function withBound(args: unknown, { bind }: Slot, values: Fields): unknown {
  if (bind.length === 0) return args;
  // Code that copies the arguments would make "__proto__" their prototype, from which one that is left out is read.
  const withheld = ["__proto__", ...bind.map(({ argument }) => argument)];
  const free = Object.entries(args ?? {}).filter(([name]) => !withheld.includes(name));
  const fixed = bind.filter(({ key }) => values[key] !== undefined).map(({ argument, key }) => [argument, values[key]]);
  return Object.fromEntries([...free, ...fixed]);
}

/** A schema's own words may quote the value. */
const UNFIT: Schema.Issue = { message: "a value that the application supplies does not suit this tool" };

/** The tool as a model knows it: its schema takes the other arguments, and gives them all. */
export function bound(tool: Capability, slot: Slot, values: Fields): Capability {
  if (slot.bind.length === 0) return tool;
  const input = tool.input as Schema;
  const names = slot.bind.map(({ argument }) => argument);
  const discreet = (result: Schema.Result<unknown>): Schema.Result<unknown> =>
    result.issues?.some((issue) => names.includes(argumentOf(issue))) ? { issues: [UNFIT] } : result;
  const validate = (args: unknown): Schema.Result<unknown> | Promise<Schema.Result<unknown>> => {
    if (!isObject(args)) return { issues: [{ message: "expected an object" }] };
    const result = runSchema(input, withBound(args, slot, values));
    return result instanceof Promise ? result.then(discreet) : discreet(result);
  };
  const offered = withoutArguments(jsonFormOf(input) ?? { type: "object" }, names);
  return { ...tool, input: schemaFrom(validate, () => offered) };
}
