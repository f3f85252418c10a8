import { AsyncLocalStorage } from "node:async_hooks";
import { setImmediate } from "node:timers/promises";
import { execute, graph, node, PURE, seal } from "pactgraph";
import { fakeClock } from "pactgraph/testing";
import { expect, test } from "vitest";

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

test("an async context that an effect enters does not reach the next node", async () => {
  const seen: unknown[] = [];
  const effect = node(
    {},
    {
      contract: { sideEffectClass: "external", idempotency: "single-shot" },
      run: async (_, { exit }) => {
        storage.enterWith("effect");
        await setImmediate();
        return exit.done();
      },
    },
  );
  await storage.run("run", () => execute(pair(effect, spying(seen)), {}));
  expect(seen).toEqual(["run"]);
});
