import type { RunOptions } from "pactgraph";
import { type Rules, rule } from "pactgraph/authoring";

/** The options that a helper hands on to `execute`, which checks their values. */
export const RUN_OPTIONS: Rules<RunOptions> = {
  ...rule.known("runId", "registry", "journal", "signal", "logger", "clock", "labels", "thread"),
  ...rule.known("maxSteps", "maxTokens", "limits", "onQuestion", "onEvent"),
};
