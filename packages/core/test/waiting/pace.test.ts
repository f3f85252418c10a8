import { setImmediate as nextTurn } from "node:timers/promises";
import { execute, graph, type Journal, key, map, memoryJournal, seal } from "pactgraph";
import { sleep } from "pactgraph/nodes";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { changedLease } from "../leases.ts";

test("a wide map whose branches only sleep lets the event loop turn", async () => {
  const state = { items: key(z.array(z.number())), item: key(z.number()) };
  const each = sleep(state, { reads: ["item"], for: "3d" });
  const all = map(state, { each, as: "item", over: "items", concurrency: 200 });
  const sealed = seal(
    graph(state, { name: "naps", input: ["items"], nodes: { all }, start: "all", edges: { all: "done" } }),
  );
  const store = memoryJournal();
  const journal: Journal = {
    ...store,
    async create(...given) {
      const lease = await store.create(...given);
      return changedLease(lease, { append: (...more) => nextTurn().then(() => lease.append(...more)) });
    },
  };
  // Each reading of the clock finds that a millisecond has passed.
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now++);
  onTestFinished(() => clock.mockRestore());

  let started = 0;
  let startedAtTurn = Infinity;
  const run = await execute(
    sealed,
    { items: Array.from({ length: 200 }, (_, index) => index) },
    {
      journal,
      onEvent({ type }) {
        if (type === "node-start" && ++started === 100) setImmediate(() => (startedAtTurn = started));
      },
    },
  );
  expect(run.pending).toHaveLength(200);
  expect(startedAtTurn).toBeLessThan(150);
});
