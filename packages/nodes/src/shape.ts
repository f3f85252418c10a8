// The library's own few schemas, so that it needs no schema library.

import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import type { JsonSchema } from "pactgraph";
import { schemaFrom } from "pactgraph/authoring";

type Fields = Readonly<Record<string, unknown>>;
type Problem = string | false | undefined;

/** A schema that gives back what it accepts, unchanged. */
export function shape<T>(problemOf: (value: unknown) => Problem, describe?: () => JsonSchema): Schema<T> {
  return schemaFrom((value) => {
    const message = problemOf(value);
    return message ? { issues: [{ message }] } : { value: value as T };
  }, describe);
}

export function isObject(value: unknown): value is Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** The first thing wrong with a list of objects, each of which is called a `noun`. */
export function listProblem(list: unknown, noun: string, problemOf: (item: Fields) => Problem): Problem {
  if (!Array.isArray(list)) return `expected a list of ${noun}s`;
  for (const [index, item] of list.entries()) {
    const problem = isObject(item) ? problemOf(item) : "is not an object";
    if (problem) return `${noun} ${index} ${problem}`;
  }
  return undefined;
}

export type Path = readonly PropertyKey[];

/** The part of a value at a path of its own fields. */
export function valueAt(value: unknown, path: Path): unknown {
  let part = value;
  for (const step of path) {
    if (typeof part !== "object" || part === null || !Object.hasOwn(part, step)) return undefined;
    part = Reflect.get(part, step);
  }
  return part;
}
