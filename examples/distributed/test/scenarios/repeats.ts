// Effects that are safe to repeat, and are therefore repeated under the same keys, and never abandoned unseen.
import { setTimeout } from "node:timers/promises";
import { DefiniteError, graph, IDEMPOTENT, map, type Node, node, race, SINGLE_SHOT, seal } from "pactgraph";
import { sleep } from "pactgraph/nodes";
import { expect } from "vitest";
import type { Scenario } from "../scenario.ts";
import { doing, latch, line, state } from "./parts.ts";

const later = sleep(state, { for: 5 });

/** A fake bank that honours keys. Its calls end as `troubles` says, in order, and it pays unless that is definite. */
function bank(...troubles: (Error | undefined)[]) {
  const payments = new Map<string, number | undefined>();
  const pay = node(state, {
    reads: ["item?"],
    contract: IDEMPOTENT,
    run({ item }, { exit, idempotencyKey }) {
      const trouble = troubles.shift();
      if (!(trouble instanceof DefiniteError)) payments.set(idempotencyKey, item);
      if (trouble) throw trouble;
      return exit.done();
    },
  });
  return { pay, paid: () => [...payments.values()] };
}

const retrying = (name: string, work: Node<unknown, unknown, "done">) =>
  seal(
    graph(state, {
      name,
      input: ["items?", "item?"],
      nodes: { work, later },
      start: "work",
      edges: { work: "done", later: "work" },
      onError: { work: "later" },
    }),
  );

const timeout = () => new Error("timeout");

export const repeats: Record<string, Scenario> = {
  "a payment that timed out has the same key when its graph comes back to it": () => {
    const { pay, paid } = bank(timeout(), new DefiniteError("Too many requests."), timeout());
    return {
      graph: retrying("same-key", pay),
      async play(run) {
        expect(await run.execute({ item: 40 })).toMatchObject({ status: "completed", visits: { work: 4 } });
        expect(paid()).toEqual([40]);
      },
    };
  },

  "a map that is tried again pays no item twice": () => {
    const { pay, paid } = bank(undefined, undefined, timeout());
    const all = map(state, { over: "items", as: "item", each: pay, concurrency: 1 });
    const sealed = seal(
      graph(state, {
        name: "same-keys",
        input: ["items"],
        nodes: { all, later },
        start: "all",
        edges: { all: "done", later: "all" },
        onError: { all: "later" },
      }),
    );
    return {
      graph: sealed,
      async play(run) {
        expect((await run.execute({ items: [5, 5, 7, 9] })).status).toBe("completed");
        expect(paid()).toEqual([5, 5, 7, 9]);
      },
    };
  },

  "a payment with no definite result is in doubt before its graph undoes, and the run can go on": () => {
    const { pay } = bank(timeout());
    const undo = { reserve: doing(() => {}, SINGLE_SHOT) };
    return {
      graph: line(state, { reserve: doing(() => {}, SINGLE_SHOT), pay }, { name: "unsettled", undo }),
      async play(run) {
        expect(await run.execute()).toMatchObject({ waiting: [{ node: "pay", cause: "node_failed" }], undone: [] });
        expect(await run.resolve("pay", { action: "complete" })).toMatchObject({ status: "completed", undone: [] });
      },
    };
  },

  "a race waits for the payment of its loser, and undoes it": () => {
    const paying = latch();
    const seen: string[] = [];
    const pay = doing(async (signal) => {
      paying.open();
      await setTimeout(700);
      seen.push(signal.aborted ? "aborted" : "paid");
    }, IDEMPOTENT);
    const refund = doing(() => seen.push("refunded"), IDEMPOTENT);
    const slow = graph(state, {
      name: "slow",
      nodes: { pay },
      start: "pay",
      edges: { pay: "done" },
      undo: { pay: refund },
    });
    const first = race({ slow, quick: doing(() => paying.opened) });
    const edges = { first: { slow: "done", quick: "done" } } as const;
    return {
      graph: seal(graph(state, { name: "lost-payment", nodes: { first }, start: "first", edges })),
      async play(run) {
        expect(await run.execute()).toMatchObject({ status: "completed", undone: ["first/slow/pay"] });
        expect(seen).toEqual(["paid", "refunded"]);
      },
    };
  },

  "a cap on visits undoes nothing": () => {
    const [charge, refund] = [doing(() => {}, SINGLE_SHOT), doing(() => {}, SINGLE_SHOT)];
    const loop = graph(state, {
      name: "meter",
      nodes: { charge },
      start: "charge",
      edges: { charge: [{ when: () => false, to: "done" }, "charge"] },
      undo: { charge: refund },
      maxVisits: 3,
    });
    return {
      graph: line(state, { loop }, { name: "capped" }),
      async play(run) {
        const stopped = { error: { code: "visit_cap_exceeded" }, undone: [] };
        expect(await run.execute()).toMatchObject(stopped);
        expect(await run.resume()).toMatchObject(stopped);
      },
    };
  },

  "an item in doubt keeps its place in a map": () => {
    const posted: number[] = [];
    const post = node(state, {
      reads: ["item"],
      contract: SINGLE_SHOT,
      run({ item }, { exit }) {
        if (posted.push(item) === 2) throw timeout();
        return exit.done();
      },
    });
    const all = map(state, { over: "items", as: "item", each: post, concurrency: 1 });
    return {
      graph: seal(
        graph(state, { name: "in-order", input: ["items"], nodes: { all }, start: "all", edges: { all: "done" } }),
      ),
      async play(run) {
        expect((await run.execute({ items: [1, 2, 3] })).waiting).toMatchObject([{ node: "all/1" }]);
        await run.resume();
        expect(posted).toEqual([1, 2]);
        expect((await run.resolve("all/1", { action: "retry" })).status).toBe("completed");
        expect(posted).toEqual([1, 2, 2, 3]);
      },
    };
  },
};
