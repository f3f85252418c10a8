import type { Client } from "@temporalio/client";
import { PactError, type Sealed } from "pactgraph";
import { checkOptions, rule } from "pactgraph/authoring";
import { allVisits, checkedRuns, isWait, prepareStart, runOf, withHashedKeys } from "pactgraph/internal";
import type { BaseRuns } from "pactgraph/runs";
import { packInput } from "../formats/input.ts";
import { type Memo, WORKFLOW } from "../protocol.ts";
import { sdk } from "../sdk.ts";
import { answer, cancel, resume, send } from "./commands.ts";
import { RemoteRun } from "./remote.ts";
import { untilAtRest } from "./wait.ts";

type StartOptions = Parameters<typeof prepareStart>[2];

const needsJournal = rule.unusable("It is for runs in a journal, and Temporal has none.");
const NO_JOURNAL = { journal: needsJournal, labels: needsJournal, thread: needsJournal, whenBusy: needsJournal };

/**
 * Makes a client that runs graphs on the workers that poll `taskQueue`. A run's id is the id of its workflow.
 *
 * @example
 * const runs = temporalRuns(new Client({ connection }), { taskQueue: "reviews" });
 * const runId = await runs.start(review, { draft });
 * const run = await runs.result(review, runId);
 * @throws `options_invalid` without a `taskQueue`.
 */
export function temporalRuns(client: Client, options: { taskQueue: string }): BaseRuns {
  checkOptions(options, { taskQueue: rule.name }, ["taskQueue"]);
  const { taskQueue } = options;
  const remoteRun = (runId: string): RemoteRun => new RemoteRun(client, runId);

  async function start(
    sealed: Sealed,
    given: unknown,
    options: StartOptions & { signal?: AbortSignal },
  ): Promise<string> {
    const { runId, settings, input, delayMs } = await prepareStart(sealed, given, options);
    const packed = packInput(
      { charter: { ...settings, listsCalls: true }, input, delayMs, cancelled: options.signal?.aborted === true },
      "The input, with the graph's plan,",
    );
    try {
      await client.workflow.start(WORKFLOW, {
        taskQueue,
        workflowId: runId,
        workflowIdReusePolicy: "REJECT_DUPLICATE",
        args: [packed],
        memo: { graph: sealed.plan.graph, fingerprint: sealed.fingerprint, limits: settings.limits } satisfies Memo,
      });
    } catch (cause) {
      if (!(cause instanceof sdk.WorkflowExecutionAlreadyStartedError)) throw cause;
      const message = `There is a run ${JSON.stringify(runId)} already. Resume it, or use another id.`;
      throw new PactError("run_exists", message, { cause });
    }
    return runId;
  }

  return checkedRuns<StartOptions>(
    {
      start,
      async execute(sealed, input, given) {
        const remote = remoteRun(await start(sealed, input, given));
        // Without a delay or a node that waits, only a doubt or a refusal can keep a new run from its end.
        return untilAtRest(remote, sealed, given, given.delay !== undefined || allVisits(sealed.plan).some(isWait));
      },
      async resume(sealed, given) {
        const remote = remoteRun(given.runId);
        await resume(remote, sealed, given);
        return untilAtRest(remote, sealed, given);
      },
      answer: (sealed, { runId, answers = {}, resolutions = {} }) =>
        answer(remoteRun(runId), sealed, { answers, resolutions }),
      send: (sealed, message) => send(remoteRun(message.runId), sealed, message),
      cancel: (runId, request) => cancel(remoteRun(runId), request),
      async result(sealed, runId, signal) {
        signal?.throwIfAborted();
        const remote = remoteRun(runId);
        await remote.expect(sealed, "any version");
        return runOf(runId, await remote.finalReport(signal));
      },
      async waiting(runId) {
        const remote = remoteRun(runId);
        await remote.find();
        return (await remote.query("waiting")).map(withHashedKeys);
      },
    },
    NO_JOURNAL,
  );
}
