// Takes the state with which a stored "steered" history began to its end. replay.test.ts replays the histories themselves.
import { expect, test, vi } from "vitest";
import { firstId, serve } from "./harness.ts";
import { steered } from "./steered.graph.ts";
import { startFrom } from "./stored-history.ts";

async function stored(name: string) {
  const pay = vi.fn();
  const sealed = steered(pay);
  const { runs, taskQueue } = await serve([sealed]);
  return { pay, sealed, runs, runId: await startFrom(`steered-${name}`, taskQueue) };
}

const paid = { status: "completed", output: { note: "Soon." } };

test("a run that a release had cancelled and resumed takes an answer", async () => {
  const { pay, sealed, runs, runId } = await stored("resumed");
  const asked = await runs.resume(sealed, { runId });
  await runs.answer(sealed, { runId, answers: { [firstId(asked)]: { value: true } } });
  await runs.send(sealed, { runId, topic: "note", payload: "Soon." });
  expect(await runs.result(sealed, runId)).toMatchObject(paid);
  expect(pay).toHaveBeenCalledOnce();
});

test("a message that a release had stored in a cancelled run is taken once the run is resumed", async () => {
  const { pay, sealed, runs, runId } = await stored("told");
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "cancelled" });
  expect(await runs.resume(sealed, { runId, onQuestion: () => ({ value: true }) })).toMatchObject(paid);
  expect(pay).toHaveBeenCalledOnce();
});

test("an answer with which a release had resumed a cancelled run still counts", async () => {
  const { pay, sealed, runs, runId } = await stored("answered");
  expect(await runs.result(sealed, runId)).toMatchObject(paid);
  expect(pay).toHaveBeenCalledOnce();
});

test("a run that a release had cancelled for good stays so", async () => {
  const { sealed, runs, runId } = await stored("closed");
  expect(await runs.result(sealed, runId)).toMatchObject({ status: "cancelled" });
  await expect(runs.resume(sealed, { runId })).rejects.toMatchObject({ code: "run_ended" });
});
