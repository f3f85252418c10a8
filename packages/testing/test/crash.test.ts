import { createRegistry, DefiniteError, graph, key, map, model, node, seal } from "pactgraph";
import { human } from "pactgraph/nodes";
import { type CrashScenario, crashAtEveryWrite, fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";

const state = {
  payees: key(z.array(z.string())),
  payee: key(z.string()),
  receipts: key(z.array(z.string()), { default: [], reduce: (all, more) => void all.push(...more) }),
  stamp: key(z.unknown()),
};

/** Asks, and then pays each payee in a branch. The ledger stands for the world outside. */
function payroll({
  idempotency = "single-shot",
  stamp = (): unknown => new Date(0),
  refuses = "",
  concurrency = 64,
} = {}) {
  const ledger = new Map<string, string>();
  const paid: string[] = [];
  const prepare = node(state, { writes: ["stamp"], run: (_, { exit }) => exit.done({ stamp: stamp() }) });
  const approve = human(state, { ask: () => "Pay?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
  const pay = node(state, {
    reads: ["payee"],
    writes: ["receipts"],
    contract: { sideEffectClass: "external", idempotency: idempotency as "single-shot" },
    async run({ payee }, { exit, idempotencyKey }) {
      if (payee === refuses) throw new DefiniteError("No such account.");
      ledger.set(idempotencyKey, payee);
      paid.push(payee);
      return exit.done({ receipts: [payee] });
    },
  });
  const sealed = seal(
    graph(state, {
      name: "payroll",
      input: ["payees"],
      output: ["receipts"],
      nodes: { prepare, approve, payAll: map(state, { over: "payees", as: "payee", each: pay, concurrency }) },
      start: "prepare",
      edges: { prepare: "approve", approve: "payAll", payAll: "done" },
    }),
  );
  const resolve: NonNullable<CrashScenario["resolve"]> = ({ idempotencyKey }) => {
    const payee = ledger.get(idempotencyKey);
    return payee ? { action: "complete", writes: { receipts: [payee] } } : { action: "retry" };
  };
  return { paid, resolve, base: { graph: sealed, input: { payees: ["ann", "bo"] }, answer: () => ({ value: true }) } };
}

test.each([false, true])(
  "killed at each write, a run ends as the unbroken one or in doubt (power cut: %s)",
  async (powerCut) => {
    const ends: string[] = [];
    const report = await crashAtEveryWrite(
      () => {
        const { base, paid } = payroll();
        return {
          ...base,
          check(run) {
            ends.push(run.status);
            expect(paid).toEqual([...new Set(paid)]);
          },
        };
      },
      { powerCut },
    );
    expect(report.unbroken).toMatchObject({ status: "completed", output: { receipts: ["ann", "bo"] } });
    expect(report.crashes).toBe(20);
    expect(report.inDoubt).toBeGreaterThan(0);
    expect(ends.filter((status) => status === "suspended")).toHaveLength(report.inDoubt);
  },
);

test.each([false, true])(
  "truthful resolutions lead every run to the end, paid once (power cut: %s)",
  async (powerCut) => {
    const report = await crashAtEveryWrite(
      () => {
        const { base, paid, resolve } = payroll();
        return { ...base, resolve, check: () => expect(paid.toSorted()).toEqual(["ann", "bo"]) };
      },
      { powerCut },
    );
    expect(report).toMatchObject({ crashes: 20, inDoubt: 0 });
  },
);

test("a run that fails unbroken fails after each crash too", async () => {
  const report = await crashAtEveryWrite(() => {
    const { base, resolve } = payroll({ refuses: "bo" });
    return { ...base, resolve };
  });
  expect(report).toMatchObject({ unbroken: { status: "failed" }, inDoubt: 0 });
});

test("a question that nobody answers is still open after each crash", async () => {
  const report = await crashAtEveryWrite(() => ({ ...payroll().base, answer: () => undefined }));
  expect(report).toMatchObject({ unbroken: { status: "suspended" }, crashes: 8 });
});

test("the scenario's registry reaches the run", async () => {
  const writer = model("fake");
  const write = node(state, {
    writes: ["stamp"],
    contract: { requiredCapabilities: [writer] },
    run: (_, { exit, chosen }) => exit.done({ stamp: chosen(writer)?.name }),
  });
  const sealed = seal(graph(state, { name: "one", nodes: { write }, start: "write", edges: { write: "done" } }));
  const { unbroken } = await crashAtEveryWrite(() => ({
    graph: sealed,
    input: {},
    registry: createRegistry([fakeModel("fake", [])]),
  }));
  expect(unbroken.envelope.get("stamp")?.value).toBe("fake");
});

test("a difference is shown with the crash point, expected beside found", async () => {
  const crashing = crashAtEveryWrite(() => {
    let calls = 0;
    return payroll({ stamp: () => ++calls }).base;
  });
  await expect(crashing).rejects.toThrow(
    "After a crash just before write 2 (finished 'prepare'):\nkey 'stamp'\n  expected: 1\n  found:    2",
  );
});

test("the scenario's own check exposes an effect that is wrongly declared replay-safe", async () => {
  const crashing = crashAtEveryWrite(() => {
    // Payments that run together finish in an order that depends on timing, and so does the first crash that shows.
    const { base, paid } = payroll({ idempotency: "replay-safe", concurrency: 1 });
    return { ...base, check: () => expect(paid).toHaveLength(2) };
  });
  await expect(crashing).rejects.toThrow(
    /^After a crash just before write \d+ \(finished 'payAll\/0'\):\n.*length of 2/,
  );
});

test("a scenario that never stops suspending is refused", async () => {
  const stuck = node(state, {
    contract: { sideEffectClass: "external" },
    run: () => Promise.reject(new Error("down")),
  });
  const sealed = seal(graph(state, { name: "one", nodes: { stuck }, start: "stuck", edges: { stuck: "done" } }));
  const crashing = crashAtEveryWrite(() => ({ graph: sealed, input: {}, resolve: () => ({ action: "retry" }) }));
  await expect(crashing).rejects.toThrow("suspended 1000 times");
});
