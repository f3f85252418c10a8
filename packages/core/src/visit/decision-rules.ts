// The fields of an answer and of a resolution. A value that is no such object is refused later, with `answer_invalid`.
import * as v from "valibot";
import { BY } from "../limits.ts";
import { isOptions, type Rule, rule } from "../options.ts";
import type { Answer, Resolution } from "../scheduler/decisions.ts";

const by: Rule = v.lazy((value) => (typeof value === "string" ? BY : rule.any));
const onlyToComplete = rule.unusable('It goes with the action "complete".');

const answer = rule.nested<Answer>({ value: rule.any, by });
const completion = rule.nested<Resolution>({ action: rule.any, by, outcome: rule.any, writes: rule.any });
const retryOrFail = rule.nested<Resolution>({ action: rule.any, by, outcome: onlyToComplete, writes: onlyToComplete });

export const ANSWER: Rule = v.lazy((given) => (isOptions(given) && "value" in given ? answer : rule.any));

export const RESOLUTION: Rule = v.lazy((given) => {
  if (!isOptions(given)) return rule.any;
  return given.action === "retry" || given.action === "fail" ? retryOrFail : completion;
});
