// Seeded graphs with every kind of node. All that a node does is a hash of all that it can see, so any leak shows.
import { DefiniteError, defineModel, defineTool, edit, key } from "pactgraph";
import { z } from "zod";
import { js, type Loose } from "../plain.ts";

export function hash(...parts: unknown[]): number {
  const text = JSON.stringify(parts);
  let sum = 2166136261;
  for (let index = 0; index < text.length; index++) sum = Math.imul(sum ^ text.charCodeAt(index), 16777619);
  return Math.imul(sum ^ (sum >>> 15), 2246822507) >>> 12;
}

const number = z.number();
const numbers = z.array(number);
const state = {
  secret: key(number),
  a: key(number),
  b: key(number),
  c: key(number, { default: 0 }),
  maybe: key(number),
  box: key(z.object({ n: number }), { default: { n: 0 } }),
  log: key(numbers, { default: [], reduce: (all, more) => [...all, ...more] }),
  list: key(numbers, { default: [1, 2] }),
  scratch: key(number, { default: 0, memoryClass: "ephemeral" }),
  kept: key(number, { default: 0, memoryClass: "thread" }),
  item: key(number),
  rounds: key(number, { default: 0 }),
};
const DEFAULTED = ["c", "box", "log", "list", "scratch", "kept"];
const WRITABLE = ["a", "b", "maybe", ...DEFAULTED];
const read = (name: string) => (name === "maybe" ? "maybe?" : name);

/** What differs between two runs is `secret`. The rest is what they have done. */
export const world = { secret: 0, visits: [] as Visit[] };
export interface Visit {
  id: string;
  values: Record<string, unknown>;
  failure: string | undefined;
  sources: string[];
}

const input = z.object({ n: number });
const page = defineTool({ name: "page", effects: [], input, call: ({ n }) => hash(n, world.secret) });
const orders = defineTool({ name: "orders", effects: [], input, trustedResult: true, call: ({ n }) => hash(n) });
const fetch = defineTool({ name: "fetch", input, effects: ["network-egress"], call: ({ n }) => hash(world.secret, n) });
const pay = defineTool({ name: "pay", input, effects: ["credential-use"], trustedResult: true, call: ({ n }) => n });
const brain = defineModel({
  name: "brain",
  async *stream({ messages }) {
    yield { type: "text", text: String(hash(messages)) };
  },
});
export const capabilities = [page, orders, fetch, pay, brain];

/** The keys that a node may use where it stands. */
interface Scope {
  reads: string[];
  writes: string[];
  depth: number;
  /** Branches that take from one topic at once do so in an order that timing decides, so each has its own. */
  topic: string | undefined;
}

export class RandomGraph {
  readonly kinds = new Set<string>();
  readonly topics = new Set<string>();
  readonly cleared = new Set<string>();
  readonly root: Loose;
  readonly #waiverOf: (id: string, reads: string[]) => object | undefined;
  #seed: number;
  #ids = 0;

  constructor(seed: number, waiverOf: (id: string, reads: string[]) => object | undefined) {
    this.#seed = Math.imul(seed + 1, 2654435761);
    this.#waiverOf = waiverOf;
    // Messages can be sent only to a run that exists, so each begins with a pause.
    const scope = { reads: ["secret", "secret", "secret", ...WRITABLE], writes: WRITABLE, depth: 0, topic: "t" };
    const { nodes, edges, ...body } = this.#body(scope, ["last"]);
    const last = this.#code("last", { writes: [], outcomes: ["done"] }, undefined, {}, 0);
    this.root = js.graph(state, {
      ...body,
      outcomes: ["done"],
      input: ["secret", "a", "b"],
      untrusted: ["secret"],
      nodes: { pause: js.sleep(state, { for: 1 }), ...nodes, last },
      start: "pause",
      edges: { pause: body.start, ...edges, last: "done" },
    });
  }

  #below(bound: number): number {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return Math.floor(((this.#seed >>> 8) / 2 ** 24) * bound);
  }

  #oneIn(odds: number): boolean {
    return this.#below(odds) === 0;
  }

  #some(names: string[], most: number): string[] {
    const count = names.length > 0 ? this.#below(most + 1) : 0;
    return [...new Set(Array.from({ length: count }, () => names[this.#below(names.length)] as string))];
  }

  #body(scope: Scope, ends: string[]) {
    const steps = Array.from({ length: 2 + this.#below(scope.depth === 0 ? 6 : 2) }, () => this.#step(scope));
    const [nodes, edges, onError, undo]: Loose[] = [{}, {}, {}, {}];
    steps.forEach(({ id, node, outcomes, sees, effect }, index) => {
      const onward = [...steps.slice(index + 1).map((step) => step.id), ...ends];
      const anywhere = () => onward[this.#below(onward.length)];
      const route = (to: unknown) => {
        if (!this.#oneIn(10)) return to;
        this.kinds.add("condition");
        return [{ when: (values: object) => hash(id, values) % 2 === 0, to: anywhere() }, to];
      };
      nodes[id] = node;
      edges[id] = Object.fromEntries(outcomes.map((outcome, n) => [outcome, route(n === 0 ? onward[0] : anywhere())]));
      if (sees === "rounds") edges[id].again = steps[this.#below(index + 1)]?.id;
      if (effect) {
        nodes[effect.id] = effect.node;
        edges[effect.id] = onward[0];
        edges[id].yes = effect.id;
      }
      if (this.#oneIn(8)) onError[id] = anywhere();
      if (this.#oneIn(8)) undo[id] = this.#effect(`${id}/undo`, { ...scope, writes: [] }, 0);
      if (onError[id]) this.kinds.add("onError");
      if (undo[id]) this.kinds.add("undo");
    });
    return { name: "random", nodes, edges, onError, undo, outcomes: ends, start: steps[0]?.id, maxVisits: 4 };
  }

  #step(
    scope: Scope,
    isBranch = false,
  ): { id: string; node: Loose; outcomes: string[]; sees?: string; effect?: Loose } {
    const id = `n${this.#ids++}`;
    const plain = ["code", "code", "effect", "effect", "effect", "tool", "model", "human", "sleep", "receive"];
    const composite = scope.depth < 2 ? ["graph", "graph", "parallel", "map"] : [];
    const others = isBranch ? composite : ["conditional", "clears", "loop", ...(scope.depth < 2 ? ["race"] : [])];
    const choices = [...plain, ...composite, ...others];
    const kind = choices[this.#below(choices.length)] as string;
    const outcomes = !isBranch && this.#oneIn(5) ? ["left", "right"] : ["done"];
    const within = !isBranch && this.#oneIn(2) && { within: 1 + this.#below(100_000) };
    const waited = (own: string[]) => (within ? [...own, "expired"] : own);
    this.kinds.add(kind);
    if (within && ["human", "receive", "clears"].includes(kind)) this.kinds.add("within");

    switch (kind) {
      case "effect":
        return { id, node: this.#effect(id, scope, 12), outcomes: ["done"] };
      case "code":
      case "tool":
      case "model": {
        const tools = [page, orders, js.selectTool({ name: "page" }), js.selectTool({ name: "orders" })];
        const capability = kind === "model" ? brain : kind === "tool" ? tools[this.#below(4)] : undefined;
        return { id, node: this.#code(id, this.#boundary(scope, outcomes), capability, {}, 12), outcomes };
      }
      case "conditional": {
        const boundary = this.#boundary({ ...scope, writes: [] }, ["left", "right"]);
        return { id, node: this.#code(id, { ...boundary, kind }, undefined, {}, 0), outcomes: boundary.outcomes };
      }
      case "loop": {
        const node = js.node(state, {
          reads: ["rounds", ...this.#some(scope.reads, 1).map(read)],
          writes: ["rounds"],
          outcomes: ["done", "again"],
          run: (values, { exit }) =>
            exit[values.rounds < 2 && hash(id, values) % 2 ? "again" : "done"]({ rounds: values.rounds + 1 }),
        });
        return { id, node, outcomes: ["done", "again"], sees: "rounds" };
      }
      case "sleep": {
        const until = (values: object) => new Date(hash(id, values));
        const spec = this.#oneIn(2)
          ? { for: 1 + this.#below(100_000) }
          : { reads: this.#some(scope.reads, 1).map(read), until };
        // A fixed date would make a race around it depend on how long earlier steps took.
        return {
          id,
          node: js.sleep(state, scope.depth === 0 ? spec : { for: 1 + this.#below(100_000) }),
          outcomes: ["done"],
        };
      }
      case "receive": {
        const topic = scope.topic !== undefined && this.#oneIn(2) ? scope.topic : "untrusted";
        const boundary = this.#boundary(scope, outcomes);
        const spec = { ...boundary, ...within, topic, trustedPayload: topic !== "untrusted", payload: number };
        this.topics.add(topic);
        const node = js.receive(state, {
          ...spec,
          apply: (n, context) => leave(boundary, hash(id, n, context.state), context),
        });
        return { id, node, outcomes: waited(outcomes) };
      }
      case "human":
      case "clears": {
        const boundary = this.#boundary(scope, kind === "clears" ? ["no", "yes"] : outcomes);
        const effect = kind === "clears" ? { id: `${id}e`, node: this.#effect(`${id}e`, scope, 12, true) } : undefined;
        const node = js.human(state, {
          ...boundary,
          ...within,
          ...(effect && { clears: { yes: effect.id } }),
          ask: (values) => JSON.stringify([id, values]),
          answer: number,
          apply: (n, context) => leave(boundary, hash(n, context.state), context),
        });
        return { id, node, outcomes: waited(boundary.outcomes), effect };
      }
      case "graph": {
        const inputs = this.#some(scope.reads, 4);
        const reads = [...new Set([...inputs, ...DEFAULTED, "maybe"])];
        const outputs = this.#some(scope.writes, 3).filter((name) => reads.includes(name));
        const writes = [...new Set([...outputs, ...this.#some(WRITABLE, 2)])].filter((name) => reads.includes(name));
        const body = this.#body({ ...scope, reads, writes, depth: scope.depth + 1 }, outcomes);
        const output = outputs.map((name) => (this.#oneIn(3) ? `${name}?` : read(name)));
        const untrusted = this.#oneIn(10) && { untrusted: inputs.slice(0, 1) };
        return { id, node: js.graph(state, { ...body, ...untrusted, input: inputs.map(read), output }), outcomes };
      }
      case "map": {
        const writes = scope.writes.filter((name) => name === "log");
        const each = this.#step(
          { reads: ["item", "item", ...scope.reads], writes, depth: scope.depth + 1, topic: undefined },
          true,
        );
        const node = js.map(state, { over: "list", as: "item", each: each.node, concurrency: 1 + this.#below(2) });
        return { id, node, outcomes: ["done"] };
      }
      default: {
        const branches = [0, 1].map((side) => {
          const writes = scope.writes.filter((name, index) => kind === "race" || name === "log" || index % 2 === side);
          const topic = scope.topic && (side === 0 ? scope.topic : `${id}${scope.topic}`);
          return this.#step({ ...scope, writes, topic, depth: scope.depth + 1 }, true);
        });
        if (kind === "parallel") {
          const named = Object.fromEntries(branches.map((branch) => [branch.id, branch.node]));
          return { id, node: js.parallel(named, { concurrency: 1 + this.#below(2) }), outcomes: ["done"] };
        }
        const node = js.race(Object.fromEntries(branches.map((branch) => [branch.id, branch.node])));
        return { id, node, outcomes: branches.map((branch) => branch.id) };
      }
    }
  }

  #boundary(scope: Scope, outcomes: string[]) {
    const writes = this.#some(scope.writes, 3).map((name) => (this.#oneIn(3) ? `${name}?` : name));
    return { reads: this.#some(scope.reads, 2).map(read), writes, outcomes };
  }

  #effect(id: string, scope: Scope, failsOneIn: number, isCleared = false): Loose {
    // Many reads make it a wide probe: those that untrusted content can reach are waived, and the rest are compared.
    const boundary = {
      ...this.#boundary(scope, ["done"]),
      ...(this.#oneIn(3) && { reads: this.#some(scope.reads, 16).map(read) }),
    };
    const reads = boundary.reads.map((name) => name.replace("?", ""));
    const acceptsUntrusted = isCleared ? undefined : this.#waiverOf(id, reads);
    if (isCleared) this.cleared.add(id);
    const contract = { sideEffectClass: "external", ...(acceptsUntrusted && { acceptsUntrusted }) };
    return this.#code(id, boundary, [fetch, pay, pay, undefined, undefined][this.#below(5)], contract, failsOneIn);
  }

  #code(id: string, boundary: Loose, capability: Loose, contract: object, failsOneIn: number): Loose {
    return js.node(state, {
      ...boundary,
      kind: boundary.kind ?? "system",
      contract: { ...contract, ...(capability && { requiredCapabilities: [capability] }) },
      async run(values, context) {
        const { failure, sources } = context;
        world.visits.push({ id, values, failure: failure?.message, sources });
        let n = hash(id, values, failure?.message);
        if (capability === brain) for await (const { text } of context.use(brain)({ messages: [n] })) n = Number(text);
        else if (capability) n = hash(await context.use(capability)({ n }));
        for (let ticks = n % 3; ticks > 0; ticks--) await Promise.resolve();
        if (failsOneIn > 0 && hash(n, "fails") % failsOneIn === 0) throw new DefiniteError(`it met ${n}`);
        return leave(boundary, n, context);
      },
    });
  }
}

/** Chooses an outcome, which keys to write and how, and whether to evict. */
function leave({ writes, outcomes }: Loose, n: number, { exit, requestCheckpoint }: Loose) {
  const values: Loose = {};
  for (const reference of writes) {
    const name = reference.replace("?", "");
    const m = hash(n, name);
    if (reference !== name && m % 2 === 0) continue;
    const box = m % 3 ? edit((draft: { n: number }) => change(draft, m)) : { n: m };
    values[name] = { box, log: [m], list: [m, m + 1].slice(m % 3) }[name as "box"] ?? m;
  }
  if (hash(n, "evicts") % 5 === 0) requestCheckpoint({ reason: "random", evictMemory: true });
  return exit[outcomes[n % outcomes.length]](values);
}

function change(box: { n: number }, by: number): void {
  box.n = hash(box.n, by);
  if (box.n % 4 === 0) throw new Error("The edit chokes on what was there.");
}
