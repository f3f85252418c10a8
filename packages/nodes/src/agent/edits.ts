// A person sees and edits what comes out of a tool's schema, but the schema can check only what goes into it.

import { isDeepStrictEqual } from "node:util";
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Capability, DefiniteError } from "pactgraph";
import { parseJson } from "pactgraph/authoring";
import { readFromModel } from "../from-model.ts";
import { isObject, valueAt } from "../shape.ts";
import { reasonOf } from "./failure.ts";
import type { Fields } from "./options.ts";
import { jsonForm, visibleJson } from "./text.ts";

/** Guesses the number that gives `typed`, from one `input` and what was `shown` for it. */
type Guess = (input: number, shown: number, typed: number) => number;

/** A change of unit, as from euros to cents, and a fixed addition, as of a fee. */
const GUESSES: readonly Guess[] = [
  (input, shown, typed) => (typed * input) / shown,
  (input, shown, typed) => typed - shown + input,
];

const MOST_ROUNDS = 16;

/** Those of the edits that differ from what was shown. A form sends back every field that it showed. */
export function changesTo(shown: unknown, edits: Fields): Fields | undefined {
  const changes = Object.entries(edits).filter(
    ([name, typed]) => typed !== undefined && !isAsTyped(valueAt(shown, [name]), typed),
  );
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/**
 * `checked` with the edits laid over it. Without the schema, an edit would escape its checks. So this looks for an input
 * of which the schema makes just that. Throws `DefiniteError` if it finds none, as the tool has not been called.
 */
export async function editedArguments(
  tool: Capability,
  args: unknown,
  checked: unknown,
  edits: Fields,
): Promise<unknown> {
  const wanted = { ...(asShown(checked) as Fields), ...edits };
  let problem: string | undefined;
  for (const guess of [...GUESSES, undefined]) {
    let last = { input: args, value: checked };
    // Each miss shows what the schema does to an input that is nearer, and so makes the next guess better.
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const shown = asShown(last.value);
      const changed = Object.entries(edits).map(([name, typed]) => [
        name,
        guess ? inputFor(valueAt(last.input, [name]), valueAt(shown, [name]), typed, guess) : typed,
      ]);
      const input = { ...(args as Fields), ...Object.fromEntries(changed) };
      if (round > 0 && isDeepStrictEqual(input, last.input)) break;
      const read = await readFromModel(tool.input as Schema, input).catch((thrown) => ({ problem: reasonOf(thrown) }));
      problem ??= read.problem ?? "the tool's schema would make other values of them";
      if (read.problem !== undefined) break;
      const value = withoutRoundingErrors(read.value, wanted);
      if (isAsTyped(value, wanted)) return value;
      last = read;
    }
  }
  throw new DefiniteError(`The call was not made, as the changed arguments are invalid: ${problem}`);
}

function asShown(value: unknown): unknown {
  return parseJson(visibleJson(value))?.value;
}

/** 19.99 * 100 is 1998.9999999999998, and there may be no input at all that gives the 1999 that was typed. */
function withoutRoundingErrors(value: unknown, typed: unknown): unknown {
  if (typeof value === "number" && typeof typed === "number") {
    return Math.abs(value - typed) <= 4 * Number.EPSILON * Math.abs(typed) ? typed : value;
  }
  return mapParts(value, (step, part) => withoutRoundingErrors(part, valueAt(typed, [step])));
}

/** A copy of a list or a plain object, with each part replaced. Anything else is given as it is. */
function mapParts(whole: unknown, replace: (step: string | number, part: unknown) => unknown): unknown {
  if (Array.isArray(whole)) return whole.map((item, at) => replace(at, item));
  if (!isObject(whole) || Object.getPrototypeOf(whole) !== Object.prototype) return whole;
  return Object.fromEntries(Object.entries(whole).map(([name, part]) => [name, replace(name, part)]));
}

function inputFor(input: unknown, shown: unknown, typed: unknown, guess: Guess): unknown {
  if (input === undefined || input === shown) return typed;
  if (isAsTyped(shown, typed)) return input;
  if (typeof shown === "number" && typeof typed === "number") {
    const number = guess(Number(input), shown, typed);
    if (!Number.isFinite(number)) return typed;
    return typeof input === "string" ? String(number) : number;
  }
  if (typeof input === "string" && typeof shown === "string" && typeof typed === "string") {
    const at = shown.indexOf(input);
    const [before, after] = [shown.slice(0, at), shown.slice(at + input.length)];
    const isWrapped = at >= 0 && typed.startsWith(before) && typed.endsWith(after);
    return isWrapped ? typed.slice(before.length, typed.length - after.length) : typed;
  }
  return mapParts(typed, (step, part) => {
    // An item that was added is taken to be like the first.
    const like = typeof step === "number" && valueAt(shown, [step]) === undefined ? 0 : step;
    return inputFor(valueAt(input, [like]), valueAt(shown, [like]), part, guess);
  });
}

/** A person types JSON, in which a date or a bigint is text, and null may stand for nothing. */
function isAsTyped(value: unknown, typed: unknown): boolean {
  if (value === undefined) return typed === undefined || typed === null;
  if (value instanceof Date) return value.getTime() === new Date(typed as string).getTime();
  if (typeof value === "bigint") return String(value) === String(typed);
  const [made, given] = [plain(value), plain(typed)];
  if (typeof made !== "object" || typeof given !== "object" || made === null || given === null) return made === given;
  if (Array.isArray(made) !== Array.isArray(given)) return false;
  return Object.keys({ ...made, ...given }).every((name) => isAsTyped(valueAt(made, [name]), valueAt(given, [name])));
}

function plain(value: unknown): unknown {
  const { toJSON } = Object(value);
  return jsonForm(typeof toJSON === "function" ? toJSON.call(value) : value);
}
