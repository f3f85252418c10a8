import { copyFileSync } from "node:fs";
import { listRuns, readRun, resume } from "pactgraph";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { describe, expect, onTestFinished, test } from "vitest";
import { deskCases } from "./fixtures/desk.cases.ts";
import { INPUT, invoice } from "./fixtures/format-1.graph.ts";
import { shopCases } from "./fixtures/shop.cases.ts";
import { site, soleId } from "./support/site.ts";

const total = 2n ** 71n + 5n;
const output = {
  due: INPUT.due,
  prices: INPUT.prices,
  lines: [
    ["tea", 2n ** 70n],
    ["crème", 5n],
    ["tea", 2n ** 70n],
  ],
  total,
  receipt: `${total} by 2031-02-03T04:05:06.789Z`,
};

function openCopy() {
  const ran: string[] = [];
  return { journal: copyOf("format-1.db"), ran, sealed: invoice((name) => ran.push(name)) };
}

describe("a database of format 1", () => {
  test("lists its runs", async () => {
    expect((await listRuns(openCopy().journal)).items).toMatchObject([
      { runId: "in-doubt", graph: "invoice" },
      { runId: "suspended", status: "suspended" },
      { runId: "completed", status: "completed", labels: { team: "accounts" } },
    ]);
  });

  test("gives the completed run's exact output, and runs nothing", async () => {
    const { journal, sealed, ran } = openCopy();
    expect(await resume(sealed, { journal, runId: "completed" })).toEqual(expect.objectContaining({ output }));
    expect(ran).toEqual([]);
  });

  test("takes the answer that the suspended run waits for inside a subgraph", async () => {
    const { journal, sealed, ran } = openCopy();
    const stored = await readRun(journal, "suspended");
    expect(stored.waiting).toMatchObject([{ kind: "question", node: "review/approve", prompt: `Pay ${total}?` }]);
    const run = await resume(sealed, { journal, runId: "suspended", answers: { [soleId(stored)]: { value: true } } });
    expect(run).toEqual(expect.objectContaining({ output }));
    expect(ran).toEqual(["pay"]);
  });

  test("lets a worker go on with that run, although its release had no queue and no mail", async () => {
    const { journal, sealed, ran } = openCopy();
    const runs = journalRuns(journal, { pollMs: 20 });
    const answers = { [soleId(await readRun(journal, "suspended"))]: { value: true } };
    await runs.answer(sealed, { runId: "suspended", answers });
    const worker = await journalWorker({ journal, graphs: [sealed], pollMs: 20 });
    void worker.run();
    onTestFinished(worker.shutdown);
    expect(await runs.result(sealed, "suspended")).toEqual(expect.objectContaining({ output }));
    expect(ran).toEqual(["pay"]);
  });

  test("keeps the killed run in doubt until it is resolved", async () => {
    const { journal, sealed, ran } = openCopy();
    // The stored lease ended by the clock of the machine that wrote the file, which may be ahead of this one.
    const doubted = await resume(sealed, { journal, runId: "in-doubt", takeOver: true });
    expect(doubted).toMatchObject({ status: "suspended", waiting: [{ kind: "in-doubt", node: "pay" }] });
    const id = soleId(await readRun(journal, "in-doubt"));
    const resolutions = { [id]: { action: "complete", writes: { receipt: output.receipt } } as const };
    const run = await resume(sealed, { journal, runId: "in-doubt", resolutions });
    expect(run).toEqual(expect.objectContaining({ output }));
    expect(ran).toEqual([]);
  });
});

function copyOf(name: string) {
  const { db, open } = site();
  copyFileSync(new URL(`fixtures/${name}`, import.meta.url), db);
  return open();
}

describe("agents, maps and forks in a database of format 1", () => deskCases(() => copyOf("desk-1.db")));
describe.each(["shop-2.db", "shop-2-plan-apart.db"])(
  "waits, undos, queued runs and a thread in %s, of format 2",
  (name) => shopCases(() => copyOf(name)),
);
