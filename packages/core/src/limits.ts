import * as v from "valibot";
import { type ErrorDetails, PactError } from "./errors.ts";
import { type Rule, type Rules, rule } from "./options.ts";

/** Bounds on a graph, given to `seal`. */
export interface GraphLimits {
  /** Nodes at all levels together. Default 100,000. */
  nodes: number;
  /** Graphs and forks inside one another. Default 64. */
  nesting: number;
}

/** Bounds on the data of a run, given to `execute` and `resume`. */
export interface RunLimits {
  /** Items in one map. Default 100,000. */
  mapItems: number;
  /** Depth of a value. Default 256. */
  valueDepth: number;
  /** Bytes in one write, answer, model reply or tool result. Default 16 MiB. */
  valueBytes: number;
}

export const GRAPH_LIMITS: GraphLimits = { nodes: 100_000, nesting: 64 };
export const RUN_LIMITS: RunLimits = { mapItems: 100_000, valueDepth: 256, valueBytes: 16 * 1024 * 1024 };
export const DEFAULT_MAX_STEPS = 1_000_000;
export const DEFAULT_VISIT_CAP = 1024;
export const DEFAULT_CONCURRENCY = 64;

export const GRAPH_LIMIT_RULES: Rules<GraphLimits> = { nodes: rule.count, nesting: rule.count };
export const RUN_LIMIT_RULES: Rules<RunLimits> = {
  mapItems: rule.count,
  valueDepth: rule.count,
  valueBytes: rule.count,
};

/** Of a new run, or of a thread. PostgreSQL must be able to index it, also where each character is stored as an escape. */
export const ID: Rule = rule.text(1, 256);
export const BY: Rule = rule.text(0, 1024);

/** The labels of a new run. A value may be as long as any path of a file. */
export const LABELS: Rule = v.pipe(
  rule.such((labels) => Object.keys(labels ?? {}).length <= 64, "at most 64"),
  rule.such((labels) => Object.keys(labels ?? {}).every((name) => v.is(ID, name)), "names of 1 to 256 characters"),
  rule.recordOf(rule.text(0, 4096)),
);

/** Labels to compare with those of stored runs. */
export const ANY_LABELS: Rule = rule.recordOf(rule.string);

/** The defaults, with the limits that were given and checked in their place. */
export function withLimits<Limits extends object>(defaults: Limits, given: Partial<Limits> | undefined): Limits {
  if (given === undefined) return defaults;
  return { ...defaults, ...Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined)) };
}

export function limitExceeded(
  what: string,
  name: keyof GraphLimits | keyof RunLimits,
  limit: number,
  more?: ErrorDetails,
): PactError {
  const message = `${what} is past the limit of ${limit} (${name}). Make it smaller, or raise the option limits.${name}.`;
  return new PactError("limit_exceeded", message, { details: { limit: name, value: limit, ...more } });
}
