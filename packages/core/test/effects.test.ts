import { DefiniteError, execute, memoryJournal, parallel, resume } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { EFFECT, failing, gate, logging, needing, settle, start, state } from "./gates.ts";
import { js, type Loose, line } from "./plain.ts";

function payments(work: (amount: number) => unknown = () => {}, concurrency?: number) {
  const paid: number[] = [];
  const pay = js.defineTool({
    name: "pay",
    input: z.number(),
    effects: ["external-state-change"],
    concurrency,
    call: (amount: number) => {
      paid.push(amount);
      return work(amount);
    },
  });
  const paying = (...amounts: unknown[]) =>
    logging(
      "paid",
      async ({ use }: Loose) => {
        for (const amount of amounts) await use(pay)(amount);
      },
      needing(pay, EFFECT),
    );
  return { paid, paying, options: { registry: js.createRegistry([pay]), journal: memoryJournal() } };
}

const declineTwo = (amount: number) => amount === 2 && Promise.reject(new DefiniteError("declined"));

test.each([
  ["refused arguments", ["x"], "failed"],
  ["a declined call", [2], "failed"],
  ["refused arguments after a call that went through", [1, "x"], "suspended"],
  ["a declined call after one that went through", [1, 2], "suspended"],
])("a certain failure settles a visit only if it had no other effect: %s", async (_, amounts, status) => {
  const { paying, options } = payments(declineTwo);
  expect((await start({ a: paying(...amounts) }, options)).status).toBe(status);
});

test("effects that queue for a limited tool do not start once a sibling has failed", async () => {
  const [first, failure] = [gate(), gate()];
  const { paid, paying, options } = payments(() => first.opened, 1);
  const fork = parallel({ a: paying(1), b: paying(2), c: paying(3), bad: failing(failure.opened) });
  const running = start({ fork }, options);
  for (const next of [failure, first]) {
    await settle();
    next.open();
  }
  expect((await running).status).toBe("failed");
  expect(paid).toEqual([1]);
});

test("effects that were still queued at an abort are not in doubt, and run once on resume", async () => {
  const first = gate();
  const { paid, paying, options } = payments(() => first.opened, 1);
  const sealed = line(state, { fork: parallel({ a: paying(1), b: paying(2, 3), c: paying(4) }) });
  const controller = new AbortController();
  const running = execute(sealed, {}, { ...options, runId: "r", signal: controller.signal });
  await settle();
  controller.abort();
  first.open();
  expect((await running).status).toBe("cancelled");
  expect((await resume(sealed, { ...options, runId: "r" })).status).toBe("completed");
  expect(paid.toSorted()).toEqual([1, 2, 3, 4]);
});

test("a run is on disk before an effect that only its idempotency key makes safe", async () => {
  const inner = memoryJournal();
  const seen: string[] = [];
  const create: typeof inner.create = async (run, records) => {
    const lease = await inner.create(run, records);
    const append = lease.append.bind(lease);
    lease.append = (more, options) => {
      if (options.sync) seen.push("sync");
      return append(more, options);
    };
    return lease;
  };
  const contract = { sideEffectClass: "external", idempotency: "replay-safe" };
  await start({ pay: logging("paid", () => seen.push("effect"), { contract }) }, { journal: { ...inner, create } });
  expect(seen).toEqual(["sync", "effect"]);
});
