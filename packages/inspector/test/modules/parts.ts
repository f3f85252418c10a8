import { existsSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { graph, type Node, type Sealed, type State, seal } from "pactgraph";

export async function until(file: string, signal: AbortSignal): Promise<void> {
  while (!existsSync(file)) await setTimeout(20, undefined, { signal });
}

/** A graph that runs its nodes in order. `more` overrides any part of it. */
export function chain(name: string, state: State, nodes: Record<string, unknown>, input: string[] = [], more = {}) {
  const names = Object.keys(nodes);
  const edges = Object.fromEntries(names.map((one, index) => [one, names[index + 1] ?? "done"]));
  const spec = { name, input, nodes: nodes as Record<string, Node>, start: names[0], edges, ...more };
  return seal(graph(state, spec as never)) as Sealed;
}
