import { DefiniteError, node, PURE } from "pactgraph";
import { expect } from "vitest";
import type { Scenario } from "../scenario.ts";
import { aborted, latch, line, logging, SINGLE_SHOT, state } from "./parts.ts";

/** A node whose first call fails, between two that must each run once. */
function failingOnce(name: string, contract: object, fail: (signal: AbortSignal) => Promise<never>) {
  const keys: string[] = [];
  const started = latch();
  const pay = node(state, {
    writes: ["log"],
    contract: { ...PURE, ...contract },
    async run(_, { exit, idempotencyKey, signal }) {
      started.open();
      if (keys.push(idempotencyKey) === 1) await fail(signal);
      return exit.done({ log: ["paid"] });
    },
  });
  const graph = line(state, { before: logging("before"), pay, after: logging("after") }, { name, output: ["log"] });
  return { graph, keys, started: started.opened };
}

const WHOLE = { log: ["before", "paid", "after"] };

function cancelledEffect(name: string, error: Error): Scenario {
  return () => {
    const { graph, keys, started } = failingOnce(name, SINGLE_SHOT, (signal) =>
      aborted(signal).then(() => Promise.reject(error)),
    );
    return {
      graph,
      async play(run) {
        const stop = new AbortController();
        void started.then(() => stop.abort());
        expect((await run.execute({}, { signal: stop.signal })).status).toBe("cancelled");
        expect((await run.resume()).waiting).toMatchObject([{ node: "pay" }]);
        expect((await run.resolve("pay", { action: "complete", writes: { log: ["paid"] } })).output).toEqual(WHOLE);
        expect(keys).toHaveLength(1);
      },
    };
  };
}

export const resumes: Record<string, Scenario> = {
  "resume runs a failed replay-safe visit again, under its key": () => {
    const { graph, keys } = failingOnce("resume-safe", {}, () => Promise.reject(new Error("offline")));
    return {
      graph,
      async play(run) {
        expect((await run.execute()).status).toBe("failed");
        expect((await run.resume()).output).toEqual(WHOLE);
        expect((await run.resume()).output).toEqual(WHOLE);
        expect(keys).toEqual([keys[0], keys[0]]);
      },
    };
  },

  "after a definite failure, only a retry resolution runs the effect again": () => {
    const { graph, keys } = failingOnce("resume-definite", SINGLE_SHOT, () => Promise.reject(new DefiniteError("no")));
    return {
      graph,
      async play(run) {
        expect((await run.execute()).status).toBe("failed");
        expect((await run.resume()).waiting).toMatchObject([{ node: "pay" }]);
        expect((await run.resolve("pay", { action: "fail" })).status).toBe("failed");
        await expect(run.resolve("pay", { action: "retry" })).rejects.toMatchObject({ code: "answer_stale" });
        expect((await run.resume()).waiting).toMatchObject([{ node: "pay" }]);
        expect(keys).toHaveLength(1);
        expect((await run.resolve("pay", { action: "retry" })).output).toEqual(WHOLE);
        expect(keys).toEqual([keys[0], keys[0]]);
      },
    };
  },

  "an effect that a cancel made throw waits for a resolution": cancelledEffect("resume-cancel", new Error("reset")),
  "an effect that a cancel made fail definitely is not simply run again": cancelledEffect(
    "resume-declined",
    new DefiniteError("no"),
  ),
};
