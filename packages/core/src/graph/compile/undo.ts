import type { Fields } from "../../state/containers.ts";
import { quote } from "../../wording.ts";
import { definitionOf } from "../definition.ts";
import type { Link, NodePlan } from "../plan.ts";
import type { Compiler, Surroundings } from "./compiler.ts";
import { own } from "./edges.ts";
import { compileVisit } from "./visit.ts";

/** Adds to each link the node that reverses it. */
export function compileUndos(
  compiler: Compiler,
  undos: Readonly<Fields>,
  nodes: readonly NodePlan[],
  links: Link[],
  around: Surroundings,
): void {
  const { findings } = compiler;
  nodes.forEach((node, position) => {
    const given = own(undos, node.name);
    if (given === undefined) return;
    const subject = compiler.subject("undo", node);
    const definition = definitionOf(given);
    if (definition?.type !== "visit" || definition.waits) {
      findings.invalid(subject, "is not a node that runs code. Make it with node or tool.");
      return;
    }
    const undo = compileVisit(compiler, definition, subject, around);
    const [written] = undo.writes;
    if (written) findings.invalid(undo, `writes ${quote(written.key)}, but an undo may write nothing.`);
    if (undo.outcomes.some((outcome) => outcome !== "done")) {
      findings.add("unrouted_outcome", undo, 'is an undo, which has no edges, so it may end only in "done".');
    }
    if (node.type !== "visit" && node.nodes.some(({ name }) => name === "undo")) {
      findings.add("name_invalid", node, 'has an undo, and also holds a node named "undo". Rename that one.');
    }
    links[position] = { ...(links[position] as Link), undo };
  });
}
