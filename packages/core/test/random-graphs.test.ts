import fc from "fast-check";
import { type Envelope, execute, memoryJournal, readRun } from "pactgraph";
import { expect, test } from "vitest";
import { js } from "./plain.ts";
import { buildGraph, graphInputs, graphShapes } from "./random-graphs.ts";
import { interpret } from "./reference-interpreter.ts";

const entriesOf = (envelope: Envelope) => Object.fromEntries(envelope.keys().map((key) => [key, envelope.get(key)]));

/** Holds back all who wait, and lets one go on each turn of the event loop, in the order that `picks` gives. */
function shuffler(picks: number[]) {
  const waiting: (() => void)[] = [];
  let turn = 0;
  function release() {
    waiting.splice((picks[turn++ % picks.length] as number) % waiting.length, 1)[0]?.();
    if (waiting.length > 0) setImmediate(release);
  }
  return () => new Promise<void>((resolve) => waiting.push(resolve) === 1 && setImmediate(release));
}

const orders = fc.array(fc.array(fc.nat(99), { minLength: 7, maxLength: 7 }), { minLength: 2, maxLength: 2 });

test("in any finishing order, live and replayed, a nested graph ends as the sequential reference does", async () => {
  const endings = new Set<string>();
  await fc.assert(
    fc.asyncProperty(graphShapes, graphInputs, orders, async (shape, input, orders) => {
      const expected = interpret(shape, input);
      const check = (run: { status: string; outcome?: string; envelope: Envelope }) => {
        expect([run.status, run.outcome]).toEqual([expected.outcome ? "completed" : "failed", expected.outcome]);
        expect(entriesOf(run.envelope)).toEqual(expected.entries);
      };
      check(await execute(buildGraph(shape), input));

      for (const order of orders) {
        const myTurn = shuffler(order);
        const shuffled = buildGraph(shape, ({ leaf, state, boundary, finish }) =>
          js.node(state, {
            ...boundary,
            kind: leaf.kind ?? "system",
            run: (_, context) => myTurn().then(() => finish(context)),
          }),
        );
        const journal = memoryJournal();
        const run = await execute(shuffled, input, { journal });
        check(run);
        check(await readRun(journal, run.runId));
        endings.add(run.status === "failed" ? run.error.code : run.status);
      }
    }),
    { seed: 3, numRuns: 300, endOnFailure: true },
  );
  expect(endings).toEqual(new Set(["completed", "node_failed"]));
});
