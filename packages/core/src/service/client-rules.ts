import { rule } from "../options.ts";
import { NEW_RUN } from "../stored/run-rules.ts";

const { registry, logger, onEvent } = NEW_RUN;

/** The rules for the options that every worker takes, in a journal and on Temporal alike. */
export const WORKER = {
  graphs: rule.such((graphs) => Array.isArray(graphs) && graphs.length > 0, "a list of sealed graphs"),
  registry,
  logger,
  onEvent,
};
