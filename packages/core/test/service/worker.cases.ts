// What a worker takes, and what it leaves, on any journal.
import {
  createRegistry,
  execute,
  graph,
  type Journal,
  key,
  type Mailbox,
  model,
  node,
  readRun,
  resume,
  seal,
} from "pactgraph";
import { listUnservable } from "pactgraph/runs";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { type Act, approval, ask, effect, nap, plain, probe, state, step } from "./graphs.ts";
import { journalService } from "./service.ts";
import { answering, codeOf, firstId, soon } from "./suite.ts";

/** Asks, and then runs a node that is named after the version. */
function desk(version: number, act: Parameters<typeof step>[0] = () => {}) {
  const last = `v${version}`;
  const spec = { nodes: { ask: ask(), [last]: step(act, last) }, start: "ask", edges: { ask: last, [last]: "done" } };
  return seal(graph(state, { name: "desk", version, ...spec } as never));
}

const brain = model("brain");
const think = node(state, {
  contract: { requiredCapabilities: [brain] },
  async run(_, { exit, use }) {
    for await (const _ of use(brain)({ messages: [] }));
    return exit.done();
  },
});
const thinking = seal(
  graph(state, {
    name: "thinking",
    nodes: { ask: ask(), think },
    start: "ask",
    edges: { ask: "think", think: "done" },
  }),
);

/** Reserves, which can be undone, and pays or else makes an excuse. */
const purchase = (act: Act) =>
  seal(
    graph(state, {
      name: "purchase",
      nodes: { reserve: effect(act, "reserve"), pay: effect(act, "pay"), excuse: step(act, "excuse") },
      undo: { reserve: effect(act, "release") },
      start: "reserve",
      edges: { reserve: "pay", pay: "done", excuse: "done" },
      onError: { pay: "excuse" },
    }),
  );

/** Its only node is always left in doubt. */
function till(version: number, name: string, outcome: string) {
  const keys = { [name]: key(z.string(), { default: "none" }) };
  const pay = node(keys, {
    writes: [name],
    outcomes: [outcome],
    contract: { sideEffectClass: "external", idempotency: "single-shot" },
    run: () => Promise.reject(new Error("No reply.")),
  });
  const edges = { pay: { [outcome]: "done" } };
  return seal(graph(keys, { name: "till", version, output: [name], nodes: { pay }, start: "pay", edges } as never));
}

function withModel(id: string) {
  const fake = { ...fakeModel("brain", () => id), id };
  return { calls: fake.calls, options: { registry: createRegistry([fake]) } };
}

const reasons = async (journal: Journal) =>
  (await listUnservable(journal)).items.map(({ runId, reason }) => [runId, reason.code]);

export function workerCases(open: () => Journal) {
  test("a run is queued until a worker takes it", async () => {
    const { runs, journal, clock } = journalService(open());
    const labels = { tenant: "a" };
    const [now, later] = [
      await runs.start(plain(), { n: 1 }, { labels }),
      await runs.start(plain(), { n: 1 }, { delay: "1h" }),
    ];
    expect(await readRun(journal, now)).toMatchObject({ status: "suspended", labels, pending: [{ kind: "queued" }] });
    expect((await readRun(journal, later)).pending).toEqual([
      { kind: "queued", dueAt: new Date(clock.now() + 3_600_000) },
    ]);
  });

  test("a worker drives no more runs at once than it has places, and a sleeping run takes none", async () => {
    const { runs, serve, journal, clock } = journalService(open());
    const { act, hold } = probe();
    const [sealed, sleeping] = [plain(act), nap("3d")];
    await serve([sealed, sleeping], { concurrency: 1 });
    const asleep = await runs.execute(sleeping, { n: 1 });
    const double = hold("double");
    const [first, second] = [await runs.start(sealed, { n: 1 }), await runs.start(sealed, { n: 2 })];
    await double.reached;
    expect(
      (await Promise.all([first, second].map((id) => readRun(journal, id)))).map(({ status }) => status).sort(),
    ).toEqual(["running", "suspended"]);
    double.free();
    await clock.advance("3d");
    for (const runId of [first, second])
      expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
    expect(await runs.result(sleeping, asleep.runId)).toMatchObject({ status: "completed" });
  });

  test("a worker takes up runs that execute left waiting, and leaves failed ones alone", async () => {
    const { runs, serve, journal, clock } = journalService(open());
    const { act, broken, ran } = probe();
    const [failing, sleeping, asking] = [plain(act), nap("3d"), approval()];
    broken.add("double");
    await execute(failing, { n: 1 }, { journal, clock });
    const [asleep, asked] = [
      await execute(sleeping, { n: 1 }, { journal, clock }),
      await execute(asking, { n: 1 }, { journal, clock }),
    ];
    await runs.answer(asking, { runId: asked.runId, answers: answering(firstId(asked)) });
    await serve([failing, sleeping, asking]);
    await clock.advance("3d");
    expect(await runs.result(sleeping, asleep.runId)).toMatchObject({ status: "completed" });
    expect(await runs.result(asking, asked.runId)).toMatchObject({ status: "completed" });
    expect(ran).toEqual(["double"]);
  });

  describe.each([
    ["complete", []],
    ["retry", ["pay"]],
    ["fail", ["excuse"]],
  ] as const)("the resolution %s, which a worker finds together with a cancel", (action, next) => {
    async function resolveAndCancel(final: boolean) {
      const { runs, serve, journal } = journalService(open());
      const { act, ran, broken } = probe();
      const sealed = purchase(act);
      broken.add("pay");
      const run = await execute(sealed, {}, { journal });
      const { runId } = run;
      broken.clear();
      // With an owner in the way, both wait in the mail.
      const lease = await journal.acquire(runId, { takeOver: false });
      await runs.answer(sealed, { runId, resolutions: { [firstId(run)]: { action, by: "ana" } } });
      await runs.cancel(runId, { final });
      await lease.release();
      await serve([sealed]);
      return { runs, sealed, runId, ran, ended: await runs.result(sealed, runId) };
    }

    test("starts nothing, and counts once the run is resumed", async () => {
      const { runs, sealed, runId, ran, ended } = await resolveAndCancel(false);
      expect([ended.status, ran]).toEqual(["cancelled", ["reserve", "pay"]]);
      expect(await runs.resume(sealed, { runId })).toMatchObject({ status: "completed" });
      expect(ran).toEqual(["reserve", "pay", ...next]);
    });

    test("lets the undoing of a final cancel begin", async () => {
      const { ran, ended } = await resolveAndCancel(true);
      expect(ended).toMatchObject({ status: "cancelled", undone: ["reserve"] });
      expect(ran).toEqual(["reserve", "pay", "release"]);
    });
  });

  test.each([false, true])("an answer that a worker finds with a cancel pays nothing (final: %s)", async (final) => {
    const { runs, serve, journal } = journalService(open());
    const { act, ran } = probe();
    const sealed = approval(act);
    const run = await execute(sealed, { n: 1 }, { journal });
    const { runId } = run;
    const lease = await journal.acquire(runId, { takeOver: false });
    await runs.answer(sealed, { runId, answers: answering(firstId(run)) });
    await runs.cancel(runId, { final });
    await lease.release();
    await serve([sealed]);
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "cancelled" });
    expect(ran).not.toContain("pay");
    expect(await codeOf(runs.resume(sealed, { runId }))).toBe(final ? "run_ended" : "accepted");
    expect(ran).toEqual(["reserve", final ? "release" : "pay"]);
  });

  test("a run keeps its limits", async () => {
    const { runs, serve } = journalService(open());
    const sealed = approval();
    await serve([sealed]);
    const run = await runs.execute(sealed, { n: 1 }, { limits: { valueBytes: 100 } });
    const answers = answering(firstId(run), "long".repeat(100));
    expect(await codeOf(runs.answer(sealed, { runId: run.runId, answers }))).toMatch(/limit_exceeded|answer_invalid/);
  });

  test("a handover stops a node without effects at once, and leaves its run queued", async () => {
    const { runs, serve, journal } = journalService(open());
    const { act, hold, ran } = probe();
    const sealed = plain(act);
    const [worker, book] = [await serve([sealed]), hold("book")];
    const runId = await runs.start(sealed, { n: 1 });
    await book.reached;
    await worker.stop();
    expect(await readRun(journal, runId)).toMatchObject({
      status: "suspended",
      waiting: [],
      pending: [{ kind: "queued" }],
    });
    await serve([sealed]);
    expect(await runs.result(sealed, runId)).toMatchObject({ status: "completed" });
    expect(ran).toEqual(["double", "pay", "book", "book"]);
  });

  test("a run of a version that no worker holds is listed, and waits for one that does", async () => {
    const { runs, serve, journal } = journalService(open());
    const [v1, v2] = [desk(1), desk(2)];
    await serve([v2]);
    const old = await runs.start(v1, {});
    const current = await runs.execute(v2, {});
    expect(await reasons(journal)).toEqual([[old, "no_worker"]]);
    const worker = await serve([v1]);
    const run = await runs.resume(v1, { runId: old });
    expect(await reasons(journal)).toEqual([]);
    expect(await codeOf(runs.answer(v2, { runId: old, answers: answering(firstId(run)) }))).toBe("graph_changed");
    await worker.stop();
    expect(await reasons(journal)).toEqual([[old, "no_worker"]]);
    expect(current.status).toBe("suspended");
  });

  test("a worker with migrate adopts the runs of lower versions, and of no higher one", async () => {
    const { serve, journal, clock } = journalService(open());
    const { act, ran } = probe();
    const [v1, v2, v3] = [desk(1, act), desk(2, act), desk(3, act)];
    const { runs } = journalService(journal, [v1, v3]);
    const [lower, higher] = [await execute(v1, {}, { journal, clock }), await execute(v3, {}, { journal, clock })];
    for (const run of [higher, lower]) await runs.answer(v2, { runId: run.runId, answers: answering(firstId(run)) });
    await serve([{ graph: v2, migrate: {} }]);
    expect(await runs.result(v2, lower.runId)).toMatchObject({ status: "completed" });
    // It is not listed while the worker holds it, to find out which graph it follows.
    await soon(async () => expect(await reasons(journal)).toEqual([[higher.runId, "no_worker"]]));
    expect(ran).toEqual(["v2"]);
    await soon(async () =>
      expect(await codeOf(resume(v2, { journal, runId: higher.runId, migrate: {} }))).toBe("migration_invalid"),
    );
  });

  describe.each([
    ["renames its key", "proof", "paid", { keys: { receipt: "proof" } }],
    ["renames its outcome", "receipt", "settled", {}],
  ])("a result for a doubt, where a migration %s", (_, name, outcome, migrate) => {
    const [v1, v2] = [till(1, "receipt", "paid"), till(2, name, outcome)];
    const completing = (id: string, key: string) => ({
      [id]: { action: "complete", writes: { [key]: "R-1" } } as const,
    });

    test.each([false, true])("is migrated with the run (cancelled first: %s)", async (isCancelled) => {
      const { runs, serve, journal } = journalService(open());
      const run = await execute(v1, {}, { journal });
      const { runId } = run;
      await runs.answer(v1, { runId, resolutions: completing(firstId(run), "receipt") });
      if (isCancelled) await runs.cancel(runId).then(() => resume(v2, { journal, runId, migrate }));
      else await serve([{ graph: v2, migrate }]);
      expect(await runs.result(v2, runId)).toMatchObject({ output: { [name]: "R-1" } });
      expect(await readRun(journal, runId)).toMatchObject({ status: "completed", output: { [name]: "R-1" } });
    });

    test("is asked for again if it was checked before the migration, and stored after it", async () => {
      const journal = open();
      const { runs, serve } = journalService(journal);
      const run = await execute(v1, {}, { journal });
      const { runId } = run;
      const mailbox = journal.mailbox as Mailbox;
      const post = mailbox.post.bind(mailbox);
      vi.spyOn(mailbox, "post").mockImplementationOnce(async (...mail) => {
        await resume(v2, { journal, runId, migrate });
        return post(...mail);
      });
      await runs.answer(v1, { runId, resolutions: completing(firstId(run), "receipt") });
      await serve([v2]);
      await soon(async () => expect(await runs.waiting(runId)).toMatchObject([{ cause: { code: "graph_changed" } }]));
      const [again] = await runs.waiting(runId);
      const done = await runs.resume(v2, { runId, resolutions: completing(again?.id as string, name) });
      expect(done).toMatchObject({ output: { [name]: "R-1" } });
    });
  });

  test("a run keeps to the model that it chose, until migrate chooses again", async () => {
    const { runs, serve, journal } = journalService(open());
    const [before, after] = [withModel("model:old"), withModel("model:new")];
    const first = await serve([thinking], before.options);
    const run = await runs.execute(thinking, {});
    await first.stop();
    await serve([thinking], after.options);
    const goOn = runs.resume(thinking, { runId: run.runId, answers: answering(firstId(run)) });
    expect(await codeOf(goOn)).toBe("preflight_failed");
    expect(await reasons(journal)).toEqual([[run.runId, "preflight_failed"]]);
    await serve([{ graph: thinking, migrate: {} }], after.options);
    expect(await runs.result(thinking, run.runId)).toMatchObject({ status: "completed" });
    expect([before.calls.length, after.calls.length]).toEqual([0, 1]);
  });

  test("a run that makes no sense stops no worker, and hides no other run", async () => {
    const { runs, serve, journal, clock } = journalService(open());
    const sealed = plain();
    const damaged = { runId: "damaged", graph: "plain", labels: {}, fingerprint: sealed.fingerprint, version: 1 };
    await journal.queue.add(damaged, [{ type: "resumed", at: 0 }], { dueAt: clock.now() - 1, queue: false });
    await serve([sealed], { concurrency: 1 });
    expect(await runs.execute(sealed, { n: 1 })).toMatchObject({ status: "completed" });
    await soon(async () => expect(await reasons(journal)).toEqual([["damaged", "journal_unreadable"]]));
  });
}
