// A random graph for one turn of a thread. Agents and idempotent payments stand at any depth in it.
import { createRegistry, defineModel, IDEMPOTENT, type Message, type ModelRequest } from "pactgraph";
import { fakeClock } from "pactgraph/testing";
import { z } from "zod";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { js, type Loose } from "../../../core/test/plain.ts";
import type { CrashScenario } from "../../src/crash/trial.ts";
import type { Dice } from "../world.ts";
import type { Bank } from "./bank.ts";

const DEPTH = 3;
const MOST_PARTS = 40;
const MOST_TRIES = 3;

const receipts = Array.from({ length: MOST_PARTS }, (_, id) => [
  `receipt pay${id}`,
  js.key(z.string(), { default: "", reduce: (_, latest) => latest }),
]);
const items = Array.from({ length: DEPTH + 1 }, (_, depth) => [`item${depth}`, js.key(z.number())]);
const state = {
  chat: js.messagesKey({ memoryClass: "thread" }),
  list: js.key(z.array(z.number()), { default: [1, 2] }),
  ...Object.fromEntries([...receipts, ...items]),
};

/**
 * The fake model asks for each of its orders until it has been told that it was, or may have been, paid. So it repeats
 * any effect that it is not told of. It also tries an idempotent call again that has just timed out.
 */
function callsFor({ system = "", messages }: ModelRequest) {
  const answers = new Map(messages.map(({ toolCallId, content }) => [toolCallId, content]));
  const callsIn = (list: readonly Message[], order: string) =>
    list.flatMap(({ toolCalls = [] }) => toolCalls.filter(({ args }) => Object(args).order === order));
  const thisTurn = messages.slice(messages.findLastIndex(({ role }) => role === "user"));
  return (JSON.parse(system) as [tool: string, order: string][]).flatMap(([name, order]) => {
    const told = callsIn(messages, order).map(({ id }) => answers.get(id) ?? "");
    const tries = callsIn(thisTurn, order).length;
    const isSafeToRepeat = name === "keyed" && tries === told.length;
    const isSettled = told.some(
      (answer) => /Paid|unknown|denied/.test(answer) || (/may have taken effect/.test(answer) && !isSafeToRepeat),
    );
    return isSettled || tries >= MOST_TRIES ? [] : { type: "tool-call" as const, id: "call", name, args: { order } };
  });
}

/** `bank` gives the bank of the run that is under way. */
export function drawScenario({ below }: Dice, bank: () => Bank) {
  const tools = ["single", "keyed"].map((name) =>
    js.defineTool({
      name,
      effects: ["external-state-change"],
      idempotent: name === "keyed",
      trustedResult: true,
      input: z.object({ order: z.string() }),
      async call({ order }: Loose, { idempotencyKey: key }: Loose) {
        await bank().pay({ order, key, by: "tool" }, name === "keyed");
        return "Paid.";
      },
    }),
  );
  const model = defineModel({
    name: "fake",
    async *stream(request) {
      const { dawdle, below } = bank().dice;
      yield { type: "text", text: "One moment." };
      await dawdle();
      if (below(12) === 0) throw new Error("The model is down.");
      yield* callsFor(request).slice(0, 1 + below(3));
    },
  });
  /** What the graph has, for the tally. */
  const parts = new Set<string>();
  let count = 0;

  function agentFor(id: number, reads: string[]) {
    const orders = Array.from({ length: 1 + below(3) }, () => (below(2) ? "single" : "keyed"));
    const toolConcurrency = 1 + below(2);
    const asks = below(3) === 0;
    parts.add(toolConcurrency > 1 ? "calls made together" : "agent").add(asks ? "approval" : "agent");
    return js.agent(state, {
      messages: "chat",
      model,
      reads,
      system: (read: object) => JSON.stringify(orders.map((tool, at) => [tool, `${id}.${at} ${Object.values(read)}`])),
      tools: tools.map((tool) => ({ tool, approve: ({ order }: Loose) => asks && order.includes(".1") })),
      toolConcurrency,
      maxTurns: 20,
    });
  }

  /** It tries again after a failure: at once, after a sleep, or not at all. */
  function paymentFor(id: number, reads: string[]) {
    const [name, receipt] = [`pay${id}`, `receipt pay${id}`];
    const pay = js.node(state, {
      reads,
      writes: [receipt],
      contract: IDEMPOTENT,
      async run(read, { idempotencyKey: key, runId, exit }) {
        await bank().pay({ order: `${name} ${Object.values(read)} in ${runId}`, key, by: "node" }, true);
        return exit.done({ [receipt]: key });
      },
    });
    const refund = js.node(state, {
      reads: [receipt],
      contract: IDEMPOTENT,
      run(read, { exit }) {
        bank().refund(read[receipt]);
        return exit.done();
      },
    });
    const retry = [undefined, name, "later"][below(3)];
    return js.graph(state, {
      name,
      input: reads,
      nodes: { [name]: pay, ...(retry === "later" && { later: js.sleep(state, { for: "1h" }) }) },
      start: name,
      edges: { [name]: "done", ...(retry === "later" && { later: name }) },
      ...(retry && { onError: { [name]: retry }, visitCaps: { [name]: MOST_TRIES } }),
      ...(below(2) && { undo: { [name]: refund } }),
    });
  }

  /** Each step may have an error route, which leads back to it or on to the next. */
  function graphFor(depth: number, reads: string[]) {
    const steps = Array.from({ length: 1 + below(2) }, () => partFor(depth, reads));
    const names = steps.map((_, at) => `step${at}`);
    const after = (at: number) => names[at + 1] ?? "done";
    const byName = (value: (at: number) => unknown) =>
      Object.fromEntries(names.map((name, at) => [name, value(at)]).filter(([, given]) => given));
    return js.graph(state, {
      name: `graph${count++}`,
      input: ["chat", ...reads],
      output: ["chat"],
      nodes: byName((at) => steps[at].node),
      start: "step0",
      edges: byName((at) => (steps[at].isRace ? { a: after(at), b: after(at) } : after(at))),
      onError: byName((at) => [undefined, names[at], after(at)][below(3)]),
      maxVisits: MOST_TRIES,
    });
  }

  function partFor(depth: number, reads: string[]): Loose {
    const id = count++;
    const isLeaf = depth === 0 || count > MOST_PARTS / 2;
    const kind = ["agent", "agent", "payment", "subgraph", "parallel", "map", "race"][below(isLeaf ? 3 : 7)] as string;
    parts.add(kind);
    if (kind === "agent") return { node: agentFor(id, reads) };
    if (kind === "payment") return { node: paymentFor(id % MOST_PARTS, reads) };
    if (kind === "subgraph") return { node: graphFor(depth - 1, reads) };
    const branch = (seen: string[]) => (below(2) ? graphFor(depth - 1, seen) : agentFor(count++, seen));
    if (kind === "map") {
      const as = `item${depth}`;
      return { node: js.map(state, { over: "list", as, each: branch([...reads, as]), concurrency: 1 + below(2) }) };
    }
    return { node: js[kind as "race"]({ a: branch(reads), b: branch(reads) }), isRace: kind === "race" };
  }

  const graph = js.seal(below(10) ? graphFor(DEPTH, []) : agentFor(0, []));
  const scenario = (): CrashScenario => ({
    graph,
    input: { chat: [{ role: "user", content: "Pay my orders." }] },
    registry: createRegistry([model, ...tools]),
    clock: fakeClock(0),
    resolve: (doubt) => bank().resolve(doubt),
    answer: () => (bank().dice.below(8) ? { value: bank().dice.below(5) > 0 } : undefined),
    onQuestion: () => (bank().dice.below(3) ? undefined : { value: true }),
  });
  return { scenario, parts };
}
