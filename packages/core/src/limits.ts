import { PactError } from "./errors.ts";
import { notACount, unknownFields } from "./wording.ts";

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

export function refuseOptions(problems: readonly string[]): void {
  if (problems.length > 0) throw new PactError("options_invalid", `The options have an ${problems.join(" And an ")}`);
}

export function withLimits<Limits extends object>(defaults: Limits, given: Partial<Limits> | undefined): Limits {
  if (given === undefined) return defaults;
  const stated = Object.entries(given).filter(([, value]) => value !== undefined);
  refuseOptions([
    ...unknownFields("limit", given, Object.keys(defaults)),
    ...stated.flatMap(([name, value]) => notACount(`limits.${name}`, value)),
  ]);
  return { ...defaults, ...Object.fromEntries(stated) };
}

export function limitExceeded(what: string, name: keyof GraphLimits | keyof RunLimits, limit: number): PactError {
  const message = `${what} is past the limit of ${limit} (${name}). Make it smaller, or raise the option limits.${name}.`;
  return new PactError("limit_exceeded", message, { details: { limit: name, value: limit } });
}
