// What a schema accepts, described as JSON Schema for a model or a form.
import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import * as converters from "pactgraph/internal/schema-converters";
import type { JsonSchema, Schema } from "./schema.ts";

const TARGET = "draft-07";

/** How the types that JSON lacks are written in it. */
const WRITTEN_AS: Readonly<Record<string, JsonSchema>> = {
  date: { type: "string", format: "date-time" },
  bigint: { type: "string", pattern: "^-?[0-9]+$" },
};

type ZodPart = { zodSchema: { _zod: { def: { type: string } } }; jsonSchema: object };
type ValibotPart = { valibotSchema: { type: string }; jsonSchema: object };
type ArkPart = { base: object };

/** By vendor, the options under which a part that has no JSON form does not cost the whole schema. */
const LENIENT: Readonly<Record<string, Record<string, unknown>>> = {
  zod: {
    unrepresentable: "any",
    override: ({ zodSchema, jsonSchema }: ZodPart) => Object.assign(jsonSchema, WRITTEN_AS[zodSchema._zod.def.type]),
  },
  valibot: {
    errorMode: "ignore",
    overrideSchema: ({ valibotSchema: { type }, jsonSchema }: ValibotPart) => ({ ...jsonSchema, ...WRITTEN_AS[type] }),
  },
  arktype: {
    fallback: { date: ({ base }: ArkPart) => ({ ...base, ...WRITTEN_AS.date }), default: ({ base }: ArkPart) => base },
  },
};

const jsonSchemas = new WeakMap<Schema, JsonSchema | undefined>();

/**
 * What a schema accepts, as JSON Schema (draft 7); nothing if its library cannot say. A date or a bigint is described
 * as a string, and any other part that JSON lacks as any value.
 *
 * @example
 * const parameters = toJsonSchema(z.object({ city: z.string() }));
 * @throws Nothing.
 */
export function toJsonSchema(schema: Schema<unknown, unknown>): JsonSchema | undefined {
  if (!jsonSchemas.has(schema)) jsonSchemas.set(schema, convertInPart(schema) ?? convert(schema, {}));
  return jsonSchemas.get(schema);
}

function convertInPart(schema: Schema): JsonSchema | undefined {
  const options = LENIENT[schema["~standard"].vendor];
  const json = options && convert(schema, options);
  // Where the root itself is what has no JSON form, nothing of use is left.
  return Object.keys(json ?? {}).some((keyword) => !["$schema", "description"].includes(keyword)) ? json : undefined;
}

function convert(schema: Schema, options: Record<string, unknown>): JsonSchema | undefined {
  try {
    const json = describe(schema, options);
    return json === undefined ? undefined : JSON.parse(JSON.stringify(json, (_, part) => withoutBigint(part)));
  } catch {
    // Libraries throw for types that JSON lacks, such as Date.
    return undefined;
  }
}

function withoutBigint(part: unknown): unknown {
  return typeof part === "bigint" ? Number(part) : part;
}

function describe(schema: Schema, options: Record<string, unknown>): unknown {
  const { vendor, jsonSchema } = schema["~standard"] as Partial<StandardJSONSchemaV1.Props>;
  if (jsonSchema) return jsonSchema.input({ target: TARGET, libraryOptions: options });
  if (vendor === "valibot") return converters.valibot()?.(schema, { ...options, target: TARGET, typeMode: "input" });
  if (vendor !== "zod") return undefined;
  if ("_zod" in schema) return converters.zod4()(schema, { ...options, target: TARGET, io: "input" });
  return converters.zod3()(schema, { target: "jsonSchema7", pipeStrategy: "input" });
}
