import { execute, type Journal } from "pactgraph";
import { postgresJournal } from "pactgraph/postgres";
import { journalRuns } from "pactgraph/runs";
import { afterEach, expect, test, vi } from "vitest";
import { connect, freshName } from "./support/database.ts";
import { INPUT, payroll } from "./support/payroll.ts";

const DAY = 86_400_000;
/** Far more than a round trip takes, and far less than any clock here is wrong by. */
const LEEWAY = 60_000;

afterEach(() => void vi.restoreAllMocks());

const trueTime = Date.now;
const setClockAhead = (ms: number) => vi.spyOn(Date, "now").mockImplementation(() => trueTime() + ms);
const isTrue = (time: number | undefined) => Math.abs(Number(time) - trueTime()) < LEEWAY;
const newJournal = (): Journal => postgresJournal(connect(), { schema: freshName() });

test.each([DAY, -DAY])("a machine whose clock is %i ms ahead stores the database's times", async (ms) => {
  setClockAhead(ms);
  const journal = newJournal();
  await execute(payroll(), INPUT, { journal, runId: "here" });
  await journalRuns(journal).start(payroll(), INPUT, { runId: "queued" });
  for (const { at } of await journal.read("here")) expect(at).toSatisfy(isTrue);
  expect((await journal.queue.entry("queued")).dueAt).toSatisfy(isTrue);
});

test("a clock that is set while the journal is open moves its time at no moment", async () => {
  const journal = newJournal();
  await journal.open();
  setClockAhead(DAY);
  expect(journal.now()).toSatisfy(isTrue);
  await journal.open();
  expect(journal.now()).toSatisfy(isTrue);
});

test("a machine that has slept has the database's time again before its next command", async () => {
  const steady = performance.now.bind(performance);
  const journal = newJournal();
  await journal.open();
  // The steady clock stands still in sleep, so afterwards it is behind the wall clock.
  vi.spyOn(performance, "now").mockImplementation(() => steady() - DAY);
  await journal.open();
  expect(journal.now()).toSatisfy(isTrue);
});

test("the time costs one statement a minute, however often it is read", async () => {
  const pool = connect();
  const journal = postgresJournal(pool, { schema: freshName() });
  await journal.open();
  const [query, steady] = [vi.spyOn(pool, "query"), performance.now.bind(performance)];
  for (const minutes of [0, 1, 2]) {
    const ms = minutes * 60_000;
    setClockAhead(ms);
    vi.spyOn(performance, "now").mockImplementation(() => steady() + ms);
    for (let count = 0; count < 100; count++) await Promise.all([journal.now(), journal.open()]);
    expect(query).toHaveBeenCalledTimes(minutes);
    expect(journal.now()).toSatisfy(isTrue);
  }
});
