import type { Draft } from "immer";
import { RUN_LIMITS } from "../limits.ts";
import { optionProblems, type Rules, rule } from "../options.ts";
import type { defaults, Flat, types } from "../phantom.ts";
import { adopt } from "./adopt.ts";
import { isSchema, type Schema } from "./schema.ts";

const ORIGINS = ["input", "system", "user", "tool", "llm"] as const;
export const MEMORY_CLASSES = ["task", "ephemeral", "thread"] as const;

/** What kind of writer a value came from. The runtime sets it; a node cannot claim one. */
export type Origin = (typeof ORIGINS)[number];
/** `ephemeral` keys are dropped by a checkpoint that evicts memory. `thread` keys last from turn to turn. */
export type MemoryClass = (typeof MEMORY_CLASSES)[number];

/** One typed slot of a state. `Defaulted` is true where its schema has a default, so that an input may leave it out. */
export interface Key<Value = unknown, Defaulted extends boolean = boolean> {
  readonly [types]: Value;
  readonly [defaults]?: Defaulted;
  /** What the key was declared with. */
  readonly schema: Schema;
  readonly options: Readonly<KeyOptions<unknown>>;
}

type HasDefault<Input, Value> = unknown extends Input
  ? boolean
  : undefined extends Value
    ? boolean
    : undefined extends Input
      ? true
      : boolean;

/** Those of the names whose keys have a schema with a default. */
export type DefaultedKeys<S extends State, Names> = Names extends keyof S
  ? S[Names] extends Key<unknown, true>
    ? Names
    : never
  : never;

/** A plain object of keys, so two states combine with a spread. */
export type State = Readonly<Record<string, Key>>;

/** `reduce` is an immer recipe: change the draft, or return the new value. It needs a default to start from. */
export type KeyOptions<T> = { memoryClass?: MemoryClass; origins?: readonly Origin[] } & (
  | { default?: T; reduce?: never }
  | { default: T; reduce: (current: Draft<T>, update: T) => T | void }
);

/** `"draft"` is always read or written, `"draft?"` may be absent, `"critic.*"` is every key under a prefix. */
export type KeyRef<S> = Name<S> | `${Name<S>}?` | `${Prefix<Name<S>>}.*`;
type Name<S> = keyof S & string;
type Prefix<K> = K extends `${infer Head}.${infer Rest}` ? Head | `${Head}.${Prefix<Rest>}` : never;
type Surely<Ref> = Exclude<Ref, `${string}?` | `${string}.*`>;
type Maybe<S, Ref> = Ref extends `${infer K}?`
  ? K
  : Ref extends `${infer P}.*`
    ? Extract<keyof S, `${P}.${string}`>
    : never;

/** The values that some key references stand for. */
export type Values<S extends State, Ref> = Flat<
  { [K in Surely<Ref> & string]: S[K][typeof types] } & { [K in Maybe<S, Ref> & string]?: S[K][typeof types] }
>;

export type Reducer = (current: unknown, update: unknown) => unknown;

export class KeyDefinition {
  readonly schema: Schema;
  readonly options: Readonly<KeyOptions<unknown>>;
  readonly memoryClass: MemoryClass;
  readonly origins: readonly Origin[] | undefined;
  readonly initial: { readonly value: unknown } | undefined;
  readonly reduce: Reducer | undefined;
  /** Kept for `seal`, which knows the key's name and reports everything at once. */
  readonly problems: readonly string[];

  constructor(schema: Schema, options: KeyOptions<unknown>) {
    this.schema = schema;
    this.options = options;
    this.memoryClass = options.memoryClass ?? "task";
    this.origins = Array.isArray(options.origins) ? [...options.origins] : undefined;
    this.reduce = options.reduce as Reducer | undefined;
    this.initial =
      "default" in options ? { value: adopt(options.default, RUN_LIMITS, "the default of", "key") } : undefined;
    this.problems = findProblems(schema, options);
  }
}

const OPTIONS: Rules<KeyOptions<unknown>> = {
  default: rule.any,
  reduce: rule.function,
  memoryClass: rule.oneOf(MEMORY_CLASSES),
  origins: rule.listOf(rule.oneOf(ORIGINS)),
};

function findProblems(schema: unknown, options: KeyOptions<unknown>): string[] {
  const problems = optionProblems(options, OPTIONS);
  if (!isSchema(schema)) problems.push("no Standard Schema. Pass one from a library such as zod or valibot.");
  if (options.reduce && !("default" in options)) problems.push("a reducer but no default to start from.");
  return problems;
}

/**
 * Declares a key. The schema must accept its own output, because a value can be checked again.
 *
 * @example
 * const state = {
 *   draft: key(z.string()),
 *   notes: key(z.array(z.string()), { default: [], reduce: (notes, more) => void notes.push(...more) }),
 * };
 */
export function key<Input, Value extends Input>(
  schema: Schema<Input, Value>,
  options?: KeyOptions<NoInfer<Value>>,
): Key<Value, HasDefault<Input, Value>> {
  return Object.freeze(new KeyDefinition(schema, (options ?? {}) as KeyOptions<unknown>)) as never;
}

/** The names of the keys whose values are a `T`. */
export type KeyHolding<S extends State, T> = { [K in keyof S]: S[K] extends Key<T> ? K : never }[keyof S] & string;
