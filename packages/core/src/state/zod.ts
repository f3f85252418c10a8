// zod's `~standard.validate` first runs a schema synchronously. At an async refinement it drops that promise, and starts
// again. So the refinement runs twice, and if the dropped promise rejects, Node ends the process.
import type { StandardSchemaV1 } from "@standard-schema/spec";

type Result = StandardSchemaV1.Result<unknown>;
type Validate = (value: unknown) => Result | Promise<Result>;
type ZodRun = (payload: object, context?: { async?: boolean }) => unknown;
type Definition = Record<string, unknown>;

/** A schema or a check of zod 4, by the `_zod` field that zod offers to libraries. */
interface Part {
  readonly _zod: { readonly def: Definition; run?: ZodRun; check?: ZodRun };
}

interface Zod3Schema extends StandardSchemaV1 {
  readonly _def: Definition;
  safeParseAsync(value: unknown): Promise<{ data?: unknown; error?: { issues: StandardSchemaV1.Issue[] } }>;
}

/** The kinds of part that call a function of the user's, or hide what they hold. The last three are zod 3's. */
const CALLING = new Set<unknown>(["custom", "transform", "lazy", "promise", "ZodEffects", "ZodLazy", "ZodPromise"]);
/** A getter can make new parts without end. Beyond this many, the rest are taken to call something. */
const MOST_PARTS = 10_000;

const heeded = new WeakSet<object>();
/** The values, as zod wraps them, on which a refinement has given a promise. */
const awaited = new WeakSet<object>();

/** What can be told of a schema without running it. */
export interface Nature {
  /** Runs each refinement once. A schema that cannot be async has none, since its own check is the quickest. */
  readonly singlePass: Validate | undefined;
  readonly mayTransform: boolean;
}

export function natureOf(schema: StandardSchemaV1): Nature {
  if (schema["~standard"].vendor !== "zod" || !definitionOf(schema))
    return { singlePass: undefined, mayTransform: true };
  const parts = new Map<unknown, boolean>();
  if (callsCode(schema, parts)) return { singlePass: singlePass(schema), mayTransform: true };
  const mayTransform = [...parts.keys()].some((part) => definitionOf(part)?.check === "overwrite");
  return { singlePass: undefined, mayTransform };
}

function singlePass(schema: StandardSchemaV1): Validate {
  if ("_zod" in schema) return (value) => runOnce(schema as StandardSchemaV1 & Part, value);
  return async (value) => {
    const { data, error } = await (schema as Zod3Schema).safeParseAsync(value);
    return error ? { issues: error.issues } : { value: data };
  };
}

/** zod's async mode gives a promise only if a refinement does, so a synchronous schema stays synchronous. */
function runOnce(schema: StandardSchemaV1 & Part, value: unknown): Result | Promise<Result> {
  const { _zod: inner } = schema;
  const run = inner.run as ZodRun;
  const outcome = run.call(inner, { value, issues: [] }, { async: true });
  // Only zod can put its issues into words. It is asked to check the value, and is handed the finished run.
  inner.run = () => outcome;
  try {
    return schema["~standard"].validate(value);
  } finally {
    inner.run = run;
  }
}

function definitionOf(part: unknown): Definition | undefined {
  return (part as Partial<Part> | undefined)?._zod?.def ?? (part as Partial<Zod3Schema> | undefined)?._def;
}

function callsCode(part: unknown, known: Map<unknown, boolean>): boolean {
  const definition = definitionOf(part);
  if (definition === undefined) return false;
  if (known.has(part) || known.size > MOST_PARTS) return known.get(part) ?? true;
  known.set(part, false);
  const { type, check, typeName, transform } = definition;
  const inside = partsOf(definition).filter((inner) => callsCode(inner, known));
  const calls = inside.length > 0 || !!transform || [type, check, typeName].some((kind) => CALLING.has(kind));
  if (calls && "_zod" in (part as object)) heed((part as Part)._zod);
  known.set(part, calls);
  return calls;
}

function partsOf(definition: Definition): unknown[] {
  // To read a default would call the function that makes it.
  const names = Object.keys(definition).filter((name) => name !== "defaultValue");
  return names.flatMap((name) => {
    const field = definition[name];
    return name === "shape" ? Object.values(typeof field === "function" ? field() : field) : field;
  });
}

/**
 * Once one refinement has failed, zod waits for no other. So that their failures cannot end the process, each promise
 * is marked as handled, and a throw beside one becomes a rejection. Neither changes what the schema gives its owner.
 */
function heed(inner: Part["_zod"]): void {
  if (heeded.has(inner)) return;
  heeded.add(inner);
  for (const name of ["run", "check"] as const) {
    const step = inner[name];
    if (step === undefined) continue;
    inner[name] = (payload, context) => {
      let outcome: unknown;
      try {
        outcome = step.call(inner, payload, context);
      } catch (thrown) {
        if (!context?.async && !awaited.has(payload)) throw thrown;
        outcome = Promise.reject(thrown);
      }
      if (!(outcome instanceof Promise)) return outcome;
      outcome.catch(() => {});
      awaited.add(payload);
      return outcome;
    };
  }
}
