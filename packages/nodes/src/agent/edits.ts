// A person sees and edits what comes out of a tool's schema, but the tool is called with what goes into it.
import type { StandardSchemaV1 as Schema } from "@standard-schema/spec";
import { type Capability, DefiniteError } from "pactgraph";
import { readFromModel } from "../from-model.ts";
import { parseJson } from "../reply.ts";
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

/** Those of the edits that differ from what was shown. A form sends back every field that it showed. */
export function changesTo(shown: unknown, edits: Fields): Fields | undefined {
  const changes = Object.entries(edits).filter(
    ([name, typed]) => typed !== undefined && !isAsTyped(valueAt(shown, [name]), typed),
  );
  return changes.length > 0 ? Object.fromEntries(changes) : undefined;
}

/**
 * Finds the input of which the schema makes exactly `checked` with the edits laid over it. To pass the schema by would
 * drop its checks, so each guess goes through it. Throws `DefiniteError` if none holds, as the tool has not been called.
 */
export async function editedArguments(
  tool: Capability,
  args: unknown,
  checked: unknown,
  edits: Fields,
): Promise<{ input: unknown; value: unknown }> {
  const shown = parseJson(visibleJson(checked))?.value;
  const wanted = { ...(shown as Fields), ...edits };
  const changedBy = (guess: Guess): Fields =>
    Object.fromEntries(
      Object.keys(edits).map((name) => [
        name,
        inputFor(valueAt(args, [name]), valueAt(shown, [name]), edits[name], guess),
      ]),
    );
  let problem: string | undefined;
  for (const changed of [...GUESSES.map(changedBy), edits]) {
    const reading = readFromModel(tool.input as Schema, { ...(args as Fields), ...changed });
    const read = await reading.catch((thrown) => ({ problem: reasonOf(thrown) }));
    if (read.problem === undefined && isAsTyped(read.value, wanted)) return read;
    problem ??= read.problem ?? "the tool's schema would make other values of them";
  }
  throw new DefiniteError(`The call was not made, as the changed arguments are invalid: ${problem}`);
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
  const partAt = (step: string | number, part: unknown): unknown =>
    inputFor(valueAt(input, [step]), valueAt(shown, [step]), part, guess);
  // An item that was added is taken to be like the first.
  if (Array.isArray(typed)) return typed.map((item, at) => partAt(valueAt(shown, [at]) === undefined ? 0 : at, item));
  if (!isObject(typed) || Object.getPrototypeOf(typed) !== Object.prototype) return typed;
  return Object.fromEntries(Object.entries(typed).map(([name, part]) => [name, partAt(name, part)]));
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
