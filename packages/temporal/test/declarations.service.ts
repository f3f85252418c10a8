import { type Exit, graph, node, seal } from "pactgraph";
import { expect, test, vi } from "vitest";
import { failedWith, serve } from "./harness.ts";

test("a promise that nothing announced ends the run, with no retry and no error route", async () => {
  const run = vi.fn(() => Promise.reject(new Error("late")).then() as unknown as Exit);
  const pay = node({}, { retry: { attempts: 3 }, run });
  const sealed = seal(
    graph({}, { name: "unannounced", nodes: { pay }, start: "pay", edges: { pay: "done" }, onError: { pay: "done" } }),
  );
  const { runs } = await serve([sealed]);
  expect(await runs.execute(sealed, {})).toMatchObject(failedWith("contract_invalid", "contract: SINGLE_SHOT"));
  expect(run).toHaveBeenCalledOnce();
});
