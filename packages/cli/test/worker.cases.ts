// The commands around a worker, each in a process of its own, on any journal.
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { type Journal, readRun, seal } from "pactgraph";
import { journalRuns } from "pactgraph/runs";
import { expect, onTestFinished, test, vi } from "vitest";
import ask from "./modules/ask.ts";
import ship from "./modules/ship.ts";
import { type project, UNSAFE } from "./project.ts";

const sealed = seal(ship.graph);
export const soon = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** `open` gives a new journal, and the flags that name it. */
export function workerCases(here: ReturnType<typeof project>, open: () => { journal: Journal; flags: string[] }) {
  const { start, json, save, read, cwd } = here;

  function setUp() {
    const { journal, flags } = open();
    const runs = journalRuns(journal, { pollMs: 20 });
    const ran = (order: string) => read(`${order}.log`).trimEnd().split("\n");
    return {
      journal,
      runs,
      ran,
      command: (...args: string[]) => json(...args, ...flags),
      /** Starts a run whose nodes are held or broken as given. */
      begin(...marks: string[]) {
        const order = crypto.randomUUID();
        for (const mark of marks) save(`${order}.${mark}`, "");
        return runs.start(sealed, { order }, { runId: order, labels: { module: "ship.ts" } });
      },
      free: (order: string, name: string) => rmSync(join(cwd, `${order}.hold-${name}`)),
      reached: (order: string, name: string) => soon(() => expect(ran(order).join()).toContain(name)),
      openItem: (runId: string, kind: string) =>
        soon(async () => {
          const waiting = await runs.waiting(runId);
          expect(waiting).toMatchObject([{ kind }]);
          return waiting[0]?.id as string;
        }),
      worker(...args: string[]) {
        const child = start("worker", ...args, ...flags);
        const output = { stdout: "", stderr: "" };
        for (const name of ["stdout", "stderr"] as const) child[name].on("data", (data) => (output[name] += data));
        const exited = once(child, "close").then(([code]) => code);
        onTestFinished(async () => {
          child.kill("SIGKILL");
          await exited;
        });
        return { child, output, exited };
      },
    };
  }

  test("a worker drains on SIGTERM, and the next one goes on", async () => {
    const { journal, runs, worker, begin, reached, free, openItem, ran } = setUp();
    const order = await begin("hold-reserve");
    const first = worker("ship.ts", "ask.ts", "--concurrency", "2");
    await reached(order, "reserve");
    expect(await runs.execute(ask.graph, { text: "Word?" })).toMatchObject({ waiting: [{ prompt: "Word?" }] });
    first.child.kill("SIGTERM");
    await soon(() => expect(first.output.stderr).toContain("Stopping"));
    free(order, "reserve");
    expect(await first.exited).toBe(0);
    expect(await readRun(journal, order)).toMatchObject({
      status: "suspended",
      waiting: [],
      steps: [{ node: "reserve" }],
    });
    const entries = first.output.stdout
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line));
    expect(entries[0]).toMatchObject({ level: 30, msg: "Worker started", graphs: ["ship"], concurrency: 2 });
    expect(entries).toContainEqual(expect.objectContaining({ msg: "Run started", runId: order }));
    expect(entries.at(-1)).toMatchObject({ msg: "Worker stopped" });

    const second = worker("ship.ts", "--log-level", "silent");
    await openItem(order, "question");
    await reached(order, "pack");
    expect(ran(order)).toEqual([`reserve ${first.child.pid}`, `pack ${second.child.pid}`]);
    expect(second.output.stdout).toBe("");
  });

  test("answer, resolve and cancel reach a run that a worker owns, and run no node themselves", async () => {
    const { journal, runs, worker, command, begin, reached, free, openItem, ran } = setUp();
    const { child, output } = worker("ship.ts");
    const order = await begin("hold-pack", "break-pay");
    const question = await openItem(order, "question");
    expect(command("answer", order, question, "bad")).toMatchObject({ exit: 2, error: { code: "answer_invalid" } });
    expect(command("answer", order, question, "yes", "--by", "ana")).toMatchObject({ exit: 0, status: "running" });
    expect(command("answer", order, question, "no")).toMatchObject({ exit: 2, error: { code: "answer_stale" } });
    const doubt = await openItem(order, "in-doubt");
    expect(command("resolve", order, doubt, "complete")).toMatchObject({ exit: 0, status: "running" });
    // A cancel would overtake a resolution that the worker has yet to take. `readRun` shows it before that.
    await soon(async () => expect((await journal.read(order)).map(({ type }) => type)).toContain("resolved"));

    expect(command("cancel", order, "--by", "bo")).toMatchObject({ exit: 0, commands: [] });
    expect((await runs.result(sealed, order)).status).toBe("cancelled");
    free(order, "pack");
    expect(await runs.resume(sealed, { runId: order })).toMatchObject({ output: { word: "yes" } });
    expect((await readRun(journal, order)).incidents).toMatchObject([
      { type: "answered", by: "ana" },
      { type: "doubted" },
      { type: "resolved" },
      { type: "cancelled", by: "bo" },
    ]);

    const resting = await begin();
    const late = await openItem(resting, "question");
    await soon(async () =>
      expect(await journal.queue?.entry(resting)).toMatchObject({ status: "suspended", owned: false }),
    );
    expect(command("answer", resting, late, "yes").exit).toBe(0);
    await reached(resting, "pay");
    expect(new Set([...ran(order), ...ran(resting)].map((line) => line.split(" ")[1]))).toEqual(
      new Set([`${child.pid}`]),
    );
    expect(output.stdout).not.toMatch(UNSAFE);
  });

  test("without a worker, a cancelled run takes no late answer, and a final cancel leaves the undoing to resume", () => {
    const { command, ran } = setUp();
    const order = crypto.randomUUID();
    const { waiting } = command("run", "ship.ts", "--run-id", order, "--input", JSON.stringify({ order }));
    expect(command("cancel", order)).toMatchObject({ exit: 0, status: "cancelled" });
    expect(command("answer", order, waiting[0].id, "yes")).toMatchObject({ exit: 2, error: { code: "run_ended" } });
    expect(command("show", order).commands).toEqual([expect.stringContaining(" resume ")]);
    expect(command("cancel", order, "--final")).toMatchObject({
      exit: 0,
      commands: [expect.stringContaining("resume")],
    });
    expect(command("resume", order)).toMatchObject({ exit: 1, status: "cancelled", undone: ["reserve"], commands: [] });
    expect(command("cancel", order, "--final")).toMatchObject({ exit: 0, status: "cancelled", commands: [] });
    expect(ran(order).map((line) => line.split(" ")[0])).toEqual(["reserve", "pack", "release"]);
    expect(command("cancel", "nobody")).toMatchObject({ exit: 2, error: { code: "run_not_found" } });
  });

  return setUp;
}
