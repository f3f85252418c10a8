// What a schema accepts, described as JSON Schema for a model or a form.
import type { StandardJSONSchemaV1 } from "@standard-schema/spec";
import peers from "../peers.cts";
import type { JsonSchema, Schema } from "./schema.ts";

const TARGET = "draft-07";

/** How the types that JSON lacks are written in it. */
const WRITTEN_AS: Readonly<Record<string, JsonSchema>> = {
  date: { type: "string", format: "date-time" },
  bigint: { type: "string", pattern: "^-?[0-9]+$" },
};

type ZodPart = { zodSchema: { _zod: { def: { type: string } } }; jsonSchema: object };
type ValibotPart = { valibotSchema: { type: string }; jsonSchema: object };
type Side = "input" | "output";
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

/** What a transform gives can be anything. These converters would describe what it takes. */
const PAST_TRANSFORMS = {
  zod3: {
    postProcess: (json: object, { effect }: { effect?: { type: string } }) =>
      effect?.type === "transform" ? {} : json,
  },
  valibot: {
    overrideAction: ({ valibotAction: { type } }: { valibotAction: { type: string } }) =>
      type.endsWith("transform") ? {} : undefined,
  },
};

const jsonSchemas = new WeakMap<Schema, JsonSchema | undefined>();
const arrivals = new WeakMap<Schema, Promise<void>>();

/**
 * What a schema accepts, as JSON Schema (draft 7); nothing if its library cannot say. A date or a bigint is described
 * as a string, and any other part that JSON lacks as any value.
 *
 * @example
 * const parameters = toJsonSchema(z.object({ city: z.string() }));
 */
export function toJsonSchema(schema: Schema<unknown, unknown>): JsonSchema | undefined {
  if (!jsonSchemas.has(schema)) jsonSchemas.set(schema, convertInPart(schema) ?? convert(schema, {}));
  return jsonSchemas.get(schema);
}

/**
 * What a schema gives once its transforms have run, as JSON Schema. `toJsonSchema` describes what it takes.
 *
 * @example
 * outputJsonSchema(z.string().pipe(z.coerce.number())); // { type: "number", … }
 */
export function outputJsonSchema(schema: Schema): JsonSchema | undefined {
  return convert(schema, LENIENT[schema["~standard"].vendor] ?? {}, "output");
}

/**
 * For a schema whose JSON form is still on its way. `toJsonSchema` gives that form from the moment it arrives.
 *
 * @example
 * promiseJsonSchema(input, catalog.describe("search"));
 */
export function promiseJsonSchema(schema: Schema, promise: PromiseLike<JsonSchema>): void {
  const arrival = Promise.resolve(promise).then((json) => void jsonSchemas.set(schema, json));
  // Whoever waits for it reports a failure.
  arrival.catch(() => {});
  arrivals.set(schema, arrival);
}

/**
 * Settles once a JSON form that was promised has arrived. It gives nothing for any other schema.
 *
 * @example
 * await whenDescribed(tool.input);
 */
export function whenDescribed(schema: Schema): Promise<void> | undefined {
  return arrivals.get(schema);
}

function convertInPart(schema: Schema): JsonSchema | undefined {
  const options = LENIENT[schema["~standard"].vendor];
  const json = options && convert(schema, options);
  // Where the root itself is what has no JSON form, nothing of use is left.
  return Object.keys(json ?? {}).some((keyword) => !["$schema", "description"].includes(keyword)) ? json : undefined;
}

function convert(schema: Schema, options: Record<string, unknown>, side: Side = "input"): JsonSchema | undefined {
  try {
    const json = describe(schema, options, side);
    return json === undefined ? undefined : JSON.parse(JSON.stringify(json, (_, part) => withoutBigint(part)));
  } catch {
    // Libraries throw for types that JSON lacks, such as Date.
    return undefined;
  }
}

function withoutBigint(part: unknown): unknown {
  return typeof part === "bigint" ? Number(part) : part;
}

function describe(schema: Schema, options: Record<string, unknown>, side: Side): unknown {
  const { vendor, jsonSchema } = schema["~standard"] as Partial<StandardJSONSchemaV1.Props>;
  if (jsonSchema) return jsonSchema[side]({ target: TARGET, libraryOptions: options });
  const past = side === "output" ? PAST_TRANSFORMS : undefined;
  if (vendor === "valibot")
    return peers.valibot()?.(schema, { ...options, ...past?.valibot, target: TARGET, typeMode: side });
  if (vendor !== "zod") return undefined;
  if ("_zod" in schema) return peers.zod4()(schema, { ...options, target: TARGET, io: side });
  return peers.zod3()(schema, { ...past?.zod3, target: "jsonSchema7", pipeStrategy: side });
}
