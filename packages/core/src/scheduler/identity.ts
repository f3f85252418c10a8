// The names by which a visit is known, also after a migration or in a copy of its run.

import type { Choice, NodePlan } from "../graph/plan.ts";
import type { Frame } from "./frame.ts";

interface Names {
  readonly token: string;
  readonly aliases: ReadonlyMap<string, string> | undefined;
}

/** Tells a visit from every other, of any run. Its idempotency key is made from this. */
export function visitIdentity(names: Names, frame: Frame): string {
  return names.token + placeOf(names, frame);
}

/** A visit's place in the tree. The order in which branches ran plays no part. */
export function placeOf(names: Names, frame: Frame): string {
  const { parent, node, position, round } = frame;
  if (parent === undefined) return "";
  if (frame.type === "visit" && frame.undoes) return `${frame.undoes.place}["undo"]`;
  if (frame.type === "visit" && frame.place !== undefined) return frame.place;
  const name = parent.node.type === "map" ? position : aliasOf(names, node);
  return placeOf(names, parent) + JSON.stringify([name, round]);
}

/**
 * The names by which a run and its copy tell that they mean the same node. The first is its original path, which
 * survives a rename. The second is its present path, for a node that each gained in a migration of its own.
 */
export function lineagesOf(names: Names, frame: Frame): string[] {
  const original = ({ parent, node }: Frame): string => (parent ? `${original(parent)}/${aliasOf(names, node)}` : "");
  return [original(frame), `/${frame.node.path}`];
}

export function aliasOf({ aliases }: Names, node: NodePlan): string {
  return aliases?.get(node.path) ?? node.name;
}

/** The ids of the tools that a node was given. */
export function toolsOf(choices: readonly Choice[], node: string): string[] {
  const chosen = choices.filter((choice) => choice.node === node && choice.selector.startsWith('["tool"'));
  return [...new Set(chosen.flatMap(({ selected }) => selected ?? []))];
}
