// The three moments of a human node: its prompt is made, an answer is checked, and the answer is applied.
import { PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import type { RunLimits } from "../limits.ts";
import type { Question } from "../scheduler/status.ts";
import type { TransitionOf } from "../scheduler/transition.ts";
import { adopt } from "../state/adopt.ts";
import type { Fields } from "../state/containers.ts";
import { checkSchema, type Schema } from "../state/schema.ts";
import { quote } from "../wording.ts";
import type { Answer } from "./options.ts";
import type { Body } from "./perform.ts";

export function promptOf({ spec, plan }: VisitCode, state: Fields, limits: RunLimits): string {
  const prompt = spec.ask?.(state);
  if (typeof prompt !== "string") throw new TypeError("`ask` must return the question as a string");
  return adopt(prompt, limits, "the question of", plan.path) as string;
}

/** Throws `answer_invalid`. The record keeps the answer as it was given, not what the schema made of it. */
export async function checkAnswer(
  code: VisitCode,
  { id, node, prompt }: Question,
  answer: Answer,
  limits: RunLimits,
): Promise<TransitionOf<"answered">> {
  const refuse = (problem: string): PactError =>
    new PactError(
      "answer_invalid",
      `The answer to ${quote(id)} ${problem}. It was not recorded for node ${quote(node)}.`,
      { node },
    );
  if (typeof answer !== "object" || answer === null || !("value" in answer)) throw refuse("is not like { value, by }");
  const { by } = answer;
  if (by !== undefined && typeof by !== "string") throw refuse("has a `by` that is not a string");
  const checked = await checkSchema(code.spec.answer as Schema, answer.value);
  if (checked.problem !== undefined) throw refuse(`misses its schema (${checked.problem})`);
  const value = adopt(answer.value, limits, "The answer to", id);
  return by === undefined ? { type: "answered", id, prompt, value } : { type: "answered", id, prompt, value, by };
}

export function applying({ spec }: VisitCode, value: unknown): Body {
  return async (_, context) => {
    const checked = await checkSchema(spec.answer as Schema, value);
    if (checked.problem === undefined) return spec.apply?.(checked.value, context);
    throw new PactError("answer_invalid", `its recorded answer no longer meets its schema: ${checked.problem}`);
  };
}
