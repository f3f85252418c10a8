// Random nested graphs. A shape is plain data: `buildGraph` makes a real graph of it, and
// reference-interpreter.ts says what that graph must compute.
import fc from "fast-check";
import { z } from "zod";
import { js, type Loose } from "./plain.ts";

export type Values = Record<string, Loose>;
export type Shape = Leaf | GraphShape | ParallelShape | MapShape;

export interface Leaf {
  type: "leaf";
  id: number;
  kind: "system" | "stream" | "conditional";
  reads: string[];
  writes: string[];
  outcomes: string[];
  /** It throws for about half of the states that it may read. */
  flaky: boolean;
  /** It counts the turns of its graph, which is what ends every loop. */
  countsTurns: boolean;
  /** Only in `waitingShapes`. With `within`, its graph also routes the outcome "expired". */
  waits?: { kind: "sleep" | "question" | "receive"; within: boolean };
}
export interface ParallelShape {
  type: "parallel";
  /** Only in `waitingShapes`: the first branch to finish wins. */
  races?: true;
  branches: Record<string, Shape>;
  concurrency: number;
}
export interface MapShape {
  type: "map";
  each: Shape;
  as: string;
  over: string;
  concurrency: number;
}
export interface Route {
  guards: { key: string; salt: number; to: string }[];
  otherwise: string;
}
export interface GraphShape {
  type: "graph";
  input: string[];
  output: string[];
  outcomes: string[];
  /** The first is the start. */
  nodes: Record<string, Shape>;
  edges: Record<string, Record<string, Route>>;
  onError: Record<string, string>;
  /** Only in `waitingShapes`. */
  undo?: Record<string, Leaf>;
}

const numbers = z.array(z.number());

/** The keys of every graph. Two reducers change their value in place, and two return a new one. */
export const KEYS: Record<string, { schema: z.ZodType; default?: unknown; reduce?: (a: Loose, b: Loose) => unknown }> =
  {
    count: { schema: z.number(), default: 0 },
    maybe: { schema: z.number() },
    doc: { schema: z.object({ title: z.string(), marks: numbers }), default: { title: "", marks: [] } },
    rows: { schema: z.array(numbers), default: [[1, 2], []] },
    list: { schema: numbers, default: [7, 8] },
    item: { schema: z.number(), default: 0 },
    turn: { schema: z.number(), default: 0 },
    log: { schema: numbers, default: [], reduce: (log, more) => void log.push(...more) },
    recent: { schema: numbers, default: [0], reduce: (recent, more) => [...recent, ...more].slice(-4) },
    digest: { schema: z.number(), default: 1, reduce: (digest, more) => (digest * 31 + more) % 1_000_003 },
    groups: {
      schema: z.record(z.string(), numbers),
      default: {},
      reduce(groups, more) {
        for (const name of Object.keys(more)) {
          if (groups[name]) groups[name].push(...more[name]);
          else groups[name] = more[name];
        }
      },
    },
  };
const PLAIN = ["count", "maybe", "doc", "rows", "list"];
const REDUCED = ["log", "recent", "digest", "groups"];
const READABLE = [...PLAIN, ...REDUCED];
const TURNS = 3;

export const bare = (reference: string) => reference.replace("?", "");
const asRead = (key: string) => (key === "maybe" ? "maybe?" : key);

function hash(...parts: unknown[]): number {
  let sum = 7;
  for (const letter of JSON.stringify(parts)) sum = (sum * 131 + letter.charCodeAt(0)) % 999_983;
  return sum;
}

export const holds = ({ key, salt }: Route["guards"][number], state: Values) => hash(salt, state[key]) % 2 === 0;

/** What a leaf does: a pure function of all that it reads. A write that is a function is the recipe of an edit. */
export function behave(leaf: Leaf, state: Values): { outcome: string; writes: Values } {
  if (leaf.countsTurns) return { outcome: state.turn < TURNS ? "again" : "done", writes: { turn: state.turn + 1 } };
  const seed = hash(leaf.id, ...leaf.reads.map((reference) => state[bare(reference)]));
  if (leaf.flaky && seed % 2 === 0) throw new Error(`Leaf ${leaf.id} failed.`);
  const writes: Values = {};
  for (const reference of leaf.writes) {
    const drawn = hash(seed, reference);
    if (!reference.endsWith("?") || drawn % 5 < 3) writes[bare(reference)] = valueFor(bare(reference), drawn);
  }
  return { outcome: leaf.outcomes[hash(seed) % leaf.outcomes.length] as string, writes };
}

function valueFor(key: string, drawn: number): unknown {
  const some = [drawn, drawn + 1, drawn + 2].slice(drawn % 4);
  if (key === "rows") return [some, [], [drawn]].slice(drawn % 7);
  if (key === "groups") return { [`g${drawn % 3}`]: some };
  if (key === "doc") return drawn % 4 ? (doc: Loose) => void doc.marks.push(drawn) : { title: `${drawn}`, marks: some };
  return KEYS[key]?.schema === numbers ? some : drawn;
}

/** Draws a shape that always seals. Lower numbers on the tape give simpler shapes, so a failing case shrinks. */
function drawGraph(tape: number[], waiting: boolean): GraphShape {
  let drawn = 0;
  const below = (bound: number) => (tape[drawn++] ?? 0) % bound;
  const oneIn = (odds: number) => below(odds) === odds - 1;
  const oneOf = <T>(choices: T[]) => choices[below(choices.length)] as T;
  const someOf = (keys: string[], odds: number) => keys.filter(() => oneIn(odds));

  // `owned` are the keys without a reducer that this part may write, and `bound` the items of the maps around it.
  function shape(depth: number, owned: string[], bound: string[], outcomes: string[]): Shape {
    const type = depth === 0 ? "leaf" : oneOf(["leaf", "leaf", "graph", "parallel", "map"]);
    if (type === "leaf") return leaf(owned, bound, outcomes);
    if (type === "graph") return graph(depth - 1, owned, bound, outcomes);
    const concurrency = oneOf([64, 64, 2, 1]);
    if (type === "map") {
      const [as, over] = oneIn(3) ? (["list", "rows"] as const) : ["item", oneOf(["list", "list", "recent"])];
      return { type: "map", as, over, concurrency, each: shape(depth - 1, [], [...bound, as], ["done"]) };
    }
    const names = ["z", "a", "m"].slice(0, 2 + below(2));
    const owners = owned.map(() => oneOf(names));
    const share = (name: string) => owned.filter((_, place) => owners[place] === name);
    const branches = Object.fromEntries(names.map((name) => [name, shape(depth - 1, share(name), bound, ["done"])]));
    return { type: "parallel", branches, concurrency };
  }

  const readsWith = (bound: string[], odds: number) =>
    [...new Set([oneOf(READABLE), ...bound, ...someOf(READABLE, odds)])].map(asRead);

  function leaf(owned: string[], bound: string[], outcomes: string[]): Leaf {
    const kind = outcomes.length > 1 && oneIn(2) ? "conditional" : oneOf(["system", "stream"] as const);
    const written = kind === "conditional" ? [] : someOf([...owned, ...REDUCED], 2);
    const writes = written.map((key) => (oneIn(3) ? `${key}?` : key));
    const reads = readsWith(bound, 4);
    const made: Leaf = { type: "leaf", id: drawn, kind, reads, writes, outcomes, flaky: oneIn(12), countsTurns: false };
    if (!waiting || oneIn(2)) return { ...made, flaky: made.flaky || (waiting && oneIn(5)) };
    const waits = { kind: oneOf(["sleep", "question", "receive", "receive"] as const), within: false };
    return waits.kind === "sleep" ? { ...made, waits, writes: [], outcomes: ["done"] } : { ...made, waits };
  }

  /** A node of a graph, which unlike a branch may be a race or have a deadline. */
  function member(depth: number, outcomes: string[]): Shape {
    if (waiting && depth > 0 && oneIn(3)) {
      const names = ["z", "a", "m"].slice(0, 2 + below(2));
      const branches = Object.fromEntries(names.map((name) => [name, shape(depth - 1, PLAIN, [], ["done"])]));
      return { type: "parallel", races: true, branches, concurrency: names.length };
    }
    const node = shape(depth, PLAIN, [], outcomes);
    if (node.type === "leaf" && node.waits && node.waits.kind !== "sleep") node.waits.within = oneIn(2);
    return node;
  }

  function graph(depth: number, owned: string[], bound: string[], outcomes: string[]): GraphShape {
    const names = Array.from({ length: 1 + below(4) }, (_, place) => `n${place}`);
    const output = [...owned, ...REDUCED].filter(() => !oneIn(4)).map(asRead);
    const made: GraphShape = {
      type: "graph",
      input: readsWith(bound, 2),
      output,
      outcomes,
      nodes: {},
      edges: {},
      onError: {},
    };
    names.forEach((name, place) => {
      const later = [...names.slice(place + 1), ...outcomes];
      const next = later[0] as string;
      if (place > 0 && oneIn(4)) {
        made.nodes[name] = { ...TURN_COUNTER, id: drawn };
        const back = oneOf(names.slice(0, place));
        made.edges[name] = { again: { guards: [], otherwise: back }, done: { guards: [], otherwise: next } };
        return;
      }
      const node = member(depth, oneIn(3) ? ["done", "other"] : ["done"]);
      const route = (otherwise: string): Route => ({
        guards: someOf([keyReadBy(node), keyReadBy(node)], 5).map((key) => ({ key, salt: drawn, to: oneOf(later) })),
        otherwise,
      });
      const ways = outcomesOf(node);
      made.nodes[name] = node;
      made.edges[name] = Object.fromEntries(ways.map((way) => [way, route(way === ways[0] ? next : oneOf(later))]));
      if (oneIn(2)) made.onError[name] = oneOf(later);
      if (waiting && oneIn(2)) made.undo = { ...made.undo, [name]: { ...UNDO, id: drawn, reads: readsWith([], 4) } };
    });
    return made;
  }

  return { ...graph(3, PLAIN, [], ["done", "other"]), input: ["list", "count"] };
}

const TURN_COUNTER: Omit<Leaf, "id"> = {
  type: "leaf",
  kind: "system",
  reads: ["turn"],
  writes: ["turn"],
  outcomes: ["again", "done"],
  flaky: false,
  countsTurns: true,
};

const UNDO: Omit<Leaf, "id"> = { ...TURN_COUNTER, writes: [], outcomes: ["done"], countsTurns: false };

function outcomesOf(shape: Shape): string[] {
  if (shape.type === "parallel" && shape.races) return Object.keys(shape.branches);
  if (shape.type === "leaf" && shape.waits?.within) return [...shape.outcomes, "expired"];
  return "outcomes" in shape ? shape.outcomes : ["done"];
}

function keyReadBy(shape: Shape): string {
  if (shape.type === "map") return shape.over;
  if (shape.type === "parallel") return keyReadBy(shape.branches.z as Shape);
  return bare((shape.type === "leaf" ? shape.reads : shape.input)[0] as string);
}

const tapes = fc.noBias(fc.array(fc.nat(839), { minLength: 1500, maxLength: 1500 }));
export const graphShapes = tapes.map((tape) => drawGraph(tape, false));
/** Shapes that also have sleeps, messages, deadlines, races and undo. The reference interpreter knows none of these. */
export const waitingShapes = tapes.map((tape) => drawGraph(tape, true));
export const graphInputs = fc.record({ count: fc.nat(99), list: fc.array(fc.nat(99), { maxLength: 3 }) });

/** What a node for a leaf is made of. `finish` gives the leaf's exit, or throws, and fits both `run` and `apply`. */
export interface LeafParts {
  leaf: Leaf;
  isUndo: boolean;
  state: Loose;
  boundary: Pick<Leaf, "reads" | "writes" | "outcomes">;
  finish: (context: { state: Values; exit: Loose }) => unknown;
}

export const plainLeaf = ({ leaf, state, boundary, finish }: LeafParts) =>
  js.node(state, { ...boundary, kind: leaf.kind, run: (_, context) => finish(context) });

type BuildLeaf = (parts: LeafParts) => unknown;

/** Seals the graph of a shape. Pass `buildLeaf` to turn leaves into slow nodes, effects or questions. */
export const buildGraph = (root: GraphShape, buildLeaf: BuildLeaf = plainLeaf) =>
  js.seal(graphOf(root, buildLeaf).graph);

export function graphOf(root: GraphShape, buildLeaf: BuildLeaf) {
  const state = mapValues(KEYS, ({ schema, ...options }) => js.key(schema, options));
  const targets = ({ guards, otherwise }: Route) => [
    ...guards.map((guard) => ({ when: (seen: Values) => holds(guard, seen), to: guard.to })),
    otherwise,
  ];

  function build(shape: Shape, isUndo = false): Loose {
    if (shape.type === "leaf") {
      const { reads, writes, outcomes } = shape;
      const finish: LeafParts["finish"] = (context) => {
        const { outcome, writes } = behave(shape, context.state);
        return context.exit[outcome](
          mapValues(writes, (write) => (write instanceof Function ? js.edit(write) : write)),
        );
      };
      return buildLeaf({ leaf: shape, isUndo, state, boundary: { reads, writes, outcomes }, finish });
    }
    if (shape.type === "parallel" && shape.races) return js.race(mapValues(shape.branches, build));
    if (shape.type === "parallel")
      return js.parallel(mapValues(shape.branches, build), { concurrency: shape.concurrency });
    if (shape.type === "map") {
      const { as, over, concurrency } = shape;
      return js.map(state, { as, over, concurrency, each: build(shape.each) });
    }
    const { input, output, outcomes, onError } = shape;
    const edges = mapValues(shape.edges, (routes) => mapValues(routes, targets));
    const nodes = mapValues(shape.nodes, build);
    const undo = shape.undo && mapValues(shape.undo, (leaf) => build(leaf, true));
    return js.graph(state, { name: "random", input, output, outcomes, nodes, start: "n0", edges, onError, undo });
  }

  return { state, graph: build(root) };
}

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value)]));
}
