import { memoryJournal } from "pactgraph";
import { type BaseRuns, journalRuns } from "pactgraph/runs";
import { expectTypeOf, test } from "vitest";
import { delivery } from "./graphs.ts";

const [runs, sealed] = [journalRuns(memoryJournal()), delivery()];

test("a client's calls are typed by their graph", async () => {
  const run = await runs.result(sealed, "id");
  if (run.status === "completed") expectTypeOf(run.output.parcel).toEqualTypeOf<string>();
  // @ts-expect-error n is a number
  await runs.start(sealed, { n: "one" });
  // @ts-expect-error there is no such topic
  await runs.send(sealed, { runId: "id", topic: "lost", payload: "box" });
  // @ts-expect-error the payload is text
  await runs.send(sealed, { runId: "id", topic: "delivered", payload: 7 });
  expectTypeOf(runs).toExtend<BaseRuns>();
});
