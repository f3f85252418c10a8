// The three moments of a node that waits: its wait is opened, an answer is checked, and the answer is applied.

import { andThen } from "../awaitable.ts";
import { notPromised } from "../contract/stated.ts";
import { messageOf, PactError } from "../errors.ts";
import type { VisitCode } from "../graph/code.ts";
import type { RunLimits } from "../limits.ts";
import { optionProblems } from "../options.ts";
import type { Answer } from "../scheduler/decisions.ts";
import type { WaitOpening } from "../scheduler/job.ts";
import type { Question } from "../scheduler/status.ts";
import type { TransitionOf } from "../scheduler/transition.ts";
import { adopt } from "../state/adopt.ts";
import { lend } from "../state/loan.ts";
import { checkSchema, describeIssues, type Schema, validate } from "../state/schema.ts";
import { quote } from "../wording.ts";
import { type Body, visitOf } from "./context.ts";
import { ANSWER } from "./decision-rules.ts";
import type { VisitSite } from "./host.ts";
import { readAgain, readsOf } from "./reads.ts";

export async function openWait(code: VisitCode, site: VisitSite, limits: RunLimits): Promise<WaitOpening> {
  const { spec, plan } = code;
  const state = await readsOf(code, site, limits);
  if (spec.until) {
    const until = notPromised("until", spec.until(state));
    if (until instanceof Date && !Number.isNaN(until.getTime())) return { dueAt: until.getTime() };
    throw new PactError("duration_invalid", `its \`until\` gave ${quote(until)}, which is not a valid Date.`);
  }
  const prompt = notPromised("ask", spec.ask?.(state));
  if (typeof prompt !== "string") throw new TypeError("`ask` must return the question as a string");
  const opening = { prompt: adopt(prompt, limits, "the question of", plan.path) as string };
  if (spec.data === undefined) return opening;
  const data = notPromised("data", spec.data(readAgain(state)));
  return { ...opening, data: adopt(data, limits, "the data of the question of", plan.path) };
}

/** Throws `answer_invalid`. The record keeps the answer as it was given, not what the schema made of it. */
export async function checkAnswer(
  code: VisitCode,
  { id, node, prompt }: Question,
  answer: Answer,
  at: number,
  limits: RunLimits,
): Promise<TransitionOf<"answered">> {
  const refuse = (problem: string, cause?: unknown): PactError => {
    const message = `The answer to ${quote(id)} ${problem}. It was not recorded for node ${quote(node)}.`;
    return new PactError("answer_invalid", message, { node, cause });
  };
  if (typeof answer !== "object" || answer === null || !("value" in answer)) throw refuse("is not like { value, by }");
  // A call has had its answers checked already, but `onQuestion` has not.
  const [problem] = optionProblems({ answer }, { answer: ANSWER });
  if (problem) throw refuse(`has an ${problem.replace(/\.$/, "")}`);
  const { by } = answer;
  if (by !== undefined && typeof by !== "string") throw refuse("has a `by` that is not a string");
  const checked = await checkSchema(code.spec.answer as Schema, answer.value).catch((cause: unknown) => {
    throw refuse(`could not be checked (${messageOf(cause)})`, cause);
  });
  if (checked.problem !== undefined) throw refuse(`misses its schema (${checked.problem})`);
  const value = adopt(answer.value, limits, "The answer to", id);
  return { type: "answered", at, id, prompt, value, ...(by !== undefined && { by }) };
}

export function applying({ spec }: VisitCode, value: unknown): Body {
  const schema = (spec.payload ?? spec.answer) as Schema;
  return (_, context) =>
    andThen(validate(schema, lend(value)), (result) => {
      if (!result.issues) {
        visitOf(context).noteParsed(schema, value, result.value);
        return notPromised("apply", spec.apply?.(result.value, context));
      }
      const [code, what] = spec.payload ? ["payload_invalid", "message"] : ["answer_invalid", "answer"];
      throw new PactError(code, `its recorded ${what} no longer meets its schema: ${describeIssues(result.issues)}`);
    });
}
