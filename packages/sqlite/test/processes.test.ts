import Database from "better-sqlite3";
import { listRuns, readRun } from "pactgraph";
import { describe, expect, onTestFinished, test } from "vitest";
import { ROUNDS } from "./support/graphs.ts";
import { site, soleId } from "./support/site.ts";

const payment = { graph: "payment", runId: "r" } as const;
const PATIENTLY = { timeout: 30_000, interval: 10 };

describe("a process killed between an effect and its record", () => {
  test.each([
    ["complete", "completed", ["prepare", "pay", "receipt"]],
    ["retry", "completed", ["prepare", "pay", "pay", "receipt"]],
    ["fail", "failed", ["prepare", "pay"]],
  ] as const)("leaves a doubt that only a resolution moves: %s", async (action, status, expected) => {
    const { worker, ran } = site();
    const [doomed, heir] = await Promise.all([worker(), worker()]);
    const death = await doomed.order({ ...payment, call: "execute", after: { node: "pay", signal: "SIGKILL" } });
    expect(death.status).toBe("SIGKILL");

    const found = await heir.order({ ...payment, call: "resume", takeOver: true });
    expect(found).toMatchObject({
      status: "suspended",
      waiting: [{ kind: "in-doubt", node: "pay", cause: { code: "interrupted" } }],
    });
    expect(await heir.order({ ...payment, call: "resume" })).toEqual(found);
    expect(ran("r")).toEqual(["prepare", "pay"]);

    const resolutions = { [soleId(found)]: { action } };
    expect(await heir.order({ ...payment, call: "resume", resolutions })).toMatchObject({ status });
    expect(ran("r")).toEqual(expected);
  });
});

describe("questions", () => {
  test("of two processes that answer together, one wins and the other gets an error", async () => {
    const { worker, ran, open } = site();
    const [first, second] = await Promise.all([worker(), worker()]);
    const journal = open();
    for (let round = 0; round < 100; round++) {
      const run = { graph: "approval", runId: `round ${round}` } as const;
      const id = soleId(await (round % 2 ? first : second).order({ ...run, call: "execute" }));
      const [yes, no] = await Promise.all([
        first.order({ ...run, call: "resume", answers: { [id]: { value: true } } }),
        second.order({ ...run, call: "resume", answers: { [id]: { value: false } } }),
      ]);
      const approved = yes.status === "completed";
      expect([yes.status, no.status].sort()).toEqual(["completed", "thrown"]);
      expect((approved ? no : yes).code).toMatch(/^(run_busy|answer_stale)$/);
      expect(ran(run.runId)).toEqual(["prepare", approved ? "pay" : "refuse"]);
      const answers = (await journal.read(run.runId)).filter(({ type }) => type === "answered");
      expect(answers).toMatchObject([{ value: approved }]);
    }
  });

  test("one that is two subgraphs deep is answered from a new process, and nothing runs again", async () => {
    const { worker, ran } = site();
    const [first, second] = await Promise.all([worker(), worker()]);
    const run = { graph: "nested", runId: "r" } as const;
    const asked = await first.order({ ...run, call: "execute" });
    first.signal("SIGKILL");
    expect(asked.waiting).toMatchObject([{ kind: "question", node: "inner/inner/ask", prompt: "Pay?" }]);

    const answers = { [soleId(asked)]: { value: true } };
    expect(await second.order({ ...run, call: "resume", answers })).toMatchObject({ status: "completed" });
    expect(ran("r")).toEqual(["enter outer", "enter middle", "prepare", "pay", "leave middle", "leave outer"]);
  });
});

describe("leases", () => {
  test.each([
    ["cannot start an effect", "prepare", "completed", ["prepare", "prepare", "pay", "receipt"]],
    ["cannot record a result", "pay", "suspended", ["prepare", "pay"]],
  ])("a stopped owner that is taken over and then continued %s", async (_, node, status, expected) => {
    const { worker, ran, open } = site();
    const [stalled, heir] = await Promise.all([worker(), worker()]);
    const stalling = stalled.order({ ...payment, call: "execute", after: { node, signal: "SIGSTOP" } });
    await expect.poll(() => ran("r"), PATIENTLY).toContain(node);
    expect(await heir.order({ ...payment, call: "resume", takeOver: true })).toMatchObject({ status });
    const journal = open();
    const before = await readRun(journal, "r");

    // The log is written just before the process stops itself, so one SIGCONT could come too early.
    const waking = setInterval(() => stalled.signal("SIGCONT"), 10);
    expect(await stalling.finally(() => clearInterval(waking))).toMatchObject({ status: "failed", code: "run_busy" });
    expect(ran("r")).toEqual(expected);
    expect(await journal.summary("r")).toMatchObject({ status, length: before.length });
  });

  test("a dead owner's run is busy while its lease lasts", async () => {
    const { worker, open } = site();
    const [doomed, heir] = await Promise.all([worker({ leaseMs: 600_000 }), worker()]);
    await doomed.order({ ...payment, call: "execute", after: { node: "prepare", signal: "SIGKILL" } });
    expect(await heir.order({ ...payment, call: "resume" })).toMatchObject({ status: "thrown", code: "run_busy" });
    expect(await open().summary("r")).toMatchObject({ status: "running" });
  });

  test("once the lease has run out, the run is interrupted and anyone may resume it", async () => {
    const { worker, open, ran } = site();
    const [doomed, heir] = await Promise.all([worker({ leaseMs: 100 }), worker()]);
    await doomed.order({ ...payment, call: "execute", after: { node: "prepare", signal: "SIGKILL" } });
    const journal = open();
    const interrupted = async () => (await listRuns(journal, { status: ["interrupted"] })).items;
    await expect.poll(interrupted, PATIENTLY).toMatchObject([{ runId: "r" }]);
    expect(await heir.order({ ...payment, call: "resume" })).toMatchObject({ status: "completed" });
    expect(ran("r")).toEqual(["prepare", "prepare", "pay", "receipt"]);
  });

  test("an owner keeps its run through a node that outlasts the lease", async () => {
    const { worker, ran, db } = site();
    const leaseMs = 1500;
    const [owner, rival] = await Promise.all([worker({ leaseMs }), worker()]);
    void owner.order({ ...payment, call: "execute", after: { node: "pay" } });
    await expect.poll(() => ran("r"), PATIENTLY).toContain("pay");
    const file = new Database(db);
    onTestFinished(() => void file.close());
    const leaseEnd = () => file.prepare("SELECT lease_until FROM runs").pluck().get() as number;
    // Only a renewal that was made after the first term had ended reaches this far.
    const secondTermEnd = leaseEnd() + leaseMs;
    await expect.poll(leaseEnd, PATIENTLY).toBeGreaterThan(secondTermEnd);
    expect(await rival.order({ ...payment, call: "resume" })).toMatchObject({ status: "thrown", code: "run_busy" });
  });
});

test("eight processes that start together on a new file drive 1,000 runs: none lost, doubled or refused", async () => {
  const { worker, lines, open } = site();
  const workers = await Promise.all(Array.from({ length: 8 }, () => worker()));
  const ids = Array.from({ length: 1000 }, (_, index) => `run ${index}`);
  const queue = ids.values();
  await Promise.all(
    workers.map(async ({ order }) => {
      for (const runId of queue) {
        const asked = await order({ call: "execute", graph: "approval", runId });
        expect(asked).toEqual({ status: "suspended", waiting: [expect.anything()] });
        const answers = { [soleId(asked)]: { value: true } };
        const ended = await order({ call: "resume", graph: "approval", runId, answers });
        expect(ended).toEqual({ status: "completed", waiting: [] });
      }
    }),
  );

  expect(lines().sort()).toEqual(ids.flatMap((id) => [`${id}:prepare`, `${id}:pay`]).sort());
  const journal = open();
  const { items } = await listRuns(journal, { status: ["completed"], limit: 1000 });
  expect(items.map(({ runId }) => runId).sort()).toEqual(ids.toSorted());
  const counts = await Promise.all(ids.map(async (id) => (await journal.read(id)).length));
  expect(new Set(counts).size).toBe(1);
});

// The caps differ so that the write which fails is an intent under some, and a result under others.
test.each([300, 324, 348, 372])(
  "a disk that is full at %i blocks stops the run, and it resumes",
  async (fileBlocks) => {
    const { worker, ran, open } = site();
    open().close();
    const [cramped, roomy] = await Promise.all([worker({ fileBlocks, leaseMs: 100 }), worker()]);
    const run = { graph: "bulky", runId: "r" } as const;
    const stopped = await cramped.order({ ...run, call: "execute" });
    expect(stopped).toMatchObject({ status: "failed", code: "journal_failed" });
    expect(stopped.message).toMatch(/failed: disk.*resume the run/);
    const intents = (await open().read("r")).filter(({ type }) => type === "intended");
    expect(intents.length).toBeGreaterThan(0);
    expect(ran("r")).toHaveLength(intents.length);

    let ended = await roomy.order({ ...run, call: "resume", takeOver: true });
    if (ended.status === "suspended") {
      const writes = { round: intents.length, ballast: "" };
      const resolutions = { [soleId(ended)]: { action: "complete", outcome: "again", writes } as const };
      ended = await roomy.order({ ...run, call: "resume", resolutions });
    }
    expect(ended.status).toBe("completed");
    expect(ran("r")).toEqual(Array.from({ length: ROUNDS }, (_, round) => `send ${round}`));
  },
);
