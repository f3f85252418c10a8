import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";
import { execute, graph, memoryJournal, node, PURE, SINGLE_SHOT, seal } from "pactgraph";
import { fakeClock } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { inside, state } from "./gates.ts";
import { asking, js, type Loose, line, step } from "./plain.ts";

const storage = new AsyncLocalStorage<string>();
const spying = (seen: unknown[]) =>
  node(
    {},
    {
      run: (_, { exit }) => {
        seen.push(storage.getStore());
        return exit.done();
      },
    },
  );
type Step = ReturnType<typeof spying>;
const pair = (first: Step, second: Step) =>
  seal(
    graph({}, { name: "pair", nodes: { first, second }, start: "first", edges: { first: "second", second: "done" } }),
  );

test("after a timeout, the next try and the next node are in the run's async context, not the clock's", async () => {
  const seen: unknown[] = [];
  const slow = node(
    {},
    {
      timeoutMs: 100,
      retry: { attempts: 2, backoffMs: 10 },
      contract: PURE,
      run: (_, { exit }) => (seen.push(storage.getStore()) === 1 ? new Promise<never>(() => {}) : exit.done()),
    },
  );
  const clock = fakeClock();
  const running = storage.run("run", () => execute(pair(slow, spying(seen)), {}, { clock }));
  while (seen.length < 3) {
    await setImmediate();
    await storage.run("clock", () => clock.advance(100));
  }
  expect([(await running).status, seen]).toEqual(["completed", ["run", "run", "run"]]);
});

describe.each([
  ["no journal", () => ({})],
  ["a journal", () => ({ journal: memoryJournal() })],
])("with %s, the context that is entered by", (_, stored) => {
  const entering =
    (next: (...args: Loose[]) => unknown) =>
    (...args: Loose[]) => {
      storage.enterWith("entered");
      return next(...args);
    };
  const done = (_: unknown, { exit }: Loose) => exit.done();
  const later = (_: unknown, { exit }: Loose) => setImmediate().then(() => exit.done());
  const failing = entering(() => expect.unreachable("broken"));
  const tally = { n: js.key(z.number(), { default: 0, reduce: entering((n, more) => n + more) }) };
  const adding = step(tally, { writes: ["n"], run: (_, { exit }) => exit.done({ n: 1 }) });

  test.each<[string, Loose, object?]>([
    ["a synchronous node", step(state, { run: entering(done) })],
    ["an async node", step(state, { run: entering(later) })],
    ["a node that has awaited", step(state, { run: (...args) => setImmediate().then(() => entering(done)(...args)) })],
    ["a node with a timeout", step(state, { timeoutMs: 60_000, run: entering(later) })],
    ["an effect", step(state, { contract: SINGLE_SHOT, run: entering(later) })],
    ["a node that fails", step(state, { run: failing }), { onError: { first: "second" } }],
    ["a subgraph's node", inside(step(state, { run: entering(done) }))],
    [
      "a condition",
      step(state),
      { edges: { first: [{ when: entering(() => true), to: "second" }, "done"], second: "done" } },
    ],
    ["a question", asking(state, {}, { ask: entering(() => "Go on?"), apply: entering(done) })],
    ["a reducer at a join", js.parallel({ a: adding, b: adding })],
  ])("%s reaches no other visit, no listener and not the caller", async (_, first, spec) => {
    const seen: unknown[] = [];
    const sealed = line({ ...state, ...tally }, { first, second: spying(seen) }, { ...spec });
    const heard = new Set();
    const onEvent = ({ node }: Loose) => void (node === "second" && heard.add(storage.getStore()));
    for (const listener of [{}, { onEvent }]) {
      await storage.run("run", async () => {
        const running = js.execute(
          sealed,
          {},
          { ...stored(), ...listener, onQuestion: entering(() => ({ value: true })) },
        );
        seen.push(storage.getStore());
        expect((await running).status).toBe("completed");
      });
    }
    expect([seen, [...heard]]).toEqual([["run", "run", "run", "run"], ["run"]]);
  });

  test("a branch does not reach the branch beside it", async () => {
    const seen: unknown[] = [];
    const both = js.parallel({ a: step(state, { run: entering(done) }), b: spying(seen) });
    await storage.run("run", () => js.execute(line(state, { both }), {}, stored()));
    expect(seen).toEqual(["run"]);
  });
});
