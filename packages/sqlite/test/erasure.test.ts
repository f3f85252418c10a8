import { copyFileSync, existsSync, readFileSync } from "node:fs";
import Database from "better-sqlite3";
import { deleteRun, deleteThread, execute, graph, type Journal, key, listRuns, node, pruneRuns, seal } from "pactgraph";
import { journalMemory } from "pactgraph/memory";
import { journalRuns, journalWorker } from "pactgraph/runs";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { site } from "./support/site.ts";

const state = { text: key(z.string()), said: key(z.string(), { memoryClass: "thread", default: "" }) };
const echo = node(state, {
  reads: ["text"],
  writes: ["said"],
  run({ text }, { exit, emit }) {
    emit(text);
    return exit.done({ said: `You said ${text}` });
  },
});
const sealed = seal(
  graph(state, { name: "echo", input: ["text"], nodes: { echo }, start: "echo", edges: { echo: "done" } }),
);
const SECRET = "MY-DIAGNOSIS ".repeat(2000);
const everything = () => ({ before: new Date(Date.now() + 60_000) });

/** A journal that stays open, beside another connection. A large one is past the size at which it is rebuilt. */
function opened({ large = false, fixture = "", before = "" } = {}) {
  const { db, open } = site();
  if (fixture) copyFileSync(new URL(`fixtures/${fixture}`, import.meta.url), db);
  const raw = new Database(db);
  onTestFinished(() => void raw.close());
  raw.exec(before);
  const journal = open();
  if (large) raw.exec("CREATE TABLE ballast AS SELECT zeroblob(9 << 20)");
  const holds = (text: string) =>
    [db, `${db}-wal`].some((file) => existsSync(file) && readFileSync(file).includes(text));
  return { journal, raw, holds };
}

describe.each([
  ["a small file", false],
  ["a large file", true],
])("in %s", (_, large) => {
  test.each([
    ["deleteThread", (journal: Journal) => deleteThread(journal, "t"), { thread: "t" }],
    ["deleteRun", (journal: Journal) => deleteRun(journal, "r"), {}],
    ["pruneRuns", (journal: Journal) => pruneRuns(journal, everything()), {}],
  ])("%s leaves nothing of a run's records, labels and events", async (_, remove, options) => {
    const { journal, holds } = opened({ large });
    const worker = await journalWorker({ journal, graphs: [sealed] });
    void worker.run();
    const labels = { about: "MY-DIAGNOSIS" };
    await journalRuns(journal).execute(sealed, { text: SECRET }, { runId: "r", labels, ...options });
    await worker.shutdown();
    expect(holds("MY-DIAGNOSIS")).toBe(true);
    await remove(journal);
    expect(holds("MY-DIAGNOSIS")).toBe(false);
  });

  test("deleting a turn leaves nothing of its mail, nor of a snapshot that a shorter one replaced", async () => {
    const { journal, holds } = opened({ large });
    const lease = await journal.create({ runId: "r", graph: "g", labels: {}, thread: "t" }, []);
    await journal.mailbox.post("r", [{ id: "a", topic: "t", body: SECRET }], await journal.summary("r"));
    for (const body of [SECRET, "short"]) await lease.saveSnapshot({ length: 0, body });
    await lease.append([], { sync: false, status: "completed" });
    await lease.release();
    await deleteRun(journal, "r");
    expect(holds("MY-DIAGNOSIS")).toBe(false);
  });

  test.each(["put", "delete", "forget"] as const)("%s leaves nothing of a note, nor of its terms", async (call) => {
    const { journal, holds } = opened({ large });
    const memory = journalMemory(journal);
    // With so many others, the index sees no need to tidy itself.
    for (let other = 0; other < 63; other++) await memory.put("ben", `n${other}`, "Likes tea");
    await journal.notes.put("ana", { name: "health", text: SECRET }, ["feedfacecafebeef"]);
    // The index leaves out what a term shares with the one before it.
    const traces = () => ["MY-DIAGNOSIS", "facecafebeef"].map(holds);
    expect(traces()).toEqual([true, true]);
    if (call === "put") await memory.put("ana", "health", "Is well");
    else await (call === "delete" ? memory.delete("ana", "health") : memory.forget("ana"));
    expect(traces()).toEqual([false, false]);
    expect(await memory.search("ben", "tea", { limit: 99 })).toHaveLength(63);
  });

  test("what an earlier release deleted goes with the next deletion, and the rest stays", async () => {
    // Growing the file uses up its free pages, so this frees others in the way of that release.
    const grow = `PRAGMA secure_delete = FAST; CREATE TABLE ballast AS SELECT zeroblob(9 << 20);
      CREATE TABLE old AS SELECT printf('%.*c', 1 << 20, '~'); DROP TABLE old`;
    const { journal, raw, holds } = opened({ fixture: "bank-2.db", before: large ? grow : "" });
    const traces = () => (large ? ["~~~~~~~~"] : ["DELETED-MESSAGE", "DELETED-NOTE"]).filter(holds);
    expect(traces()).not.toEqual([]);
    await deleteRun(journal, "capped");
    expect(traces()).toEqual([]);
    expect((await listRuns(journal)).items).toHaveLength(26);
    expect(raw.pragma("integrity_check", { simple: true })).toBe("ok");
  });
});

test("runs that share pages leave nothing when they are deleted in any order", async () => {
  const { journal, holds } = opened();
  let seed = 1;
  function below(bound: number) {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % bound;
  }
  const ids = Array.from({ length: 120 }, (_, index) => `r${index}`);
  for (let first = 0; first < ids.length; first += 4) {
    const together = ids.slice(first, first + 4);
    for (const runId of together) await (await journal.create({ runId, graph: "g", labels: {} }, [])).release();
    for (let round = 0; round < 10; round++) {
      for (const runId of together) {
        const mail = { id: `${round}`, topic: "t", body: `<${runId}>`.repeat(5 + below(50)) };
        await journal.mailbox.post(runId, [mail], { ...(await journal.summary(runId)), syncFollows: true });
      }
    }
  }
  const left = [];
  while (ids.length > 0) {
    const [runId = ""] = ids.splice(below(ids.length), 1);
    await deleteRun(journal, runId);
    if (holds(`<${runId}>`)) left.push(runId);
  }
  expect(left).toEqual([]);
});

test("pruneRuns erases once for all its runs, and a dry run not at all", async () => {
  const { journal } = opened();
  for (const text of ["a", "b", "c"]) await execute(sealed, { text }, { journal });
  const erase = vi.spyOn(journal, "erase");
  await pruneRuns(journal, { ...everything(), dryRun: true });
  expect(await pruneRuns(journal, everything())).toHaveLength(3);
  expect(erase).toHaveBeenCalledOnce();
});

describe("while another connection reads the file as it was", () => {
  async function deleting() {
    const place = opened();
    await execute(sealed, { text: SECRET }, { journal: place.journal, thread: "t" });
    place.raw.exec("BEGIN; SELECT * FROM runs");
    return { ...place, deletion: deleteThread(place.journal, "t") };
  }

  test("a deletion waits for it, and lets other runs go on", async () => {
    const { journal, raw, holds, deletion } = await deleting();
    expect(await execute(sealed, { text: "Hello" }, { journal })).toMatchObject({ status: "completed" });
    raw.exec("COMMIT");
    await deletion;
    expect(holds("MY-DIAGNOSIS")).toBe(false);
  });

  test("a deletion that cannot outwait it says so, and the next one erases", async () => {
    const { journal, raw, holds, deletion } = await deleting();
    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
    onTestFinished(() => void vi.useRealTimers());
    const error = { code: "journal_failed", message: expect.stringContaining("was deleted, but") };
    await expect(deletion).rejects.toMatchObject(error);
    raw.exec("COMMIT");
    await deleteThread(journal, "t");
    expect(holds("MY-DIAGNOSIS")).toBe(false);
  });
});
