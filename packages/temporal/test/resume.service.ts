import { Client } from "@temporalio/client";
import { DefiniteError } from "pactgraph";
import { temporalRuns } from "pactgraph/temporal";
import { expect, test, vi } from "vitest";
import { approval, looping, SINGLE_SHOT, single } from "./graphs.ts";
import { client, failedWith, firstId, serve } from "./harness.ts";

/** An effect that is declined so many times. */
function declined(times: number) {
  const work = vi.fn(() => {
    if (work.mock.calls.length <= times) throw new DefiniteError("declined");
    return "paid";
  });
  return { work, graph: single("declined", work, SINGLE_SHOT) };
}

async function retryOf(runs: ReturnType<typeof temporalRuns>, runId: string) {
  const [doubt] = await runs.waiting(runId);
  return { runId, resolutions: { [doubt?.id as string]: { action: "retry" } } } as const;
}

test("of racing resumes one goes on, and the run's id stays used", async () => {
  const { work, graph } = declined(1);
  const { runs } = await serve([graph]);
  const { runId } = await runs.execute(graph, {});
  await expect(runs.execute(graph, {}, { runId })).rejects.toMatchObject({ code: "run_exists" });

  const retry = await retryOf(runs, runId);
  const racing = await Promise.allSettled(Array.from({ length: 6 }, () => runs.resume(graph, retry)));
  const ends = racing.map((end) => (end.status === "fulfilled" ? end.value.status : end.reason.code));
  expect(ends.filter((end) => end !== "run_busy" && end !== "answer_stale")).toEqual(["completed"]);
  expect(work).toHaveBeenCalledTimes(2);
  await expect(runs.execute(graph, {}, { runId })).rejects.toMatchObject({ code: "run_exists" });
});

test.each([
  ["completed", 1],
  ["failed", 2],
])("a resume that stalled cannot take back a run that has since %s", async (status, declines) => {
  const { work, graph } = declined(declines);
  const { runs, taskQueue } = await serve([graph]);
  const { runId } = await runs.execute(graph, {});
  const retry = await retryOf(runs, runId);

  // It has read the run's state, and is overtaken just before it starts the successor.
  const stalling = new Client({
    connection: client.connection,
    interceptors: {
      workflow: [
        {
          async startWithDetails(input, next) {
            expect((await runs.resume(graph, retry)).status).toBe(status);
            return next(input);
          },
        },
      ],
    },
  });
  await expect(temporalRuns(stalling, { taskQueue }).resume(graph, retry)).rejects.toMatchObject({ code: "run_busy" });
  expect(work).toHaveBeenCalledTimes(2);
});

test("an answer leaves a cancelled run as it was, and counts once the run is resumed", async () => {
  const graph = approval();
  const { runs } = await serve([graph]);
  const run = await runs.execute(graph, {});
  const { runId } = run;
  const handle = client.workflow.getHandle(runId);
  await runs.cancel(runId);
  await handle.result();
  const answer = (id: string, value: unknown) => runs.resume(graph, { runId, answers: { [id]: { value } } });

  await expect(answer(firstId(run), true)).rejects.toMatchObject({ code: "run_ended" });
  expect((await handle.describe()).status.name).toBe("COMPLETED");
  await runs.resume(graph, { runId });
  expect(await answer(firstId(run), true)).toMatchObject({ output: { approved: true, result: "sent" } });
});

test("a resumed run continues as new, and can be resumed again", async () => {
  const loop = looping(5);
  const { runs } = await serve([loop], { historyEvents: 20 });
  const { runId } = await runs.execute(loop, {}, { maxSteps: 1 });
  expect(await runs.resume(loop, { runId, maxSteps: 4 })).toMatchObject(failedWith("step_limit_exceeded"));
  expect(await runs.resume(loop, { runId, maxSteps: 5 })).toMatchObject({ output: { seen: [0, 1, 2, 3, 4] } });
});

test("resume raises the bounds of a run that is only suspended", async () => {
  const graph = approval();
  const { runs } = await serve([graph]);
  const run = await runs.execute(graph, {}, { maxSteps: 1 });
  const answers = { [firstId(run)]: { value: true } };
  expect((await runs.resume(graph, { runId: run.runId, answers, maxSteps: 2 })).status).toBe("completed");
});
