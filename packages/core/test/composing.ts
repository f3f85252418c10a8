// Small parts for tests of forks and subgraphs.
import { key } from "pactgraph";
import { z } from "zod";
import { js, type Loose, step, thrownBy } from "./plain.ts";

export const appendOnly = (options: object = {}) =>
  key(z.array(z.string()), { default: [], reduce: (all, more) => void all.push(...more), ...options });

/** A graph, not yet sealed, that visits the nodes one after another. */
export function chain(state: Loose, nodes: Record<string, Loose>, spec: object = {}) {
  const names = Object.keys(nodes);
  const edges = Object.fromEntries(names.map((name, index) => [name, names[index + 1] ?? "done"]));
  return js.graph(state, { name: "chain", nodes, start: names[0], edges, ...spec });
}

/** A node that adds to `log` what it makes of the keys it reads. */
export const logging = (state: Loose, reads: string[], say: (seen: Loose) => unknown) =>
  step(state, { reads, writes: ["log"], run: async (seen, { exit }) => exit.done({ log: [`${await say(seen)}`] }) });

/** The code and node of each issue for which sealing is refused. */
export const issuesOf = (sealing: () => unknown) =>
  thrownBy(sealing).issues.map(({ code, node }: Loose) => (node ? `${code} at ${node}` : code));
