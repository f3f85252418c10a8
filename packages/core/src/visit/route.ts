import { PactError } from "../errors.ts";
import type { GraphCode } from "../graph/code.ts";
import type { NodePlan } from "../graph/plan.ts";
import type { View } from "../state/envelope.ts";
import { pick } from "../state/envelope.ts";
import { explain } from "../thrown.ts";
import { quote } from "../wording.ts";

/** A node that has finished, with the state of its graph after its writes. */
export interface RouteSite {
  readonly node: NodePlan;
  readonly path: string;
  readonly position: number;
  readonly outcome: string | undefined;
  readonly view: View;
}

/** The place of the first edge condition that holds, or of the closing target. */
export function chooseRoute(code: GraphCode, { node, path, position, outcome, view }: RouteSite): number {
  const conditions = code.conditions[position]?.[node.outcomes.indexOf(outcome as string)] ?? [];
  const seen = Object.freeze(pick(view, [...node.reads, ...node.writes]));
  try {
    const choice = conditions.findIndex((holds) => {
      const verdict = holds(seen);
      if (!(verdict instanceof Promise)) return verdict;
      verdict.catch(() => {});
      throw new TypeError("it returned a promise, but conditions must be synchronous");
    });
    return choice < 0 ? conditions.length : choice;
  } catch (cause) {
    const message = `An edge condition of node ${quote(path)} failed: ${explain(cause)}`;
    throw new PactError("condition_failed", message, { node: path, cause });
  }
}
