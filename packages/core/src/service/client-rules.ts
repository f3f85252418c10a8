// The rules for the options that clients and workers take, in a journal and on Temporal alike.
import { BY } from "../limits.ts";
import { rule } from "../options.ts";
import { DECISIONS, NEW_RUN } from "../stored/run-rules.ts";
import { MESSAGE } from "../visit/messages.ts";

const { runId, registry, logger, onEvent, signal, onQuestion, maxSteps, maxTokens, limits } = NEW_RUN;

export const WORKER = {
  graphs: rule.such((graphs) => Array.isArray(graphs) && graphs.length > 0, "a list of sealed graphs"),
  registry,
  logger,
  onEvent,
};

const ofWorker = rule.unusable("A worker takes it.");
const elsewhere = { registry: ofWorker, logger: ofWorker, onEvent: ofWorker };
const start = { ...elsewhere, runId, maxSteps, maxTokens, limits, delay: rule.any };
const answer = { ...elsewhere, runId: rule.name, ...DECISIONS };

/** By call. */
export const CLIENT = {
  start,
  execute: { ...start, signal, onQuestion },
  answer,
  resume: { ...answer, signal, onQuestion, maxSteps, maxTokens },
  send: { runId: rule.name, ...MESSAGE },
  cancel: { final: rule.flag, by: BY },
  result: { signal },
};
