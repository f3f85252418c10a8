// Holds every door to the lifecycle's table, on one store.
import { type Journal, listWaiting, readRun } from "pactgraph";
import { journalWorker, type StartOptions } from "pactgraph/runs";
import { describe, expect, onTestFinished, test } from "vitest";
// biome-ignore-start lint/style/noRestrictedImports: test fixtures have no public name
import { MESSAGE, payout } from "../../../core/test/lifecycle/graph.ts";
import { stage } from "../../../core/test/lifecycle/phases.ts";
import { type Command, expectedOf, PHASES, type Phase } from "../../../core/test/lifecycle/table.ts";
// biome-ignore-end lint/style/noRestrictedImports: as above
import { DOORS, type Door, type Target } from "./doors.ts";

const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { interval: 3, timeout: 30_000 });
const graphs = { plain: payout(), inThread: payout({ hasThread: true }) };
let runCount = 0;

/** `flags` tell the command where the journal is, if it can reach it. */
export function lifecycleCases(journal: Journal, flags?: string[]): void {
  async function runIn(phase: Phase, door: Door, bounds: Pick<StartOptions, "maxSteps" | "limits"> = {}) {
    const runId = `run-${++runCount}`;
    const code = door.thread ? graphs.inThread : graphs.plain;
    const thread = door.thread && { thread: door.thread(code.graph, runId) };
    const staged = await stage(phase, code, { journal, runId }, { ...thread, ...bounds });
    onTestFinished(async () => {
      await staged.finishWork();
      if ((await phaseOf(journal, runId)) !== "gone") await journal.delete(runId);
    });
    return { ...code, ...staged, journal, runId, flags: flags ?? [], payload: MESSAGE.payload };
  }

  const doors = Object.entries(DOORS).filter(([, door]) => flags || !door.needsFlags);
  describe.each(doors)("through %s", (_, door) => {
    const commands = Object.keys(door.commands) as Command[];
    const give = async (command: Command, run: Target) => door.commands[command]?.(run);

    test.each(PHASES.flatMap((phase) => commands.map((command) => [phase, command] as const)))(
      "%s: %s",
      async (phase, command) => {
        const run = await runIn(phase, door);
        const { runId, takeEffects } = run;
        const expected = expectedOf(
          phase,
          door.passesOver?.includes(phase) && command !== "answer" ? "wake" : command,
          door,
        );
        expect(await phaseOf(journal, runId)).toBe(phase);

        if ("refusal" in expected) {
          const before = await allStored(run);
          await expect(give(command, run)).rejects.toMatchObject({ code: door.onlyRefusal ?? expected.refusal });
          expect(await allStored(run)).toEqual(before);
          expect(takeEffects(runId)).toEqual([]);
          return;
        }

        const giving = give(command, run);
        // A call that waits for the run cannot return before the run's owner or a worker has done its part.
        if (!door.joins) await giving;
        await run.finishWork();
        // A queued run was given to the workers, and is left to them.
        if (door.needsNoWorker && phase !== "queued") {
          await giving;
          await eventually(() => restingPhase(run)).toBe(expected.phase);
        }
        await withWorker(run, giving);
        expect({ phase: await phaseOf(journal, runId), effects: takeEffects(runId) }).toEqual(expected);
        if (command === "migrate" && phase !== "completed") {
          expect((await readRun(journal, runId)).fingerprint).toBe(run.nextVersion.fingerprint);
        }
      },
    );

    if (commands.includes("send")) {
      test("a run keeps its limit on the size of a message", async () => {
        const run = await runIn("waiting", door, { limits: { valueBytes: 1000 } });
        const before = await allStored(run);
        await expect(give("send", { ...run, payload: "x".repeat(2000) })).rejects.toMatchObject({
          code: "limit_exceeded",
        });
        expect(await allStored(run)).toEqual(before);
      });
    }

    if (!commands.includes("answer")) return;

    test("a run keeps its bound on steps", async () => {
      // All of its visits so far have fitted, and the payment does not.
      const run = await runIn("waiting", door, { maxSteps: 5 });
      await withWorker(run, give("answer", run));
      expect((await readRun(journal, run.runId)).error?.code).toBe("step_limit_exceeded");
      expect(run.takeEffects(run.runId)).toEqual([]);
    });

    if (door.joins) return;

    test("a question leaves the inbox as soon as it is answered, and takes no second answer", async () => {
      const run = await runIn("waiting", door);
      const inbox = async () => (await listWaiting(journal)).items.map(({ id }) => id);
      expect(await inbox()).toContain(run.question);
      await give("answer", run);
      expect(await inbox()).not.toContain(run.question);
      await withWorker(run);
      await expect(give("answer", run)).rejects.toMatchObject({ code: door.onlyRefusal ?? "answer_stale" });
      expect(run.takeEffects(run.runId)).toEqual(["pay"]);
    });
  });
}

async function phaseOf(journal: Journal, runId: string): Promise<string> {
  return readRun(journal, runId).then(
    ({ phase }) => phase,
    (error) => (error.code === "run_not_found" ? "gone" : Promise.reject(error)),
  );
}

async function restingPhase({ journal, runId }: Target): Promise<string> {
  return (await journal.queue.entry(runId)).owned ? "owned" : phaseOf(journal, runId);
}

async function allStored({ journal, runId }: Target) {
  const { status, mailLength, dueAt } = await journal.queue.entry(runId);
  return { status, mailLength, dueAt, records: await journal.read(runId) };
}

/** Keeps a worker up until `until` has settled, and the run has no owner, no unread mail and nothing that is due. */
async function withWorker({ journal, runId, graph, nextVersion }: Target, until?: Promise<unknown>): Promise<void> {
  const worker = await journalWorker({ journal, graphs: [graph, nextVersion], pollMs: 5 });
  void worker.run();
  try {
    await until;
    if ((await phaseOf(journal, runId)) === "gone") return;
    await eventually(async () => {
      const { status, owned, hasMail, dueAt } = await journal.queue.entry(runId);
      return status === "running" || owned || (status !== "completed" && hasMail) || dueAt !== undefined;
    }).toBe(false);
  } finally {
    await worker.shutdown();
  }
}
