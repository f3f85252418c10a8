import { graph, IDEMPOTENT, node, seal } from "pactgraph";
import { expect, test } from "vitest";
import { serve } from "./harness.ts";

const doing = (work: (signal: AbortSignal) => unknown) =>
  node(
    {},
    {
      contract: IDEMPOTENT,
      async run(_, { exit, signal }) {
        await work(signal);
        return exit.done();
      },
    },
  );

test("a final cancel leaves a payment that it cut short in doubt, and undoes it once a person has found it", async () => {
  const done: string[] = [];
  const pay = doing((signal) => {
    done.push("pay");
    return new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  });
  const undo = { pay: doing(() => done.push("refund")) };
  const sealed = seal(graph({}, { name: "payout", nodes: { pay }, start: "pay", edges: { pay: "done" }, undo }));
  const { runs } = await serve([sealed]);
  const runId = await runs.start(sealed, {});
  await expect.poll(() => done).toEqual(["pay"]);
  await runs.cancel(runId, { final: true });
  await expect.poll(() => runs.waiting(runId)).toMatchObject([{ kind: "in-doubt", node: "pay" }]);
  const [doubt] = await runs.waiting(runId);
  const run = await runs.resume(sealed, { runId, resolutions: { [doubt?.id as string]: { action: "complete" } } });
  expect([run.status, done]).toEqual(["cancelled", ["pay", "refund"]]);
});

test("a run that has reached its cap goes on under a higher one", async () => {
  const done: string[] = [];
  const [charge, refund] = [doing(() => done.push("charge")), doing(() => done.push("refund"))];
  const edges = { charge: [{ when: () => done.length === 3, to: "done" }, "charge"] } as const;
  const meter = (maxVisits: number) =>
    seal(graph({}, { name: "meter", nodes: { charge }, start: "charge", edges, undo: { charge: refund }, maxVisits }));
  const { runs } = await serve([meter(2)]);
  const stopped = await runs.execute(meter(2), {});
  expect(stopped).toMatchObject({ error: { code: "visit_cap_exceeded" } });
  expect((await runs.resume(meter(9), { runId: stopped.runId })).status).toBe("completed");
  expect(done).toEqual(["charge", "charge", "charge"]);
});
