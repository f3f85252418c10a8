// What a journal with tables keeps of plans, choices and streamed text.
import { deleteRun, deleteThread, execute, type Journal, pruneRuns, readRun } from "pactgraph";
import { expect, test } from "vitest";
import { plain } from "./graphs.ts";
import { journalService } from "./service.ts";
import { codeOf, soon } from "./suite.ts";
import { all, idle, type Step, speaking, talk, textsIn } from "./talking.ts";

/** An empty store, for one test. */
export interface Tables {
  /** A journal that knows nothing yet, as that of another process. */
  open(): Journal;
  /** The name of a table in SQL. */
  table(name: string): string;
  /** SQL for the size of a row's events. */
  readonly eventBytes: string;
  query(sql: string): Promise<Record<string, unknown>[]>;
}

export function storedSizeCases(setUp: () => Tables) {
  function stored() {
    const tables = setUp();
    const { open, table, query } = tables;
    const bodies = async (name: string) =>
      (await query(`SELECT body FROM ${table(name)}`)).map(({ body }) => body as string);
    return { ...tables, bodies, journal: open() };
  }

  test("a reply's stored events take at most three times its text, once it has ended", async () => {
    const { journal, bodies, query, table, eventBytes } = stored();
    const { runs, serve, clock } = journalService(journal);
    // No word comes twice, so that compression has little to gain.
    const words = [...Array(1000).keys()].map((index) => `${((index * 7919) % 46_656).toString(36)} `);
    const untilStored = (count: number) => () =>
      soon(async () => expect((await bodies("events")).length).toBeGreaterThan(count));
    const steps = words.flatMap((word, index): Step[] => [
      word,
      index % 100 === 50 ? untilStored(Math.floor(index / 100)) : () => clock.advance(index % 40),
    ]);
    await Promise.all([idle(journal), serve([talk], speaking(() => steps).options)]);
    const runId = await runs.start(talk, { said: "a" }, { thread: "t" });
    expect(textsIn((await all(runs.watch(runId))).map(({ event }) => event))).toEqual(words);
    const [stores] = await query(`SELECT sum(${eventBytes}) AS bytes FROM ${table("events")}`);
    expect(Number(stores?.bytes)).toBeGreaterThan(words.length);
    expect(Number(stores?.bytes)).toBeLessThanOrEqual(3 * words.join("").length);
  });

  test("a plan and its choices are stored once, and go with the last run that needs them", async () => {
    const { journal, open, bodies } = stored();
    const { runs, serve } = journalService(journal);
    const { options } = speaking();
    await serve([talk], options);
    const queued = [await runs.execute(talk, { said: "a" }), await runs.execute(talk, { said: "b" })];
    // Their plan, which had no choices yet, and the choices of their worker.
    expect(await bodies("parts")).toHaveLength(2);
    for (const said of ["c", "d"]) await execute(talk, { said }, { ...options, journal: open(), thread: "t" });
    await execute(plain(), { n: 1 }, { journal, runId: "other" });
    expect(await bodies("parts")).toHaveLength(4);

    await deleteRun(journal, queued[0]?.runId as string);
    expect(await bodies("parts")).toHaveLength(4);
    expect(await readRun(open(), queued[1]?.runId as string)).toMatchObject({ output: { log: ["re b"] } });
    await deleteRun(journal, queued[1]?.runId as string);
    expect(await bodies("parts")).toHaveLength(2);
    await deleteThread(journal, "t");
    expect(await bodies("parts")).toHaveLength(1);
    await pruneRuns(journal, { before: new Date(Date.now() + 1000) });
    expect(await bodies("parts")).toEqual([]);
  });

  test("a run is stored whole after another process has deleted the last run with its plan", async () => {
    const { journal, open } = stored();
    const sealed = plain();
    await execute(sealed, { n: 1 }, { journal, runId: "first" });
    await deleteRun(open(), "first");
    await execute(sealed, { n: 2 }, { journal, runId: "second" });
    expect(await readRun(open(), "second")).toMatchObject({ output: { n: 4 } });
  });

  test("runs that race with the deletion of their plan are all stored whole", async () => {
    const { open } = stored();
    const sealed = plain();
    async function runAndDelete(journal: Journal) {
      for (let n = 0; n < 40; n++) {
        const { runId } = await execute(sealed, { n }, { journal });
        expect(await readRun(journal, runId)).toMatchObject({ output: { n: 2 * n } });
        await deleteRun(journal, runId);
      }
    }
    await Promise.all([open(), open(), open()].map(runAndDelete));
  });

  test.for([
    ["altered", (parts: string) => `UPDATE ${parts} SET body = replace(body, 'single-shot', 'replay-safe')`],
    ["missing", (parts: string) => `DELETE FROM ${parts}`],
  ] as const)("a run whose plan is %s is refused", async ([, damage]) => {
    const { journal, open, table, query } = stored();
    await execute(plain(), { n: 1 }, { journal, runId: "run" });
    await query(damage(table("parts")));
    expect(await codeOf(readRun(open(), "run"))).toBe("journal_unreadable");
  });
}
