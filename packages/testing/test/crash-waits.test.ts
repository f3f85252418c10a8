import { graph, key, node, PURE, race, seal } from "pactgraph";
import { human, receive, sleep } from "pactgraph/nodes";
import { crashAtEveryWrite, fakeClock } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { z } from "zod";

const state = { amount: key(z.number(), { default: 0 }) };

/** Reserves, and waits for a payment or a deadline. A late order fails, and is released. */
function shop(release = { idempotency: "single-shot" as "single-shot" | "replay-safe" }) {
  const done = new Map<string, string>();
  const effects: string[] = [];
  const act = (name: string, contract = {}) =>
    node(state, {
      contract: { sideEffectClass: "external", idempotency: "single-shot", ...contract },
      run(_, { exit, idempotencyKey }) {
        done.set(idempotencyKey, name);
        effects.push(name);
        return exit.done();
      },
    });
  const paid = receive(state, {
    topic: "paid",
    payload: z.number(),
    writes: ["amount"],
    apply: (amount, { exit }) => exit.done({ amount }),
  });
  const approve = human(state, {
    within: "1d",
    ask: () => "Extend?",
    answer: z.null(),
    apply: (_, { exit }) => exit.done(),
  });
  const giveUp = node(state, { contract: PURE, run: () => Promise.reject(new Error("Not paid.")) });
  const order = graph(state, {
    name: "order",
    output: ["amount"],
    nodes: { reserve: act("reserve"), first: race({ paid, late: sleep(state, { for: "3d" }) }), approve, giveUp },
    start: "reserve",
    edges: {
      reserve: "first",
      first: { paid: "done", late: "approve" },
      approve: { done: "first", expired: "giveUp" },
      giveUp: "done",
    },
    undo: { reserve: act("release", release) },
  });
  const resolve = ({ idempotencyKey }: { idempotencyKey: string }) =>
    ({ action: done.has(idempotencyKey) ? "complete" : "retry" }) as const;
  return { effects, base: { graph: seal(order), input: {}, resolve } };
}

describe.each([false, true])("power cut: %s", (powerCut) => {
  test("a message outlives each crash, and is asked for once", async () => {
    const report = await crashAtEveryWrite(
      () => {
        let sent = 0;
        return {
          ...shop().base,
          message: () => ({ payload: 40 + sent++ }),
          check: (run) => expect(run).toMatchObject({ status: "completed", output: { amount: 40 } }),
        };
      },
      { powerCut },
    );
    expect(report).toMatchObject({ crashes: 18, inDoubt: 0 });
  });

  test("with no message and no answer, time passes, and the undo happens once", async () => {
    const report = await crashAtEveryWrite(
      () => {
        const { base, effects } = shop();
        const clock = fakeClock(0);
        return {
          ...base,
          clock,
          check: () => expect([effects, clock.now()]).toEqual([["reserve", "release"], 4 * 86_400_000]),
        };
      },
      { powerCut },
    );
    expect(report).toMatchObject({ unbroken: { status: "failed", undone: ["reserve"] }, inDoubt: 0 });
  });
});

test("the scenario's own check exposes an undo that is wrongly declared replay-safe", async () => {
  const crashing = crashAtEveryWrite(() => {
    const { base, effects } = shop({ idempotency: "replay-safe" });
    return { ...base, check: () => expect(effects).toHaveLength(2) };
  });
  await expect(crashing).rejects.toThrow(/^After a crash just before write \d+ \(finished 'reserve\/undo'\)/);
});

test("a retry's wait passes by itself, and a race that nobody had won may get another winner", async () => {
  const winners = new Set<unknown>();
  await crashAtEveryWrite(() => {
    const tries = { a: 0, b: 0 };
    const branch = (name: "a" | "b", succeedsAt: number) =>
      node(state, {
        retry: { attempts: 2, backoffMs: 1 },
        contract: PURE,
        run(_, { exit, signal }) {
          if (++tries[name] === succeedsAt) return exit.done();
          if (name === "a" && tries.a === 1) throw new Error("Not yet.");
          return new Promise((_, reject) => signal.addEventListener("abort", reject));
        },
      });
    const first = race({ a: branch("a", 2), b: branch("b", 2) });
    const edges = { first: { a: "a", b: "b" } } as const;
    const sealed = seal(graph(state, { name: "two", outcomes: ["a", "b"], nodes: { first }, start: "first", edges }));
    return { graph: sealed, input: {}, check: (run) => winners.add(run.status === "completed" && run.outcome) };
  });
  expect([...winners]).toEqual(["a", "b"]);
});
