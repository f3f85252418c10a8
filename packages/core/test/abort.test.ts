import { getEventListeners } from "node:events";
import { createRegistry, defineModel, execute, follow, memoryJournal, parallel, resume } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { expect, test, vi } from "vitest";
import {
  aborted,
  EFFECT,
  gate,
  inside,
  listener,
  logging,
  logOf,
  looping,
  needing,
  never,
  range,
  settle,
  start,
  state,
  unpaired,
} from "./gates.ts";
import { asking, type Loose, line, toolNamed } from "./plain.ts";

test("a run whose signal is already aborted starts no node", async () => {
  const run = await start({ first: logging("first") }, { signal: AbortSignal.abort() });
  expect([run.status, run.visits]).toEqual(["cancelled", {}]);
});

test("a finished run leaves no listener on its signal", async () => {
  const { signal } = new AbortController();
  await start({ first: logging("first") }, { signal });
  expect(getEventListeners(signal, "abort")).toEqual([]);
});

test("an abort reaches a nested call with its reason, and takes no error route", async () => {
  const controller = new AbortController();
  const called = gate();
  const { events, onEvent } = listener();
  const tool = toolNamed("stuck", { call: (_, { signal }) => Promise.resolve(called.open(signal)).then(never) });
  const deep = inside(parallel({ call: logging("", ({ use }) => use(tool)(), needing(tool)) }));
  const options = { signal: controller.signal, registry: createRegistry([tool]), onEvent };
  const running = start({ deep, next: logging("next") }, options, { onError: { deep: "next" } });
  const signal = await called.opened;
  controller.abort("enough");
  const run = await running;
  expect([run.status, signal.reason, logOf(run), unpaired(events)]).toEqual(["cancelled", "enough", [], []]);
});

test("a running effect is told and awaited, and its result is recorded", async () => {
  const controller = new AbortController();
  const work = vi.fn(async ({ signal }) => {
    controller.abort();
    await aborted(signal).catch(settle);
  });
  const sealed = line(state, { pay: logging("paid", work, { contract: EFFECT }), next: logging("next") });
  const stored = { runId: "run", journal: memoryJournal() };
  const run = await execute(sealed, {}, { ...stored, signal: controller.signal });
  expect([run.status, logOf(run)]).toEqual(["cancelled", ["paid"]]);
  expect(logOf(await resume(sealed, stored))).toEqual(["paid", "next"]);
  expect(work).toHaveBeenCalledOnce();
});

test("a running effect is awaited no longer than its timeout", async () => {
  const controller = new AbortController();
  const pay = logging("", () => Promise.resolve(controller.abort()).then(never), { contract: EFFECT, timeoutMs: 1 });
  expect((await start({ pay }, { signal: controller.signal })).status).toBe("cancelled");
});

test("an open question is not awaited", async () => {
  const controller = new AbortController();
  const asked = gate();
  const onQuestion = (_: unknown, { signal }: Loose) => Promise.resolve(asked.open(signal)).then(never);
  const running = start({ ask: asking(state) }, { signal: controller.signal, onQuestion });
  const signal = await asked.opened;
  controller.abort();
  expect([(await running).status, signal.aborted]).toEqual(["cancelled", true]);
});

test("no effect starts after an abort, in whichever microtask that comes", async () => {
  const late: number[] = [];
  const statuses = new Set();
  for (const ticks of range(40)) {
    const controller = new AbortController();
    const onEvent = async ({ type }: Loose) => {
      if (type !== "node-start") return;
      for (const _ of range(ticks)) await null;
      controller.abort();
    };
    const pay = logging("", () => controller.signal.aborted && late.push(ticks), { contract: EFFECT });
    statuses.add((await start({ pay }, { signal: controller.signal, onEvent })).status);
  }
  expect(late).toEqual([]);
  expect(statuses).toEqual(new Set(["cancelled", "completed"]));
});

test.each([1, 200])("instant loops in %i branches let a timer abort them", async (count) => {
  const fork = parallel(Object.fromEntries(range(count).map((index) => [`loop${index}`, looping(1e9)])));
  expect((await start({ fork }, { signal: AbortSignal.timeout(20), maxSteps: 1e9 })).status).toBe("cancelled");
});

test("every reader ends once when a looping subgraph is aborted in the middle of a stream", async () => {
  const controller = new AbortController();
  const talker = defineModel({
    name: "talker",
    async *stream(_: unknown, { signal }: Loose) {
      yield { type: "text", text: "Well" };
      await aborted(signal);
    },
  });
  const talk = stream(state, { model: talker, prompt: () => "Talk.", apply: (_, { exit }) => exit.done() });
  const sealed = line(state, { fork: parallel({ loop: looping(1e9), talk }) });
  const following = follow(sealed, {}, { signal: controller.signal, registry: createRegistry([talker]) });
  const read = async () => {
    const events: Loose[] = [];
    for await (const event of following) {
      events.push(event);
      if (event.type === "chunk") controller.abort();
    }
    return events;
  };
  for (const events of await Promise.all([read(), read()])) {
    expect(events.filter(({ type }) => type === "result")).toMatchObject([{ run: { status: "cancelled" } }]);
    expect(unpaired(events)).toEqual([]);
  }
});
