// The limits on ids, labels and `by`, which are the same in every journal.
import {
  deleteRun,
  execute,
  forkRun,
  graph,
  type Journal,
  listRuns,
  pruneRuns,
  readRun,
  resume,
  seal,
  send,
} from "pactgraph";
import { human, receive } from "pactgraph/nodes";
import { journalRuns } from "pactgraph/runs";
import { expect, test } from "vitest";
import { z } from "zod";

const ask = human({}, { ask: () => "Go on?", answer: z.boolean(), apply: (_, { exit }) => exit.done() });
const hear = receive({}, { topic: "news", payload: z.null(), apply: (_, { exit }) => exit.done() });
const sealed = seal(
  graph({}, { name: "ids", nodes: { ask, hear }, start: "ask", edges: { ask: "hear", hear: "done" } }),
);
const news = { topic: "news", payload: null } as const;

/** Text that does not compress, of characters from `first` on. Half of a surrogate pair takes six bytes as JSON. */
const noise = (length: number, first = 0xd800) =>
  String.fromCharCode(...Array.from({ length }, (_, index) => first + ((index * index * 7919 + index) % 1021)));
const labelsOf = (count: number) => Object.fromEntries(Array.from({ length: count }, (_, index) => [index, ""]));

export function idCases(open: () => Journal): void {
  async function answering(journal: Journal, runId: string, by: string) {
    const [asked] = (await readRun(journal, runId)).waiting;
    return { runId, answers: { [asked?.id as string]: { value: true, by } } };
  }

  test("the longest ids, labels and `by` are stored, whatever they hold", async () => {
    const [journal, runId, by] = [open(), noise(256), noise(1024)];
    const labels = { ...labelsOf(63), [noise(256)]: noise(4096) };
    await execute(sealed, {}, { journal, runId, labels, thread: noise(256) });
    for (const id of [noise(500, 0x4e00), noise(333)]) await send(sealed, { journal, runId, ...news, id });
    await resume(sealed, { journal, ...(await answering(journal, runId, by)) });
    const run = await readRun(journal, runId);
    expect(run).toMatchObject({ runId, labels, status: "completed" });
    expect(run.incidents).toContainEqual(expect.objectContaining({ by }));
  });

  test("anything longer is refused, and nothing is stored", async () => {
    const journal = open();
    const [runs, runId, by] = [journalRuns(journal), "r", "x".repeat(1025)];
    await execute(sealed, {}, { journal, runId });
    const before = await listRuns(journal);
    const [answers, long] = [await answering(journal, runId, by), "x".repeat(257)];
    const starts = [
      ...["", long].flatMap((id) => [{ runId: id }, { thread: id }, { labels: { [id]: "" } }]),
      { labels: { size: "x".repeat(4097) } },
      { labels: labelsOf(65) },
    ];
    for (const attempt of [
      ...starts.flatMap((given) => [
        () => execute(sealed, {}, { journal, ...given }),
        () => runs.start(sealed, {}, given),
      ]),
      ...["x".repeat(501), noise(334)].map((id) => () => send(sealed, { journal, runId, ...news, id })),
      () => runs.send(sealed, { runId, ...news, id: "x".repeat(501) }),
      () => forkRun(sealed, { journal, runId, at: { step: 0 }, newRunId: long }),
      () => forkRun(sealed, { journal, runId, at: { step: 0 }, by }),
      () => resume(sealed, { journal, ...answers }),
      () => resume(sealed, { journal, runId, resolutions: { doubt: { action: "fail", by } } }),
      () => resume(sealed, { journal, runId, migrate: { by } }),
      () => runs.answer(sealed, answers),
      () => runs.cancel(runId, { by }),
    ]) {
      await expect(attempt()).rejects.toMatchObject({ code: "options_invalid" });
    }
    expect(await listRuns(journal)).toEqual(before);
  });

  test("a run that was stored with a longer id and labels goes on, is found, and is deleted", async () => {
    const journal = open();
    await execute(sealed, {}, { journal, runId: "model" });
    const labels = { ...labelsOf(100), size: "x".repeat(5000) };
    const [runId, other] = ["a".repeat(1000), "b".repeat(1000)] as const;
    for (const id of [runId, other]) {
      const lease = await journal.create({ runId: id, graph: "ids", labels }, await journal.read("model"));
      await lease.release();
    }
    await journalRuns(journal).send(sealed, { runId, ...news });
    const run = await resume(sealed, { journal, labels, ...(await answering(journal, runId, "ann")) });
    expect(run.status).toBe("completed");
    expect(await pruneRuns(journal, { before: new Date(Date.now() + 60_000), labels })).toEqual([runId]);
    await deleteRun(journal, other);
    expect((await listRuns(journal)).items).toMatchObject([{ runId: "model" }]);
  });
}
