// The tools that a script calls. Every side wraps the same schemas and bodies.
import { z } from "zod";
import type { Script } from "./script.ts";

export interface ScriptedTool {
  name: string;
  description: string;
  input: z.ZodObject;
  hasEffects: boolean;
  call(args: Record<string, unknown>): Promise<string>;
}

/** A recording does not say what a tool does to the world, so its name has to. */
const ONLY_READS = /^(get|search|list|calculate|think)/;

/** The schema that fits all of these values, which are of one type. */
function schemaOf(values: readonly unknown[]): z.ZodType {
  const [first] = values;
  if (Array.isArray(first)) return z.array(schemaOf(values.flat()));
  if (typeof first === "object" && first !== null) return objectSchemaOf(values as Record<string, unknown>[]);
  if (typeof first === "number") return z.number();
  return typeof first === "boolean" ? z.boolean() : z.string();
}

function objectSchemaOf(objects: readonly Record<string, unknown>[]): z.ZodObject {
  const fields = [...new Set(objects.flatMap(Object.keys))].map((name) => {
    const values = objects.flatMap((object) => (name in object ? [object[name]] : []));
    const schema = schemaOf(values).describe(`The ${name.replaceAll("_", " ")}, as the customer has given it.`);
    return [name, values.length < objects.length ? schema.optional() : schema];
  });
  return z.object(Object.fromEntries(fields));
}

export function toolsOf({ conversations, results }: Script): ScriptedTool[] {
  const calls = conversations.flat().filter((entry) => entry.kind === "call");
  return [...new Set(calls.map(({ name }) => name))].map((name) => ({
    name,
    description: `Use this to ${name.replaceAll("_", " ")}, once you have all that it needs.`,
    input: objectSchemaOf(calls.filter((call) => call.name === name).map(({ args }) => args)),
    hasEffects: !ONLY_READS.test(name),
    call: async ({ call }) => String(results[Number(call)]),
  }));
}
