import { allVisits } from "../graph/plan.ts";
import { programOf, type Sealed } from "../graph/seal.ts";
import type { Schema } from "../state/schema.ts";
import { nodeAt } from "./nodes.ts";

/** A question's schema is found by its path, and a message's by its topic. */
export interface Schemas {
  answer(path: string): Schema | undefined;
  payload(topic: string): Schema | undefined;
  /** A key as the node at a path writes it, or with no path, a key of the root graph. */
  key(name: string, path?: string): Schema | undefined;
}

/**
 * The schemas that judge what a person hands to a run. They are code, so only a sealed graph has them.
 *
 * @example
 * const schema = schemasOf(sealed).answer(question.node);
 */
export function schemasOf(sealed: Sealed): Schemas {
  const { plan, code } = programOf(sealed);
  const codeAt = (path: string) => {
    const node = nodeAt(plan, path);
    return node?.type === "visit" ? code.ofVisit(node) : undefined;
  };
  return {
    answer: (path) => codeAt(path)?.spec.answer,
    payload: (topic) => codeAt(allVisits(plan).find((node) => node.topic === topic)?.path ?? "")?.spec.payload,
    key: (name, path) => (path === undefined ? code.ofGraph(plan) : codeAt(path))?.keys.get(name)?.schema,
  };
}
