import type { State } from "../state/key.ts";
import { resolveReferences } from "../state/reference.ts";
import { definitionOf } from "./definition.ts";
import type { Node } from "./node.ts";

/** What a node declares, on the keys of its own state. A read that may be absent ends with "?". */
interface Declared {
  state: State;
  reads: readonly string[];
  outcomes: readonly string[];
}

/**
 * What a builder needs to know to put a graph around any node. Anything malformed is left for `seal` to report.
 *
 * @example
 * const { state, reads, outcomes } = declarationOf(grade);
 */
export function declarationOf(node: Node): Declared {
  const definition = definitionOf(node);
  if (definition === undefined) return { state: {}, reads: [], outcomes: ["done"] };
  if (definition.type === "map") {
    const { as, over } = definition.spec;
    const each = declarationOf(definition.spec.each as Node);
    const reads = [over, ...each.reads.filter((read) => read !== as && read !== `${as}?`)];
    return { state: { ...each.state, ...definition.state }, reads, outcomes: ["done"] };
  }
  if ("branches" in definition) {
    const branches = (Object.values(definition.branches) as Node[]).map(declarationOf);
    return {
      state: Object.assign({}, ...branches.map(({ state }) => state)),
      reads: branches.flatMap(({ reads }) => reads),
      outcomes: definition.type === "race" ? Object.keys(definition.branches) : ["done"],
    };
  }
  const { state, spec } = definition;
  const references = (definition.type === "graph" ? definition.spec.input : definition.spec.reads) ?? [];
  const reads = resolveReferences(state, references, () => {}).map((use) => (use.optional ? `${use.key}?` : use.key));
  const expires = definition.type === "visit" && definition.waitMs !== undefined && definition.waits !== "sleep";
  return { state, reads, outcomes: [...(spec.outcomes ?? ["done"]), ...(expires ? ["expired"] : [])] };
}
