import { setTimeout } from "node:timers/promises";
import { graph, node, PURE, parallel, seal } from "pactgraph";
import { expect } from "vitest";
import type { Scenario } from "../scenario.ts";
import { aborted, latch, line, logging, SINGLE_SHOT, state } from "./parts.ts";

const loop = (name: string) =>
  seal(
    graph(state, {
      name,
      nodes: { spin: logging("spin") },
      start: "spin",
      edges: { spin: [{ when: ({ log }) => log.length < 99, to: "spin" }, "done"] },
      maxVisits: 3,
    }),
  );

/** A node that waits for its signal, and then returns all the same. */
function stalling(spec: { timeoutMs?: number; contract?: typeof SINGLE_SHOT } = {}) {
  const [started, stopped] = [latch(), latch()];
  const stall = node(state, {
    contract: PURE,
    ...spec,
    writes: ["log"],
    async run(_, { exit, signal }) {
      started.open();
      await aborted(signal);
      stopped.open();
      return exit.done({ log: ["stopped"] });
    },
  });
  return { stall, started: started.opened, stopped: stopped.opened };
}

function cancelling(name: string, spec: Parameters<typeof stalling>[0], log: string[]): Scenario {
  return () => {
    const { stall, started, stopped } = stalling(spec);
    return {
      graph: line(state, { before: logging("before"), stall, after: logging("after") }, { name }),
      async play(run) {
        const stop = new AbortController();
        void started.then(() => stop.abort());
        const { status, entries, visits } = await run.execute({}, { signal: stop.signal });
        expect([status, entries.log?.value, visits.after]).toEqual(["cancelled", log, undefined]);
        await stopped;
      },
    };
  };
}

function retrying(name: string, attempts: number, expected: object): Scenario {
  return () => {
    const keys: string[] = [];
    const flaky = node(state, {
      writes: ["log"],
      retry: { attempts, backoffMs: 1 },
      run(_, { exit, idempotencyKey }) {
        if (keys.push(idempotencyKey) < 3) throw new Error("offline");
        return exit.done({ log: ["online"] });
      },
    });
    return {
      graph: line(state, { flaky }, { name, output: ["log"] }),
      async play(run) {
        expect(await run.execute()).toMatchObject({ ...expected, visits: { flaky: 1 } });
        expect(keys).toEqual(Array(Math.min(attempts, 3)).fill(keys[0]));
      },
    };
  };
}

export const failures: Record<string, Scenario> = {
  "a visit cap allows exactly its number of visits": () => ({
    graph: loop("capped"),
    async play(run) {
      expect(await run.execute()).toMatchObject({
        error: { code: "visit_cap_exceeded", node: "spin" },
        entries: { log: { value: ["spin", "spin", "spin"] } },
        visits: { spin: 3 },
      });
    },
  }),

  "maxSteps bounds the run, and resume can raise it": () => ({
    graph: loop("bounded"),
    async play(run) {
      const { error, entries } = await run.execute({}, { maxSteps: 2 });
      expect([error?.code, entries.log?.value]).toEqual(["step_limit_exceeded", ["spin", "spin"]]);
      expect((await run.resume({ maxSteps: 9 })).error?.code).toBe("visit_cap_exceeded");
    },
  }),

  "retries are one visit, under one idempotency key": retrying("retried", 5, { output: { log: ["online"] } }),
  "retries stop at their bound": retrying("exhausted", 2, { error: { code: "node_failed", node: "flaky" } }),

  "a timeout aborts the node's signal and drops its late result": () => {
    const { stall, stopped } = stalling({ timeoutMs: 30 });
    return {
      graph: line(state, { stall }, { name: "timeout" }),
      async play(run) {
        expect(await run.execute()).toMatchObject({
          error: { code: "node_timeout", node: "stall" },
          entries: { log: { value: [] } },
        });
        await stopped;
      },
    };
  },

  "onError hands the failure to its handler": () => {
    const load = node(state, { contract: PURE, run: () => Promise.reject(new Error("offline")) });
    const excuse = node(state, {
      writes: ["log"],
      run: (_, { exit, failure }) =>
        exit.done({ log: [`${failure?.code}`, `${failure?.node}`, `${failure?.message}`] }),
    });
    return {
      graph: line(state, { load, excuse }, { name: "routed", output: ["log"], onError: { load: "excuse" } }),
      async play(run) {
        expect((await run.execute()).output).toEqual({ log: ["node_failed", "load", 'node "load" failed: offline'] });
      },
    };
  },

  "a failing branch waits for the effect beside it, and nothing is merged": () => {
    const [paying, failed] = [latch(), latch()];
    const seen: string[] = [];
    const pay = node(state, {
      writes: ["log"],
      contract: SINGLE_SHOT,
      async run(_, { exit, signal }) {
        paying.open();
        await failed.opened;
        // Time for the failure to reach the scheduler, and for a wrong abort to come back with a heartbeat.
        await setTimeout(1000);
        seen.push(signal.aborted ? "aborted" : "paid");
        return exit.done({ log: ["paid"] });
      },
    });
    const check = node(state, {
      contract: PURE,
      async run() {
        await paying.opened;
        failed.open();
        throw new Error("no stock");
      },
    });
    return {
      graph: line(state, { both: parallel({ pay, check }) }, { name: "beside" }),
      async play(run) {
        expect(await run.execute()).toMatchObject({
          error: { code: "node_failed", node: "both/check" },
          entries: { log: { value: [] } },
        });
        expect(seen).toEqual(["paid"]);
      },
    };
  },

  "an effect that throws is in doubt, and runs again only when told to": () => {
    const keys: string[] = [];
    const pay = node(state, {
      writes: ["log"],
      contract: SINGLE_SHOT,
      run(_, { idempotencyKey }) {
        keys.push(idempotencyKey);
        throw new Error("connection reset");
      },
    });
    return {
      graph: line(state, { pay }, { name: "doubt", output: ["log"] }),
      async play(run) {
        const waiting = [{ node: "pay", cause: "node_failed" }];
        expect((await run.execute()).waiting).toEqual(waiting);
        expect((await run.resume()).waiting).toEqual(waiting);
        expect(keys).toHaveLength(1);
        expect((await run.resolve("pay", { action: "retry" })).waiting).toEqual(waiting);
        await expect(run.resolve("pay", { action: "complete", writes: { log: 7 } })).rejects.toThrow(/"log"/);
        const { output } = await run.resolve("pay", { action: "complete", writes: { log: ["paid"] } });
        expect(output).toEqual({ log: ["paid"] });
        expect(keys).toEqual([keys[0], keys[0]]);
      },
    };
  },

  "a cancel reaches the node's signal": cancelling("cancel", {}, ["before"]),
  "a cancel reaches an effect, and its result is kept": cancelling("cancel-effect", { contract: SINGLE_SHOT }, [
    "before",
    "stopped",
  ]),
};
