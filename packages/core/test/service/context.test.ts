// These also run on Node 24, which keeps a context in another way than Node 20.
import { AsyncLocalStorage } from "node:async_hooks";
import { memoryJournal } from "pactgraph";
import { expect, onTestFinished, test, vi } from "vitest";
import { contextCases } from "./context.cases.ts";
import { journalService } from "./service.ts";

contextCases(async () => journalService(memoryJournal()));

test("a library that is first imported inside a request keeps nothing of it, nor does one run pass a context to the next", async () => {
  const user = new AsyncLocalStorage<string>();
  const seen = new Set<string | undefined>();
  vi.resetModules();
  await user.run("ana", async () => {
    const { memoryJournal } = await import("pactgraph");
    const { journalRuns, journalWorker } = await import("pactgraph/runs");
    const { plain } = await import("./graphs.ts");
    const [journal, sealed] = [memoryJournal(), plain()];
    const worker = await journalWorker({
      journal,
      graphs: [sealed],
      onEvent({ type }) {
        if (type !== "run-start") return;
        seen.add(user.getStore());
        user.enterWith("an earlier run");
      },
    });
    void worker.run();
    onTestFinished(worker.shutdown);
    for (const n of [1, 2, 3]) await journalRuns(journal).execute(sealed, { n });
  });
  expect([...seen]).toEqual([undefined]);
});
