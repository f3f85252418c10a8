import { createRegistry, DefiniteError, memoryJournal, model } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { afterEach, describe, expect, test, vi } from "vitest";
import { z } from "zod";
import {
  cause,
  EFFECT,
  failing,
  gate,
  listener,
  logging,
  logOf,
  needing,
  never,
  settle,
  start,
  state,
  unpaired,
} from "./gates.ts";
import { type Loose, toolNamed } from "./plain.ts";

afterEach(() => void vi.useRealTimers());

describe("retry", () => {
  test("doubles a jittered wait, and ends with the last cause", async () => {
    const { events, onEvent } = listener();
    const run = await start({ flaky: failing(undefined, { retry: { attempts: 4, backoffMs: 8 } }) }, { onEvent });
    expect(run.error).toMatchObject({ code: "node_failed", node: "flaky", cause });
    const retries = events.filter(({ type }) => type === "retry");
    expect(retries.map(({ attempt }) => attempt)).toEqual([1, 2, 3]);
    for (const [index, { delayMs }] of retries.entries()) {
      expect(delayMs).toBeGreaterThanOrEqual(4 * 2 ** index);
      expect(delayMs).toBeLessThanOrEqual(8 * 2 ** index);
    }
  });

  test("stops at the first error that `when` turns down", async () => {
    const errors = [new Error("again"), cause, new Error("unreached")];
    const retry = { attempts: 9, backoffMs: 1, when: (error: unknown) => error !== cause };
    const run = await start({ flaky: logging("", () => Promise.reject(errors.shift()), { retry }) });
    expect(run.error.cause).toBe(cause);
    expect(errors).toHaveLength(1);
  });

  test("is one visit, with the same idempotency keys on each try", async () => {
    const tool = toolNamed("key", { call: (_, { idempotencyKey }) => idempotencyKey });
    const tries: string[][] = [];
    const work = async ({ use, idempotencyKey }: Loose) => {
      if (tries.push([idempotencyKey, await use(tool)(), await use(tool)()]) < 3) throw cause;
    };
    const flaky = logging("once", work, { ...needing(tool), retry: { attempts: 3, backoffMs: 1 } });
    const run = await start({ flaky }, { registry: createRegistry([tool]), maxSteps: 1 });
    expect([run.visits, logOf(run)]).toEqual([{ flaky: 1 }, ["once"]]);
    expect(tries).toEqual([tries[0], tries[0], tries[0]]);
    expect(new Set(tries[0]).size).toBe(3);
  });

  test("gives up its wait on an abort", async () => {
    const controller = new AbortController();
    const work = vi.fn(() => Promise.reject(cause));
    const onEvent = ({ type }: Loose) => type === "retry" && setImmediate(() => controller.abort());
    const flaky = logging("", work, { retry: { attempts: 2, backoffMs: 3_600_000 } });
    expect((await start({ flaky }, { signal: controller.signal, onEvent })).status).toBe("cancelled");
    expect(work).toHaveBeenCalledOnce();
  });

  const judged = (replies: string[]) => {
    const judge = stream(state, {
      writes: ["n"],
      model: model("judge"),
      prompt: () => "Score it.",
      output: z.object({ n: z.number() }),
      retry: { attempts: 2, backoffMs: 1 },
      apply: (score, { exit }) => exit.done(score),
    });
    return start({ judge }, { registry: createRegistry([fakeModel("judge", replies)]) });
  };
  test("asks again when a reply misses the schema", async () => {
    expect((await judged(["seven", '{"n":7}'])).envelope.get("n").value).toBe(7);
  });

  test("keeps the raw text and writes nothing when every reply misses it", async () => {
    const { error, envelope } = await judged(["seven", "eight", '{"n":9}']);
    expect(error.code).toBe("model_output_invalid");
    expect(Object.values(error.details)).toContain("eight");
    expect(envelope.get("n").value).toBe(0);
  });
});

describe("timeoutMs", () => {
  test("aborts the node's signal, and shuts out what is left of the node", async () => {
    const call = vi.fn();
    const tool = toolNamed("late", { call });
    const context = gate();
    const hang = (given: Loose) => {
      context.open(given);
      return never();
    };
    const slow = logging("", hang, { ...needing(tool), timeoutMs: 1 });
    const run = await start({ slow }, { registry: createRegistry([tool]) });
    const { signal, use } = await context.opened;
    expect(run.error).toMatchObject({ code: "node_timeout", node: "slow" });
    expect(signal.reason.code).toBe("node_timeout");
    await expect(use(tool)()).rejects.toThrow("was not called");
    expect(call).not.toHaveBeenCalled();
  });

  test("bounds each try, and ends the call of each before the next begins", async () => {
    const { events, onEvent } = listener();
    const tool = toolNamed("stuck", { call: never });
    const spec = { ...needing(tool), timeoutMs: 5, retry: { attempts: 2, backoffMs: 1 } };
    await start({ slow: logging("", ({ use }) => use(tool)(), spec) }, { registry: createRegistry([tool]), onEvent });
    expect(unpaired(events)).toEqual([]);
    expect(events.slice(2, -1).map(({ type, error }) => (error?.code ? `${type} ${error.code}` : type))).toEqual([
      "call-start",
      "call-end node_timeout",
      "retry node_timeout",
      "call-start",
      "call-end node_timeout",
      "node-end node_timeout",
    ]);
  });

  test("leaves no timer behind", async () => {
    vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
    const spec = { timeoutMs: 60_000 };
    const run = await start({ quick: logging("quick", settle, spec), broken: failing(undefined, spec) });
    expect([logOf(run), vi.getTimerCount()]).toEqual([["quick"], 0]);
  });

  test("is refused when it is longer than a timer can hold", () => {
    expect(() => start({ patient: logging("", never, { timeoutMs: 2 ** 31 }) })).toThrow("invalid timeoutMs");
  });
});

describe("an effect that gives no result", () => {
  const routed = (pay: Loose, options = {}) =>
    start({ pay, handler: logging("handled") }, options, {
      edges: { pay: "done", handler: "done" },
      onError: { pay: "handler" },
    });

  test.each([
    ["throws", failing(undefined, { contract: EFFECT }), { message: "broken" }],
    ["times out", logging("", never, { contract: EFFECT, timeoutMs: 1 }), { code: "node_timeout" }],
  ])("is in doubt when it %s, which no error route takes", async (_, pay, expected) => {
    const run = await routed(pay);
    expect(run.error).toMatchObject({ code: "effect_in_doubt", node: "pay", cause: expected });
    expect(logOf(run)).toEqual([]);
    expect(await routed(pay, { journal: memoryJournal() })).toMatchObject({ waiting: [{ kind: "in-doubt" }] });
  });

  test("is an ordinary failure when it throws a DefiniteError", async () => {
    const declined = new DefiniteError("declined", { details: { status: 402 } });
    const pay = logging("", () => Promise.reject(declined), { contract: EFFECT });
    expect((await start({ pay })).error).toMatchObject({
      code: "node_failed",
      cause: declined,
      details: { status: 402 },
    });
    expect(logOf(await routed(pay))).toEqual(["handled"]);
  });

  test("is an ordinary failure when its arguments are refused before the call", async () => {
    const call = vi.fn();
    const tool = toolNamed("pay", { input: z.number(), effects: ["external-state-change"], call });
    const pay = logging("", ({ use }) => use(tool)("ten"), needing(tool, EFFECT));
    expect(logOf(await routed(pay, { registry: createRegistry([tool]) }))).toEqual(["handled"]);
    expect(call).not.toHaveBeenCalled();
  });
});
