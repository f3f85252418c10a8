// Takes the state with which a stored "bank" history began to its end. replay.test.ts replays the histories themselves.
import type { Sealed } from "pactgraph";
import { expect, test } from "vitest";
// biome-ignore lint/style/noRestrictedImports: test fixtures have no public name
import { RUNS } from "../../sqlite/test/fixtures/bank.runs.ts";
// biome-ignore lint/style/noRestrictedImports: as above
import { watchedBank } from "../../sqlite/test/fixtures/bank.watch.ts";
import { serve } from "./harness.ts";
import { startFrom } from "./stored-history.ts";

const open = Object.entries(RUNS).filter(([, { finish }]) => finish);

test.for(open)("the run %s goes on to its end", async ([name, { graph, finish, ends, effects }]) => {
  const { graphs, registry, doneTo } = watchedBank(new URL("bank.keys.json", import.meta.url), { wait: "5000w" });
  const sealed: Sealed = graphs[graph];
  const { runs, taskQueue } = await serve([sealed], { registry });
  const runId = await startFrom(`bank-${name}-continued`, taskQueue);
  expect(await runs.resume(sealed, { runId })).toMatchObject({ status: "suspended" });
  await finish?.({ runs, sealed, runId });
  expect(await runs.result(sealed, runId)).toMatchObject(ends);
  // That release carried nothing of a failed visit into a new history, so there is no key to take over.
  expect(doneTo(name, { withNewKeys: name === "retrying" })).toEqual(effects);
});
