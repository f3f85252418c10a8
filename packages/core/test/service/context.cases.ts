// A worker serves everyone, so its runs must not see the `AsyncLocalStorage` of whoever called it.
import { AsyncLocalStorage } from "node:async_hooks";
import { expect, test } from "vitest";
import { type Act, approval, busy, delivery, nap, probe } from "./graphs.ts";
import { answering, type Service, soon } from "./suite.ts";

export function contextCases(setUp: () => Promise<Service>) {
  test("no node runs in the context of whoever started the worker, or started, answered, sent to or cancelled a run", async () => {
    const user = new AsyncLocalStorage<string>();
    const seen: Record<string, string> = {};
    const probed = probe();
    const act: Act = (name, signal) => {
      seen[name] = user.getStore() ?? "nobody";
      return probed.act(name, signal);
    };
    const { runs, serve, tick } = await setUp();
    const [asks, undoes, listens, sleeps] = [busy(act), approval(act), delivery(act), nap("1s", act)];
    await user.run("deployer", () => serve([asks, undoes, listens, sleeps]));
    const question = (runId: string) => soon(async () => (await runs.waiting(runId))[0] ?? Promise.reject());

    await user.run("ana", async () => {
      // The other branch keeps the run with its worker, which hears of the answer through a hint.
      const work = probed.hold("work");
      const runId = await runs.start(asks, { n: 1 });
      await runs.answer(asks, { runId, answers: answering((await question(runId)).id) });
      await soon(() => expect(seen).toHaveProperty("note"));
      work.free();
      await runs.result(asks, runId);
    });
    await user.run("ben", async () => {
      const runId = await runs.start(undoes, { n: 1 });
      await question(runId);
      await runs.cancel(runId, { final: true });
      await runs.result(undoes, runId);
    });
    await user.run("cy", async () => {
      const runId = await runs.start(listens, { n: 1 });
      await runs.send(listens, { runId, topic: "delivered", payload: "box" });
      await runs.result(listens, runId);
      await runs.start(sleeps, { n: 1 });
      await soon(async () => {
        await tick();
        expect(seen).toHaveProperty("wake");
      });
    });
    const nodes = ["work", "note", "reserve", "release", "pack", "wake"];
    expect(seen).toEqual(Object.fromEntries(nodes.map((name) => [name, "nobody"])));
  });
}
