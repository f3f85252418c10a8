// The one checker of what a public function is given. A mistake that passed for an absent option could lose a
// conversation or delete other people's runs, so whatever is not understood is refused.
import { PactError } from "./errors.ts";
import { didYouMean, notACount, outsideSet, quote } from "./wording.ts";

/** Says what is wrong with a value, in phrases that can follow "has an". */
export type Rule = (name: string, value: unknown) => readonly string[];

type NameIn<Options> = Options extends unknown ? keyof Options & string : never;

/** A rule for every name in the type, so that an option which is added without one does not compile. */
export type Rules<Options> = Readonly<Record<NameIn<Options>, Rule>>;

/** The rules for the spec of a builder that takes a state and a spec. */
export type SpecRules<Builder extends (state: never, spec: never) => unknown> = Rules<Parameters<Builder>[1]>;

const FINE: readonly string[] = [];
const LISTED_PROBLEMS = 8;

/**
 * All that is wrong with some options. One whose value is `undefined` counts as absent.
 * `what` is the word for one of them, and `path` goes before the names of nested ones.
 */
export function optionProblems<Options>(
  given: Options | undefined,
  rules: Rules<NoInfer<Options>>,
  what = "option",
  path = "",
): string[] {
  if (given === undefined) return [];
  if (!isOptions(given)) return [`invalid ${path.slice(0, -1) || `set of ${what}s`}. Use a plain object.`];
  const known: Readonly<Record<string, Rule>> = rules;
  const problems: string[] = [];
  for (const name in given) {
    const value = given[name];
    if (value === undefined) continue;
    const found = Object.hasOwn(known, name)
      ? (known[name] as Rule)(path + name, value)
      : [`unknown ${what} ${quote(name)}${path && ` in ${path.slice(0, -1)}`}.${hintFor(name, known)}`];
    if (found.length > 0) problems.push(...found);
  }
  return problems;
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
  const problems = optionProblems(given, rules);
  refuseOptions(required.length === 0 ? problems : [...problems, ...absent(given, required, "")]);
}

function absent(given: unknown, required: readonly string[], path: string): string[] {
  const lacking = required.filter((name) => (given as Record<string, unknown> | undefined)?.[name] === undefined);
  return lacking.map((name) => `absent ${path}${name}, which is required.`);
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

const unusables = new WeakSet<Rule>();

function hintFor(given: string, rules: Readonly<Record<string, Rule>>): string {
  const names = Object.keys(rules).filter((name) => !unusables.has(rules[name] as Rule));
  const lower = given.toLowerCase();
  const part = names.find((name) => name.length > 3 && lower.includes(name.toLowerCase()));
  return didYouMean(given, names) || didYouMean(part, names) || ` It takes ${names.join(", ") || "none"}.`;
}

/** A rule from a test, and from what to use in place of a value that fails it. The value may be a secret. */
function such<Value>(isFine: (value: Value) => unknown, remedy: string): Rule {
  return (name, value) => (isFine(value as Value) ? FINE : [`invalid ${name}. Use ${remedy}.`]);
}

const any: Rule = () => FINE;

/**
 * The rules that many functions share, and the ways to make others.
 *
 * @example
 * const PORT = rule.whole(1, 65_535);
 * const PATH = rule.such((path) => typeof path === "string" && path.startsWith("/"), 'a path like "/api"');
 */
export const rule = {
  such,
  /** For a value that may be anything, or that is checked where it is used. */
  any,
  /** The rule `any` for each of these names. */
  known: <Name extends string>(...names: Name[]) =>
    Object.fromEntries(names.map((name) => [name, any])) as Record<Name, Rule>,
  flag: such((value) => typeof value === "boolean", "true or false"),
  string: such((value) => typeof value === "string", "a string"),
  name: such((value) => typeof value === "string" && value !== "", "a string that is not empty"),
  function: such((value) => typeof value === "function", "a function"),
  count: notACount as Rule,
  signal: having(["addEventListener"], "an AbortSignal"),
  having,
  text: (least: number, most: number): Rule =>
    such(
      (value) => typeof value === "string" && value.length >= least && value.length <= most,
      `a string of ${least > 0 ? `${least} to` : "at most"} ${most} characters`,
    ),
  whole: (least: number, most = Number.MAX_SAFE_INTEGER): Rule =>
    such(
      (value: number) => Number.isInteger(value) && value >= least && value <= most,
      `a whole number from ${least}${most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : ""}`,
    ),
  oneOf:
    (allowed: readonly string[]): Rule =>
    (name, value) =>
      outsideSet(name, value, allowed),
  listOf:
    (each: Rule, remedy = "a list"): Rule =>
    (name, value) =>
      Array.isArray(value) ? value.flatMap((item) => each(name, item)) : [`invalid ${name}. Use ${remedy}.`],
  /** For an object whose names are the caller's own, such as ids. */
  recordOf:
    (each: Rule): Rule =>
    (name, value) =>
      isOptions(value)
        ? Object.entries(value).flatMap(([id, item]) =>
            each(/^\w+$/.test(id) ? `${name}.${id}` : `${name}[${quote(id)}]`, item),
          )
        : [`invalid ${name}. Use a plain object.`],
  nested:
    <Options>(rules: Rules<Options>, required: readonly NameIn<Options>[] = []): Rule =>
    (name, value) => [
      ...optionProblems(value as Options, rules, "field", `${name}.`),
      ...absent(value, required, `${name}.`),
    ],
  /** For a name that another function takes, and that would silently do nothing here. */
  unusable(remedy: string): Rule {
    const refuse: Rule = (name) => [`option ${quote(name)} that this call cannot use. ${remedy}`];
    unusables.add(refuse);
    return refuse;
  },
};

function having(methods: readonly string[], remedy: string): Rule {
  return such(
    (value: Record<string, unknown> | null) => methods.every((name) => typeof value?.[name] === "function"),
    remedy,
  );
}
