// The fields of an answer and of a resolution. One that has not even their shape is left to `answer_invalid`.
import { BY } from "../limits.ts";
import { isOptions, type Rule, rule } from "../options.ts";
import type { Answer, Resolution } from "../scheduler/decisions.ts";

const by: Rule = (name, value) => (typeof value === "string" ? BY(name, value) : []);
const onlyToComplete = rule.unusable('It goes with the action "complete".');

const answer = rule.nested<Answer>({ value: rule.any, by });
const completion = rule.nested<Resolution>({ action: rule.any, by, outcome: rule.any, writes: rule.any });
const retryOrFail = rule.nested<Resolution>({ action: rule.any, by, outcome: onlyToComplete, writes: onlyToComplete });

export const ANSWER: Rule = (name, given) => (isOptions(given) && "value" in given ? answer(name, given) : []);

export const RESOLUTION: Rule = (name, given) => {
  if (!isOptions(given)) return [];
  return (given.action === "retry" || given.action === "fail" ? retryOrFail : completion)(name, given);
};
