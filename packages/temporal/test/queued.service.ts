// An effect that Temporal has scheduled, but that no worker has taken yet.
import { once } from "node:events";
import { DefiniteError, graph, node, parallel, seal } from "pactgraph";
import { expect, test, vi } from "vitest";
import { SINGLE_SHOT, state } from "./graphs.ts";
import { client, failedWith, serve } from "./harness.ts";

const until = (check: () => unknown) => vi.waitFor(check, { timeout: 60_000 });

/** The worker has one slot, and the first of two effects to get it keeps it. So the other is queued. */
async function queued() {
  const calls: string[] = [];
  const decline = new AbortController();
  const effect = (name: string) =>
    node(state, {
      contract: SINGLE_SHOT,
      async run(_, { exit, signal }) {
        if (calls.push(name) === 1) {
          await Promise.race([once(signal, "abort"), once(decline.signal, "abort")]);
          if (decline.signal.aborted) throw new DefiniteError("declined");
        }
        return exit.done();
      },
    });
  const both = parallel({ a: effect("a"), b: effect("b") });
  const sealed = seal(graph(state, { name: "queued", nodes: { both }, start: "both", edges: { both: "done" } }));
  const { runs } = await serve([sealed], { maxConcurrentActivityTaskExecutions: 1 });
  const runId = crypto.randomUUID();
  const ended = runs.execute(sealed, {}, { runId });
  await until(() => expect(calls).toHaveLength(1));
  expect((await client.workflow.getHandle(runId).describe()).raw.pendingActivities).toHaveLength(2);
  return { sealed, runs, runId, ended, calls, decline };
}

test("a cancel withdraws a queued effect without doubt, and resume runs it once", async () => {
  const { sealed, runs, runId, ended, calls } = await queued();
  await runs.cancel(runId);
  expect((await ended).status).toBe("cancelled");
  expect(calls).toHaveLength(1);
  expect(await runs.waiting(runId)).toEqual([]);

  expect((await runs.resume(sealed, { runId })).status).toBe("completed");
  expect(calls.toSorted()).toEqual(["a", "b"]);
});

test("a queued effect is seen through when its sibling fails, and resume does not repeat it", async () => {
  const { sealed, runs, runId, ended, calls, decline } = await queued();
  decline.abort();
  expect(await ended).toMatchObject(failedWith("node_failed", "declined"));
  expect(calls.toSorted()).toEqual(["a", "b"]);

  expect(await runs.resume(sealed, { runId })).toMatchObject({ waiting: [{ node: `both/${calls[0]}` }] });
  expect(calls).toHaveLength(2);
});
