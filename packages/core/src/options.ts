// The one checker of what a public function is given. A mistake that passed for an absent option could lose a
// conversation or delete other people's runs, so whatever is not understood is refused.
// The schemas are valibot's, of which the bundle takes only what is used. Zod takes longer to import than all of core.
import * as v from "valibot";
import { PactError } from "./errors.ts";
import { didYouMean, outsideSet, quote } from "./wording.ts";

/** The schema of one option, as `rule` makes it. */
export type Rule = v.GenericSchema;

type NameIn<Options> = Options extends unknown ? keyof Options & string : never;

/** A rule for every name in the type, so that an option which is added without one does not compile. */
export type Rules<Options> = Readonly<Record<NameIn<Options>, Rule>>;

/** The rules for the spec of a builder that takes a state and a spec. */
export type SpecRules<Builder extends (state: never, spec: never) => unknown> = Rules<Parameters<Builder>[1]>;

const LISTED_PROBLEMS = 8;
/** Stands in a message for the option's name, which its schema does not know. `quote` escapes it in any other text. */
const NAME = "\0";
const KNOWN_NAME = "a known name";
const PLAIN = v.custom<Record<string, unknown>>(isOptions, use("a plain object"));

/**
 * All that is wrong with some options, in phrases that can follow "has an". `what` is the word for one option.
 * One whose value is `undefined` counts as absent.
 */
export function optionProblems<Options>(
  given: Options | undefined,
  rules: Rules<NoInfer<Options>>,
  what = "option",
): string[] {
  if (given === undefined || areFine(given, rules)) return [];
  return problemsOf(objectOf(rules), given, what);
}

/** Checks only the options that are given. The whole schema goes through every rule, which would slow each run. */
function areFine(given: unknown, rules: Readonly<Record<string, Rule>>): boolean {
  if (!isOptions(given) || Object.getPrototypeOf(given) !== Object.prototype) return false;
  for (const name in given) {
    if (given[name] === undefined) continue;
    if (!Object.hasOwn(rules, name) || !v.is(rules[name] as Rule, given[name])) return false;
  }
  return true;
}

function problemsOf(schema: Rule, given: unknown, what: string): string[] {
  return (v.safeParse(schema, given).issues ?? []).map(({ message, expected, input, path = [] }) => {
    const steps = path.filter(({ type }) => type !== "array").map(({ key }) => String(key));
    const name = steps
      .map((step) => (/^\w+$/.test(step) ? `.${step}` : `[${quote(step)}]`))
      .join("")
      .slice(1);
    if (expected !== KNOWN_NAME) return message.replace(NAME, () => name || `set of ${what}s`);
    return `unknown ${name ? `field ${quote(input)} in ${name}` : `${what} ${quote(input)}`}.${message}`;
  });
}

/**
 * Throws `options_invalid` for an option that is unknown or breaks its rule, and for a `required` one that is absent.
 *
 * @example
 * checkOptions(options, { url: rule.name, attempts: rule.whole(1) }, ["url"]);
 */
export function checkOptions<Options>(
  given: Options | undefined,
  rules: Rules<NoInfer<Options>>,
  required: readonly NameIn<NoInfer<Options>>[] = [],
): void {
  refuseOptions(
    required.length === 0 ? optionProblems(given, rules) : problemsOf(objectOf(rules, required), given ?? {}, "option"),
  );
}

export function refuseOptions(problems: readonly string[]): void {
  if (problems.length === 0) return;
  throw new PactError("options_invalid", `The options have an ${problems.slice(0, LISTED_PROBLEMS).join(" And an ")}`);
}

/**
 * Checks the spec that a node's builder is given. Throws `contract_invalid`, or the code given.
 *
 * @example
 * checkSpec("A summary node", spec, { words: rule.whole(1), ...rule.known("reads", "writes") });
 */
export function checkSpec<Spec>(
  subject: string,
  spec: Spec | undefined,
  rules: Rules<NoInfer<Spec>>,
  code = "contract_invalid",
): void {
  const [problem] = optionProblems(spec, rules);
  if (problem) throw new PactError(code, `${subject} has an ${problem}`);
}

/** A list, a Map, a promise or a signal has no fields to check, and would pass for no options at all. */
export function isOptions(given: unknown): given is Record<string, unknown> {
  return Object.prototype.toString.call(given) === "[object Object]";
}

/** Valibot's strict object would name only the first unknown field, and would not let one be `undefined`. */
function objectOf<Options>(rules: Rules<Options>, required: readonly NameIn<Options>[] = []): Rule {
  const absent = `absent ${NAME}, which is required.`;
  const entries = Object.entries<Rule>(rules).map(([name, each]) => [
    name,
    required.some((one) => one === name) ? v.nonOptional(v.optional(each), absent) : v.optional(each),
  ]);
  const onlyKnown = v.rawCheck<Record<string, unknown>>(({ dataset, addIssue }) => {
    const given = dataset.typed ? dataset.value : {};
    for (const name in given) {
      if (Object.hasOwn(rules, name) || given[name] === undefined) continue;
      addIssue({ expected: KNOWN_NAME, input: name, message: hintFor(name, rules) });
    }
  });
  return v.pipe(PLAIN, onlyKnown, v.object(Object.fromEntries(entries), absent));
}

function hintFor(given: string, rules: Readonly<Record<string, Rule>>): string {
  const names = Object.keys(rules).filter((name) => rules[name]?.type !== "never");
  const lower = given.toLowerCase();
  const part = names.find((name) => name.length > 3 && lower.includes(name.toLowerCase()));
  return didYouMean(given, names) || didYouMean(part, names) || ` It takes ${names.join(", ") || "none"}.`;
}

/** The message leaves the value out, since it may be a secret. */
function use(remedy: string): string {
  return `invalid ${NAME}. Use ${remedy}.`;
}

/** A rule from a test, and from what to use in place of a value that fails it. */
function such<Value>(isFine: (value: Value) => unknown, remedy: string): Rule {
  return v.custom((value) => Boolean(isFine(value as Value)), use(remedy));
}

function having(methods: readonly string[], remedy: string): Rule {
  return such(
    (value: Record<string, unknown> | null) => methods.every((name) => typeof value?.[name] === "function"),
    remedy,
  );
}

/** One issue at most, whichever part of the schema fails. */
function worded(schema: () => Rule, message: v.ErrorMessage<v.BaseIssue<unknown>>): Rule {
  return onFirstUse(() => v.config(schema(), { message, abortEarly: true }));
}

/** Most rules are made while Pactgraph is imported, and a program uses few of them. */
function onFirstUse(make: () => Rule): Rule {
  let made: Rule | undefined;
  return v.lazy(() => (made ??= make()));
}

const any: Rule = v.unknown();

/**
 * The rules that many functions share, and the ways to make others.
 *
 * @example
 * const PORT = rule.whole(1, 65_535);
 * const PATH = rule.such((path) => typeof path === "string" && path.startsWith("/"), 'a path like "/api"');
 */
export const rule = {
  such,
  having,
  nested: <Options>(rules: Rules<Options>, required: readonly NameIn<Options>[] = []): Rule =>
    onFirstUse(() => objectOf(rules, required)),
  /** For a value that may be anything, or that is checked where it is used. */
  any,
  /** The rule `any` for each of these names. */
  known: <Name extends string>(...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, any])) as Record<Name, Rule>,
  flag: v.boolean(use("true or false")) as Rule,
  string: v.string(use("a string")) as Rule,
  name: worded(() => v.pipe(v.string(), v.minLength(1)), use("a string that is not empty")),
  function: v.function(use("a function")) as Rule,
  /** A positive whole number, or `Infinity` for no bound. */
  count: worded(
    () => v.union([v.literal(Infinity), v.pipe(v.number(), v.integer(), v.minValue(1))]),
    ({ input }) => `invalid ${NAME} ${quote(input)}. Use a positive whole number.`,
  ),
  signal: having(["addEventListener"], "an AbortSignal"),
  text: (least: number, most: number): Rule =>
    worded(
      () => v.pipe(v.string(), v.minLength(least), v.maxLength(most)),
      use(`a string of ${least > 0 ? `${least} to` : "at most"} ${most} characters`),
    ),
  whole: (least: number, most = Number.MAX_SAFE_INTEGER): Rule =>
    worded(
      () => v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most)),
      use(`a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ""}`),
    ),
  oneOf: (allowed: readonly string[]): Rule =>
    v.picklist(allowed, ({ input }) => outsideSet(NAME, input, allowed).join()),
  listOf: (each: Rule, remedy = "a list"): Rule => v.array(each, use(remedy)),
  /** For an object whose names are the caller's own, such as ids. Valibot's record would pass over "constructor". */
  recordOf: (each: Rule): Rule =>
    v.pipe(
      PLAIN,
      v.transform((given) => new Map<unknown, unknown>(Object.entries(given))),
      v.map(any, each),
    ),
  /** For a name that another function takes, and that would silently do nothing here. */
  unusable: (remedy: string): Rule => v.never(`option "${NAME}" that this call cannot use. ${remedy}`),
};
