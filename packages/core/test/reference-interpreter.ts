// What a random graph must compute: one node at a time, on deep copies, and with none of the runtime's code.
import { bare, behave, type GraphShape, holds, KEYS, type Leaf, type Shape, type Values } from "./random-graphs.ts";

type Entry = { value: unknown; origin: string; writer?: string };
type Entries = Record<string, Entry>;
type Write = Entry & { key: string };
/** No outcome means a failure, which writes nothing. */
type Result = { outcome?: string; writes: Write[] };

const FAILED: Result = { writes: [] };

const valuesOf = (entries: Entries): Values =>
  Object.fromEntries(Object.entries(entries).map(([key, { value }]) => [key, value]));

/** The outcome, unless the run fails, and the envelope. `originOf` follows a `buildLeaf` that changes origins. */
export function interpret(
  root: GraphShape,
  input: Values,
  originOf = (leaf: Leaf): string => (leaf.kind === "stream" ? "llm" : "system"),
): { outcome: string | undefined; entries: Entries } {
  function visit(shape: Shape, entries: Entries, path: string): Result {
    switch (shape.type) {
      case "leaf":
        return visitLeaf(shape, entries, path);
      case "parallel":
        return join(Object.entries(shape.branches).map(([name, branch]) => visit(branch, entries, `${path}/${name}`)));
      case "map": {
        const list = entries[shape.over] as Entry;
        return join(
          (list.value as unknown[]).map((value, index) =>
            visit(shape.each, { ...entries, [shape.as]: { ...list, value } }, `${path}/${index}`),
          ),
        );
      }
      case "graph": {
        const given = Object.entries(entries).filter(([key]) => shape.input.map(bare).includes(key));
        const { outcome, writes } = walk(shape, Object.fromEntries(given), `${path}/`);
        return outcome ? { outcome, writes: writes.filter(({ key }) => shape.output.map(bare).includes(key)) } : FAILED;
      }
    }
  }

  function visitLeaf(leaf: Leaf, entries: Entries, writer: string): Result {
    let done: ReturnType<typeof behave>;
    try {
      done = behave(leaf, valuesOf(entries));
    } catch {
      return FAILED;
    }
    const writes = Object.entries(done.writes).map(([key, written]) => {
      const value = written instanceof Function ? structuredClone(entries[key]?.value) : written;
      if (written instanceof Function) written(value);
      return { key, value, origin: originOf(leaf), writer };
    });
    return { outcome: done.outcome, writes };
  }

  function walk(graph: GraphShape, given: Entries, prefix: string) {
    const entries = { ...defaults(), ...given };
    const writes: Write[] = [];
    let at: string | undefined = "n0";
    while (at !== undefined && at in graph.nodes) {
      const result = visit(graph.nodes[at] as Shape, entries, prefix + at);
      for (const write of result.writes) commit(entries, write);
      writes.push(...result.writes);
      const route = result.outcome === undefined ? undefined : graph.edges[at]?.[result.outcome];
      const guard = route?.guards.find((candidate) => holds(candidate, valuesOf(entries)));
      at = (guard?.to ?? route?.otherwise ?? graph.onError[at]) as string | undefined;
    }
    return { outcome: at, entries, writes };
  }

  const given = Object.fromEntries(Object.entries(input).map(([key, value]) => [key, { value, origin: "input" }]));
  const { outcome, entries } = walk(root, given, "");
  return { outcome, entries };
}

function defaults(): Entries {
  const keys = Object.entries(KEYS).filter(([, key]) => "default" in key);
  return Object.fromEntries(keys.map(([name, key]) => [name, { value: key.default, origin: "system" }]));
}

function join(results: Result[]): Result {
  return results.includes(FAILED) ? FAILED : { outcome: "done", writes: results.flatMap(({ writes }) => writes) };
}

function commit(entries: Entries, { key, ...entry }: Write): void {
  const reduce = KEYS[key]?.reduce;
  const current = structuredClone(entries[key]?.value);
  entries[key] = reduce ? { ...entry, value: reduce(current, structuredClone(entry.value)) ?? current } : entry;
}
