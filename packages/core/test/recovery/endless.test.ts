// A loop that serves for ever: a round costs the same however many came before, and nothing of them is lost.
import { DefiniteError, encodeRecord, IDEMPOTENT, key, parallel, race } from "pactgraph";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { range } from "../gates.ts";
import { js, type Loose, step } from "../plain.ts";
import { dyingAt, store, tapped } from "./stored.ts";

const state = { round: key(z.number(), { default: 0 }), goal: key(z.number(), { default: 0 }) };
const latestFirst = (rounds: number) => range(rounds).map((index) => rounds - index);

/** Each message names the round up to which the loop is to go. A negative one makes it fail, and 0 ends it. */
function loop({ contract = {}, undoes = true } = {}) {
  const undone: number[] = [];
  const get = js.receive(state, {
    topic: "goal",
    payload: z.number(),
    writes: ["goal"],
    apply: (goal, { exit }) => exit.done({ goal }),
  });
  const act = step(state, {
    reads: ["round", "goal"],
    writes: ["round"],
    contract: { ...IDEMPOTENT, ...contract },
    run({ round, goal }, { exit }) {
      if (goal < 0) throw new DefiniteError("Declined.");
      return exit.done({ round: round + 1 });
    },
  });
  const undo = step(state, { reads: ["round"], run: ({ round }, { exit }) => exit.done(void undone.push(round)) });
  const graph = js.graph(state, {
    name: "loop",
    nodes: { get, act },
    start: "get",
    edges: {
      get: [{ when: ({ goal }: Loose) => goal === 0, to: "done" }, "act"],
      act: [{ when: ({ round, goal }: Loose) => round < goal, to: "act" }, "get"],
    },
    maxVisits: Infinity,
    ...(undoes && { undo: { act: undo } }),
  });
  return { graph, sealed: js.seal(graph), undone };
}

const around = (inner: Loose, spec = {}) =>
  js.seal(js.graph(state, { name: "around", nodes: { inner }, start: "inner", edges: { inner: "done" }, ...spec }));

async function served(sealed: Loose) {
  const { journal, resume } = store();
  const runs: Loose = journalRuns(journal);
  let rested = () => {};
  const worker = await journalWorker({
    journal,
    graphs: [sealed],
    onEvent: ({ type }) => type === "run-end" && rested(),
  });
  onTestFinished(() => worker.shutdown());
  void worker.run();
  const untilRest = (act: () => unknown) => Promise.all([new Promise<void>((done) => (rested = done)), act()]);
  await untilRest(() => runs.start(sealed, {}, { runId: "r" }));
  const goTo = (payload: number) => untilRest(() => runs.send(sealed, { runId: "r", topic: "goal", payload }));

  /** The characters of snapshots and records that are read for the 20 rounds after this one, with a message each. */
  async function readAfter(round: number): Promise<number> {
    await goTo(round);
    const [records, snapshots] = [vi.spyOn(journal, "read"), vi.spyOn(journal, "readSnapshot")];
    for (const more of range(20)) await goTo(round + more + 1);
    const texts = [
      ...records.mock.results.flatMap(({ value }: Loose) => value.map(encodeRecord)),
      ...snapshots.mock.results.map(({ value }: Loose) => value?.body ?? ""),
    ];
    vi.restoreAllMocks();
    return texts.join("").length;
  }
  return { journal, runs, worker, resume, goTo, readAfter };
}

const CHECKPOINTS = { contract: { checkpointPolicy: "required" } };

test.each([
  ["nothing else", () => loop({ undoes: false }).sealed],
  ["an undo", () => loop().sealed],
  ["an undo, in a subgraph", () => around(loop().graph)],
  ["a checkpoint", () => loop({ ...CHECKPOINTS, undoes: false }).sealed],
])("with %s, a message reads no more after 1,500 rounds than after 150", async (_, make) => {
  const { readAfter } = await served(make());
  const early = await readAfter(150);
  expect(await readAfter(1500)).toBeLessThan(1.5 * early);
});

describe("a long loop undoes each round, the latest first,", () => {
  test("when it is cancelled for good on a worker", async () => {
    const { sealed, undone } = loop();
    const { runs, goTo } = await served(sealed);
    for (const goal of [200, 400, 401]) await goTo(goal);
    await runs.cancel("r", { final: true });
    const run = await runs.result(sealed, "r");
    expect([run.status, run.undone.length, undone]).toEqual(["cancelled", 401, latestFirst(401)]);
  });

  test.each([
    ["before it has begun to undo", (journal: Loose) => dyingAt(journal, "undoing")],
    ["after its first undos", (journal: Loose) => dyingAfter(journal, 3)],
    ["near its last undo", (journal: Loose) => dyingAfter(journal, 390)],
  ])("when it is cancelled for good, and its owner dies %s", async (_, dying) => {
    const { sealed, undone } = loop();
    const { journal, runs, worker, resume, goTo } = await served(sealed);
    await goTo(400);
    await worker.shutdown();
    await runs.cancel("r", { final: true });
    expect(await resume(sealed, { journal: dying(journal) })).toMatchObject({ error: { code: "journal_failed" } });
    const run = await resume(sealed);
    // The undo whose result was lost is replay-safe, and so runs again.
    expect([run.status, run.undone.length, [...new Set(undone)]]).toEqual(["cancelled", 400, latestFirst(400)]);
    expect(undone.length).toBeLessThanOrEqual(401);
  });

  test.each([
    ["at the root", (graph: Loose) => js.seal(graph)],
    ["in a subgraph with an error route", (graph: Loose) => around(graph, { onError: { inner: "done" } })],
    ["in a branch", (graph: Loose) => around(parallel({ graph, idle: step(state) }))],
  ])("when it fails %s", async (_, place) => {
    const { graph, undone } = loop();
    const { goTo } = await served(place(graph));
    for (const goal of [200, 400, -1]) await goTo(goal);
    expect(undone).toEqual(latestFirst(400));
  });

  test("when it has finished, and its parent then fails", async () => {
    const { graph, undone } = loop();
    const fail = step(state, { run: () => Promise.reject(new Error("no")) });
    const { goTo } = await served(
      around(graph, { nodes: { inner: graph, fail }, edges: { inner: "fail", fail: "done" } }),
    );
    for (const goal of [400, 0]) await goTo(goal);
    expect(undone).toEqual(latestFirst(400));
  });

  test("when it loses a race", async () => {
    const { graph, undone } = loop();
    const stop = js.receive(state, { topic: "stop", payload: z.null(), apply: (_, { exit }) => exit.done() });
    const sealed = around(race({ graph, stop }), { edges: { inner: { graph: "done", stop: "done" } } });
    const { runs, goTo } = await served(sealed);
    await goTo(400);
    await runs.send(sealed, { runId: "r", topic: "stop", payload: null });
    expect([(await runs.result(sealed, "r")).status, undone]).toEqual(["completed", latestFirst(400)]);
  });
});

test("a result lists every checkpoint of a worker's run, from resume as from a client", async () => {
  const { sealed } = loop(CHECKPOINTS);
  const { runs, resume, worker, goTo } = await served(sealed);
  const ids = ({ checkpoints }: Loose) => checkpoints.map(({ id }: Loose) => id);
  const all = range(401).map((index) => `cp${index + 1}`);
  for (const goal of [200, 400, 401]) await goTo(goal);
  expect(ids(await runs.resume(sealed, { runId: "r" }))).toEqual(all);
  await goTo(0);
  await worker.shutdown();
  expect([ids(await runs.result(sealed, "r")), ids(await resume(sealed))]).toEqual([all, all]);
});

test("so does a resume that drives the run on from a worker's snapshot", async () => {
  const { sealed } = loop(CHECKPOINTS);
  const { runs, resume, worker, goTo } = await served(sealed);
  await goTo(400);
  await worker.shutdown();
  await runs.send(sealed, { runId: "r", topic: "goal", payload: 402 });
  expect((await resume(sealed)).checkpoints).toMatchObject(range(402).map((index) => ({ id: `cp${index + 1}` })));
});

/** The journal, until so many undos have finished. */
function dyingAfter(journal: Loose, undos: number) {
  let left = undos;
  return tapped(journal, (records) => {
    left -= records.filter(({ type, node }) => type === "finished" && node === "act/undo").length;
    if (left < 0) throw new Error("disk full");
  });
}
