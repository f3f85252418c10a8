// A random graph with sleeps, messages, deadlines, races and undo, and the world that it runs in.
import fc from "fast-check";
import { DefiniteError, type Journal, PURE, type RunEvent, SINGLE_SHOT, send } from "pactgraph";
import { fakeClock } from "pactgraph/testing";
import { z } from "zod";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { js, type Loose } from "../../../core/test/plain.ts";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { graphInputs, graphOf, type LeafParts, waitingShapes } from "../../../core/test/random-graphs.ts";
import { type CrashScenario, RUN_ID } from "../../src/crash/trial.ts";
import { type Dice, World } from "../world.ts";

const HOUR = 3_600_000;
const TOPICS = ["x", "y"];
/** A calm world never sends on it, so a node that waits for it expires. */
const SILENT = "silent";

/**
 * A calm world does the same for every run, so that runs can be compared. A wild one also sends early and twice, from
 * inside nodes too, lets time pass at any moment, lets deadlines pass by chance, and has undos fail.
 */
export class WaitingWorld extends World {
  readonly clock = fakeClock(0);
  /** The messages that were stored before the run began to read all that is left. Each is its own id. */
  readonly sent = new Set<string>();
  /** By path: the winners that listeners were told of. */
  readonly winners = new Map<string, string[]>();
  journal: Journal | undefined;
  draining = false;
  #messages = 0;

  constructor(
    readonly isWild: boolean,
    readonly dice: Dice,
  ) {
    super();
  }

  chance(odds: number) {
    return this.isWild && this.dice.below(odds) === 0;
  }

  newMessage() {
    const payload = `m${++this.#messages}`;
    if (!this.draining) this.sent.add(payload);
    return payload;
  }

  /** Sends under an id, which may have been used before. A crash may refuse it. */
  async sendTo(graph: Loose, topic: string, id: string) {
    const options = { journal: this.journal as Journal, runId: RUN_ID, clock: this.clock, topic, payload: id, id };
    const stored = await send(graph, options).then(
      () => true,
      () => false,
    );
    if (stored && !this.draining) this.sent.add(id);
  }

  override observe(event: RunEvent) {
    super.observe(event);
    if (event.type === "node-start" && event.node === "drain") this.draining = true;
    if (event.type === "node-end" && event.kind === "race" && event.outcome !== undefined)
      this.winners.set(event.node, [...(this.winners.get(event.node) ?? []), event.outcome]);
    if (event.type === "run-start" && this.chance(6)) void this.clock.advance("90m");
  }
}

/** `world` gives the world of the run that is under way. */
export function drawScenario(seed: number, world: () => WaitingWorld) {
  const [[shape, input]] = fc.sample(fc.tuple(waitingShapes, graphInputs), { seed, numRuns: 1 }) as Loose;

  function waitingLeaf({ leaf, state, boundary, finish }: LeafParts) {
    const duration = (1 + (leaf.id % 4)) * HOUR;
    if (leaf.waits?.kind === "sleep") return js.sleep(state, { reads: boundary.reads, for: duration });
    const isIgnored = leaf.waits?.within && leaf.id % 2 === 0;
    const apply = (_: unknown, context: Loose) => finish(context);
    const spec = { ...boundary, ...(leaf.waits?.within && { within: duration }), apply };
    return leaf.waits?.kind === "question"
      ? js.human(state, { ...spec, ask: () => (isIgnored ? SILENT : "Well?"), answer: z.null() })
      : js.receive(state, { ...spec, topic: isIgnored ? SILENT : TOPICS[leaf.id % 2], payload: z.string() });
  }

  function workingLeaf(parts: LeafParts) {
    const { leaf, isUndo, state, boundary, finish } = parts;
    const singleShot = leaf.id % 5 >= (isUndo ? 1 : 3);
    return js.node(state, {
      ...boundary,
      contract: singleShot ? SINGLE_SHOT : PURE,
      async run(_, context) {
        const { idempotencyKey } = context;
        context.emit(idempotencyKey);
        if (isUndo && world().chance(8)) throw new DefiniteError("Not now.");
        if (singleShot) world().affect(idempotencyKey, parts, context.state);
        await world().dice.dawdle();
        if (world().chance(8)) await world().clock.advance("50m");
        if (world().chance(6)) await world().sendTo(graph, TOPICS[leaf.id % 2] as string, `from ${leaf.id}`);
        try {
          return finish(context);
        } catch (error) {
          throw leaf.id % 2 ? new DefiniteError("Refused.") : error;
        }
      },
    });
  }

  const { state, graph: main } = graphOf(shape, (parts) => (parts.leaf.waits ? waitingLeaf : workingLeaf)(parts));
  const graph = withDrain(state, main, seed % 3 === 0);

  const scenario = (): CrashScenario => ({
    graph,
    input,
    clock: world().clock,
    resolve: (doubt) => world().resolve(doubt, world().dice.below(4) === 0),
    answer: ({ prompt, dueAt }) => ((dueAt && world().chance(3)) || prompt === SILENT ? undefined : { value: null }),
    async message({ topic, dueAt }) {
      if ((dueAt && world().chance(3)) || topic === SILENT) return undefined;
      if (world().chance(3)) await world().sendTo(graph, topic, `early ${world().dice.below(4)}`);
      if (world().chance(6)) await world().clock.advance("2h");
      return { payload: world().newMessage() };
    },
    onQuestion: () => (world().chance(3) ? { value: null } : undefined),
    onEvent: (event) => world().observe(event),
  });
  return { graph, input, scenario };
}

/** After the random graph, the run takes every unread message, so that none can be lost unseen. Then it may fail. */
function withDrain(state: Loose, main: Loose, fails: boolean) {
  const taker = (topic: string) =>
    js.receive(state, { topic, payload: z.string(), within: 0, apply: (_, { exit }) => exit.done() });
  const drain = js.graph(state, {
    name: "drain",
    nodes: { x: taker("x"), y: taker("y") },
    start: "x",
    edges: { x: { done: "x", expired: "y" }, y: { done: "y", expired: "done" } },
  });
  const last = js.node(state, {
    contract: PURE,
    run: (_, { exit }) => (fails ? Promise.reject(new Error("No.")) : exit.done()),
  });
  return js.seal(
    js.graph(state, {
      name: "drained",
      input: ["list", "count"],
      nodes: { main, drain, last },
      start: "main",
      edges: { main: { done: "drain", other: "drain" }, drain: "last", last: "done" },
      onError: { main: "drain" },
    }),
  );
}
