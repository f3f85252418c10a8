// Seeded graphs with every kind of node.
import { IDEMPOTENT } from "pactgraph";
import { z } from "zod";
import { js, type Loose } from "../../plain.ts";
import {
  acts,
  agentOf,
  applying,
  type Boundary,
  isModel,
  outcomeOf,
  running,
  type Script,
  state,
  view,
} from "./nodes.ts";
import { brain, capabilities, coder, counter, fetch, hash, orders, page, pay, search, world } from "./world.ts";

export type Setting = "default" | "strict";
/** A "later" graph follows a "first" one on its thread. It takes in little by itself, and so expects nothing. */
export type Role = "alone" | "first" | "later";
export interface Waiver {
  keys: string[];
  route: boolean;
  results: boolean;
}
/** `widest` names all that the node could waive. */
type WaiverOf = (path: string, widest: Waiver) => Waiver | undefined;

/** What a few hundred graphs have between them. */
export const KINDS =
  `agent, bind, calls, cleared effect, cleared graph, cleared map, clears, code, condition, conditional,
  effect, graph, human, loop, map, model, move, onError, parallel, race, receive, receive that acts, selector, several calls,
  sleep, tool, tool node, undo, within`.split(/,\s+/);
export const STRICT_KINDS = ["marked input", "marked item"];

const DEFAULTED = ["c", "box", "crate", "log", "list", "scratch", "kept", "chat"];
const WRITABLE = ["a", "b", "maybe", ...DEFAULTED];
const REDUCED = ["log", "chat"];
/** Each graph makes much use of a few keys and kinds of node, so that one node often meets what another has left. */
interface Theme {
  reads: string[];
  writes: string[];
  kinds: string[];
}
const THEMES: Record<Role, Theme[]> = {
  alone: [
    { reads: [], writes: [], kinds: [] },
    { reads: ["c"], writes: ["c"], kinds: ["clears"] },
    { reads: ["crate"], writes: ["box"], kinds: ["calls", "move", "effect"] },
    { reads: ["chat"], writes: ["chat"], kinds: ["model", "code"] },
  ],
  first: [{ reads: ["kept"], writes: ["kept"], kinds: ["calls"] }],
  later: [{ reads: ["kept"], writes: [], kinds: ["code"] }],
};
const often = (items: string[], times: number) => Array<string[]>(times).fill(items).flat();
const read = (name: string) => (name === "maybe" ? "maybe?" : name);
const keyOf = (reference: string) => reference.replace("?", "");

/** What a node may use where it stands. */
interface Scope {
  /** The path of its parent, with a slash. */
  at: string;
  reads: string[];
  writes: string[];
  depth: number;
  /** Branches that take from one topic at once do so in an order that timing decides, so each has its own. */
  topic: string | undefined;
  /** The list that `item` comes from. */
  over?: string;
  /** It is, or has, an effect. */
  mustAct?: boolean;
}

interface Step {
  name: string;
  node: Loose;
  outcomes: string[];
  /** What its outcome "yes" clears. */
  cleared?: Step;
  beginsWithQuestion?: boolean | undefined;
}

export class RandomGraph {
  readonly kinds = new Set<string>();
  readonly topics = new Set<string>();
  readonly capabilities: Loose[] = [...capabilities, view];
  /** The inputs that it, or a subgraph, calls untrusted. */
  readonly marked = new Set<string>();
  /** These hold paths. Each also stands for all that is inside that node. */
  readonly cleared: string[] = [];
  readonly forks: string[] = [];
  readonly racingPerson: string[] = [];
  readonly root: Loose;
  readonly #setting: Setting;
  readonly #waiverOf: WaiverOf;
  readonly #isCalm: boolean;
  readonly #theme: Theme;
  #seed: number;
  #names = 0;

  constructor(seed: number, setting: Setting, role: Role, waiverOf: WaiverOf) {
    this.#seed = hash(seed, setting, role) + Math.imul(seed, 2654435761);
    [this.#setting, this.#isCalm, this.#waiverOf] = [setting, role === "later", waiverOf];
    this.#theme = this.#one(THEMES[role]);
    const writes = [...WRITABLE, ...often(this.#theme.writes, 8)];
    const inputs = this.#isCalm ? [] : ["secret", "secret", "secret", "memo", "memo", "memos", "chat"];
    const scope = {
      at: "",
      reads: [...inputs, ...WRITABLE, ...often(this.#theme.reads, 8)],
      writes,
      depth: 0,
      topic: "t",
    };
    const { nodes, edges, ...body } = this.#body(scope, ["last"]).spec;
    const last = this.#code({ path: "last", reads: [], writes: [], outcomes: ["done"] });
    if (setting === "strict") this.marked.add("secret");
    this.root = js.graph(state, {
      ...body,
      name: role,
      outcomes: ["done"],
      input: ["secret", "memo", "memos", "a", "b", "chat"],
      ...(setting === "strict" && { untrusted: ["secret"] }),
      // Messages can be sent only to a run that exists, so each begins with a pause.
      nodes: { pause: js.sleep(state, { for: 1 }), ...nodes, last },
      start: "pause",
      edges: { pause: body.start, ...edges, last: "done" },
    });
  }

  #below(bound: number): number {
    this.#seed = (Math.imul(this.#seed, 1664525) + 1013904223) >>> 0;
    return Math.floor(((this.#seed >>> 8) / 2 ** 24) * bound);
  }

  #oneIn(odds: number, kind?: string): boolean {
    const isSo = this.#below(odds) === 0;
    if (isSo && kind) this.kinds.add(kind);
    return isSo;
  }

  #one<Item>(items: readonly Item[]): Item {
    return items[this.#below(items.length)] as Item;
  }

  #some(names: string[], most: number): string[] {
    const count = names.length > 0 ? this.#below(most + 1) : 0;
    return [...new Set(Array.from({ length: count }, () => this.#one(names)))];
  }

  #body(scope: Scope, ends: string[]) {
    const length = 2 + this.#below(scope.depth === 0 ? 6 : 2);
    const steps = Array.from({ length }, (_, n) =>
      this.#step({ ...scope, mustAct: !!scope.mustAct && n === length - 1 }),
    );
    const [nodes, edges, onError, undo]: Loose[] = [{}, {}, {}, {}];
    steps.forEach(({ name, node, outcomes, cleared }, index) => {
      const onward = [...steps.slice(index + 1).map((step) => step.name), ...ends];
      const when = (values: object) => hash(name, values) % 2 === 0;
      const route = (to: unknown) => (this.#oneIn(10, "condition") ? [{ when, to: this.#one(onward) }, to] : to);
      nodes[name] = node;
      edges[name] = Object.fromEntries(outcomes.map((one, n) => [one, route(n === 0 ? onward[0] : this.#one(onward))]));
      if (outcomes.includes("again")) edges[name].again = this.#one(steps.slice(0, index + 1)).name;
      if (cleared) {
        nodes[cleared.name] = cleared.node;
        edges[cleared.name] = onward[0];
        edges[name].yes = cleared.name;
      }
      if (this.#oneIn(5, "onError")) onError[name] = this.#one(onward);
      if (this.#oneIn(this.#isCalm ? 3 : 8, "undo"))
        undo[name] = this.#effect(`${scope.at}${name}/undo`, { ...scope, writes: [] }, 0);
    });
    const [{ name: start, beginsWithQuestion }] = steps as [Step];
    return {
      spec: { name: "random", nodes, edges, onError, undo, outcomes: ends, start, maxVisits: 4 },
      beginsWithQuestion,
    };
  }

  #kind(scope: Scope, isBranch: boolean): string {
    if (scope.mustAct) return isBranch && scope.depth < 2 && this.#oneIn(2) ? "graph" : "effect";
    const plain = [
      "code",
      "code",
      "effect",
      "effect",
      "effect",
      "effect",
      "model",
      "human",
      "sleep",
      "receive",
      "move",
    ];
    const taking = this.#isCalm ? [] : ["tool", "model", "calls", ...(scope.writes.includes("chat") ? ["agent"] : [])];
    const composite = scope.depth < 2 ? ["graph", "graph", "parallel", "map"] : [];
    const others = isBranch ? composite : ["conditional", "clears", "loop", ...(scope.depth < 2 ? ["race"] : [])];
    const favoured = this.#theme.kinds.filter((kind) => !isBranch || kind !== "clears");
    return this.#one([...plain, ...taking, ...composite, ...others, ...often(favoured, 5)]);
  }

  /** A branch has one outcome. */
  #step(scope: Scope, isBranch = false, name = `n${this.#names++}`, kind = this.#kind(scope, isBranch)): Step {
    const path = scope.at + name;
    const inner = { ...scope, at: `${path}/`, depth: scope.depth + 1 };
    const outcomes = !isBranch && this.#oneIn(5) ? ["left", "right"] : ["done"];
    const waits = !isBranch && ["human", "receive", "clears"].includes(kind);
    const within = waits && this.#oneIn(2, "within") && { within: 1 + this.#below(100_000) };
    const waited = (own: string[]) => (within ? [...own, "expired"] : own);
    const step = (node: Loose, own = ["done"]): Step => ({ name, node, outcomes: own });
    this.kinds.add(kind);

    switch (kind) {
      case "effect":
        return step(this.#effect(path, scope));
      case "code":
      case "tool":
      case "model":
      case "calls": {
        const count = { code: 0, tool: 1, model: 0, calls: 2 }[kind];
        const calls = Array.from({ length: count }, () => this.#lookup());
        if (kind === "model" || (kind === "calls" && this.#oneIn(2))) calls.splice(this.#below(3), 0, brain);
        const script = {
          path,
          ...this.#boundary(scope, outcomes),
          ...this.#habits(calls),
          failsOneIn: this.#isCalm ? 3 : 10,
        };
        const attaches = this.#one(["file", "link", undefined] as const);
        return step(this.#code({ ...script, attaches: this.#isCalm ? undefined : attaches }), outcomes);
      }
      case "move": {
        const writes = ["box", "crate"].filter((key) => scope.writes.includes(key));
        return step(this.#code({ path, reads: [], writes, outcomes }), outcomes);
      }
      case "conditional": {
        const boundary = this.#boundary({ ...scope, writes: [] }, ["left", "right"]);
        return step(this.#code({ path, ...boundary }, {}, kind), boundary.outcomes);
      }
      case "loop": {
        const node = js.node(state, {
          reads: ["rounds", ...this.#some(scope.reads, 1).map(read)],
          writes: ["rounds"],
          outcomes: ["done", "again"],
          run: (values, { exit }) =>
            exit[values.rounds < 2 && hash(path, values) % 2 ? "again" : "done"]({ rounds: values.rounds + 1 }),
        });
        return step(node, ["done", "again"]);
      }
      case "sleep": {
        const until = (values: object) => new Date(hash(path, values));
        // A fixed date would make a race around it depend on how long earlier steps took.
        const isDated = scope.depth === 0 && this.#oneIn(2);
        const reads = this.#some(scope.reads, 1).map(read);
        return step(js.sleep(state, isDated ? { reads, until } : { for: 1 + this.#below(100_000) }));
      }
      case "receive": {
        const topic = scope.topic !== undefined && (this.#isCalm || this.#oneIn(2)) ? scope.topic : "untrusted";
        const boundary = this.#boundary(scope, outcomes);
        const actor = this.#oneIn(4, "receive that acts") ? "code" : undefined;
        const contract = actor && { ...IDEMPOTENT, ...this.#waiver(path, boundary, true) };
        const apply = applying({ path, ...boundary, actor });
        const spec = { topic, trustedPayload: topic !== "untrusted", payload: z.string(), contract, apply };
        this.topics.add(topic);
        return step(js.receive(state, { ...boundary, ...within, ...spec }), waited(outcomes));
      }
      case "human":
      case "clears": {
        const boundary = this.#boundary(scope, kind === "clears" ? ["no", "yes"] : outcomes);
        const cleared = kind === "clears" ? this.#cleared(scope, `${name}e`) : undefined;
        const apply = applying({ path, ...boundary });
        const node = js.human(state, {
          ...boundary,
          ...within,
          ...(cleared && { clears: { yes: cleared.name } }),
          // It shows no marks, so that any in a prompt are the runtime's.
          ask: (values) => `${path} ${hash(values)}`,
          answer: z.string(),
          apply(answer, context) {
            world.hasCleared ||= outcomeOf(boundary, [path, answer, context.state, context.failure?.message]) === "yes";
            return apply(answer, context);
          },
        });
        return { ...step(node, waited(boundary.outcomes)), ...(cleared && { cleared }), beginsWithQuestion: true };
      }
      case "agent": {
        const lookups = ["page", "page", "orders", "count", "plugin", "view"];
        const tools = [...this.#some(lookups, 3), ...new Set([0, 1].map(() => this.#one(["fetch", "search", "pay"])))];
        const scalars = scope.reads.filter((key) => ["secret", "memo", "a", "b", "c", "kept", "item"].includes(key));
        const bound = this.#oneIn(2, "bind") ? this.#one(scalars) : undefined;
        const afterUntrusted = this.#one([undefined, undefined, "ask", "refuse"]);
        const options = { approveAbove: "destructive", afterUntrusted, toolConcurrency: 1 + this.#below(2) };
        const made = agentOf({ path, bound, tools, options });
        this.capabilities.push(...made.capabilities);
        return step(made.node);
      }
      case "graph": {
        const inputs = [...new Set([...this.#some(scope.reads, 4), ...(name === "*" ? ["item"] : [])])];
        const reads = [...new Set([...inputs, ...DEFAULTED, "maybe"])];
        const outputs = this.#some(scope.writes, 3).filter((key) => reads.includes(key));
        const writes = [...new Set([...outputs, ...this.#some(WRITABLE, 2)])].filter((key) => reads.includes(key));
        const { spec, beginsWithQuestion } = this.#body({ ...inner, reads, writes }, outcomes);
        const output = outputs.map((key) => (this.#oneIn(3) ? `${key}?` : read(key)));
        const node = js.graph(state, { ...spec, ...this.#marking(inputs, scope), input: inputs.map(read), output });
        return { ...step(node, outcomes), beginsWithQuestion };
      }
      case "map": {
        const over = scope.reads.includes("memos") && this.#oneIn(2) ? "memos" : "list";
        const writes = scope.writes.filter((key) => REDUCED.includes(key));
        const reads = ["item", "item", ...scope.reads];
        const each = this.#step({ ...inner, reads, writes, topic: undefined, over }, true, "*").node;
        this.forks.push(path);
        return step(js.map(state, { over, as: "item", each, concurrency: 1 + this.#below(2) }));
      }
      default: {
        const branches = [0, 1].map((side) => {
          const isOwn = (key: string) => kind === "race" || REDUCED.includes(key) || WRITABLE.indexOf(key) % 2 === side;
          const topic = scope.topic && (side === 0 ? scope.topic : `${name}${scope.topic}`);
          return this.#step({ ...inner, writes: scope.writes.filter(isOwn), topic }, true);
        });
        const named = Object.fromEntries(branches.map((branch) => [branch.name, branch.node]));
        this.forks.push(path);
        if (kind === "parallel") return step(js.parallel(named, { concurrency: 1 + this.#below(2) }));
        for (const [side, { beginsWithQuestion }] of branches.entries())
          if (beginsWithQuestion) this.racingPerson.push(inner.at + branches[1 - side]?.name);
        return step(js.race(named), Object.keys(named));
      }
    }
  }

  #marking(inputs: string[], { over }: Scope) {
    if (this.#setting === "default" || this.#isCalm || !this.#oneIn(4)) return undefined;
    const outer = (key: string) => (key === "item" ? over : key) as string;
    const untrusted = [inputs.find((key) => outer(key).startsWith("memo")) ?? inputs.slice(0, 1)].flat();
    for (const key of untrusted.filter((key) => outer(key).startsWith("memo"))) {
      this.marked.add(outer(key));
      this.kinds.add(key === "item" ? "marked item" : "marked input");
    }
    return { untrusted };
  }

  /** A single effect, or a map or subgraph that has one. */
  #cleared(scope: Scope, name: string): Step {
    this.cleared.push(scope.at + name);
    const kind = this.#one(scope.depth < 2 ? ["effect", "effect", "graph", "map"] : ["effect"]);
    this.kinds.add(`cleared ${kind}`);
    return this.#step({ ...scope, mustAct: true }, true, name, kind);
  }

  #boundary(scope: Scope, outcomes: string[]): Boundary {
    return {
      reads: this.#some(scope.reads, 2).map(read),
      writes: this.#some(scope.writes, 3).map((key) => (this.#oneIn(3) ? `${key}?` : key)),
      outcomes,
    };
  }

  #lookup(): Loose {
    if (this.#oneIn(4, "selector")) return js.selectTool({ name: this.#one(["page", "orders"]) });
    return this.#one([page, page, orders, counter]);
  }

  #habits(calls: Loose[]): Pick<Script, "calls" | "catches" | "shows"> {
    const shows = !this.#isCalm && this.#oneIn(4) ? this.#one(["file", "plugin"] as const) : undefined;
    return { calls, shows, catches: this.#oneIn(4) };
  }

  #effect(path: string, scope: Scope, failsOneIn = 16): Loose {
    const boundary = this.#boundary(scope, ["done"]);
    // Many reads make it a wide probe: those that untrusted content can reach are waived, and the rest are compared.
    if (this.#oneIn(3)) boundary.reads = this.#some(scope.reads, 16).map(read);
    // An effect that reads what the thread has brought is stopped at once, which leaves little else to find.
    if (this.#isCalm && !this.#oneIn(4))
      boundary.reads = boundary.reads.filter((key) => !["kept", "chat"].includes(key));
    const acting: Loose = this.#one([
      ...(this.#isCalm ? [] : [fetch, search]),
      coder,
      pay,
      pay,
      undefined,
      undefined,
      undefined,
    ]);
    const calls = acting
      ? [this.#oneIn(8) && acting !== pay && acting !== coder ? js.selectTool({ name: acting.name }) : acting]
      : [];
    if (calls.some((call) => call !== acting)) this.kinds.add("selector");
    while (!this.#isCalm && calls.length < 4 && this.#oneIn(3, "several calls"))
      calls.splice(
        this.#below(calls.length + 1),
        0,
        this.#one([this.#lookup(), this.#lookup(), brain, calls[0] ?? brain]),
      );
    const actor = calls.some(acts) ? "calls" : "code";
    const kind = actor === "calls" && !calls.some(isModel) && this.#oneIn(3, "tool node") ? "tool" : "system";
    const mustState = actor === "code" || acting === pay || this.#oneIn(3);
    const stated = mustState && this.#one([{ sideEffectClass: "external" }, { idempotency: "single-shot" }]);
    const contract = { ...stated, ...this.#waiver(path, boundary, calls.length > 0) };
    return this.#code({ path, ...boundary, ...this.#habits(calls), actor, failsOneIn }, contract, kind);
  }

  #waiver(path: string, { reads, writes }: Boundary, results: boolean) {
    const acceptsUntrusted = this.#waiverOf(path, { keys: [...reads, ...writes].map(keyOf), route: true, results });
    return acceptsUntrusted && { acceptsUntrusted };
  }

  #code(script: Script, contract: object = {}, kind = "system"): Loose {
    const { reads, writes, outcomes, calls = [] } = script;
    const needs = calls.length > 0 && { requiredCapabilities: [...new Set(calls)] };
    return js.node(state, { kind, reads, writes, outcomes, contract: { ...contract, ...needs }, run: running(script) });
  }
}
