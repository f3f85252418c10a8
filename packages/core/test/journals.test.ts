// A journal is whole and open before anything is asked of it.
import * as core from "pactgraph";
import { execute, graph, type Journal, key, type Lease, memoryJournal, node, PactError, resume, seal } from "pactgraph";
import { journalMemory } from "pactgraph/memory";
import { journalRuns, journalWorker, listUnservable, readEvents, readRequest } from "pactgraph/runs";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { changedLease } from "./leases.ts";

const state = { said: key(z.string(), { memoryClass: "thread", default: "" }) };
const ran = vi.fn();
const work = node(state, {
  run: (_, { exit }) => {
    ran();
    return exit.done();
  },
});
const sealed = seal(graph(state, { name: "g", nodes: { work }, start: "work", edges: { work: "done" } }));
const runId = "r";

const DOORS: Record<string, (journal: Journal) => unknown> = {
  execute: (journal) => execute(sealed, {}, { journal }),
  resume: (journal) => resume(sealed, { journal, runId }),
  send: (journal) => core.send(sealed, { journal, runId, topic: "t", payload: 1 }),
  forkRun: (journal) => core.forkRun(sealed, { journal, runId, at: { step: 0 } }),
  readRun: (journal) => core.readRun(journal, runId),
  readState: (journal) => core.readState(journal, runId, { step: 0 }),
  readChanges: (journal) => core.readChanges(journal, runId, { step: 0 }),
  listRuns: (journal) => core.listRuns(journal),
  listWaiting: (journal) => core.listWaiting(journal),
  deleteRun: (journal) => core.deleteRun(journal, runId),
  pruneRuns: (journal) => core.pruneRuns(journal, { before: new Date() }),
  readThread: (journal) => core.readThread(journal, "t"),
  deleteThread: (journal) => core.deleteThread(journal, "t"),
  "runs.start": (journal) => journalRuns(journal).start(sealed, {}),
  "runs.cancel": (journal) => journalRuns(journal).cancel(runId),
  journalWorker: (journal) => journalWorker({ journal, graphs: [sealed] }),
  listUnservable: (journal) => listUnservable(journal),
  readEvents: (journal) => readEvents(journal, runId),
  readRequest: (journal) => readRequest(journal, runId, 1),
  journalMemory: (journal) => journalMemory(journal).list("ana"),
};

describe.each(Object.entries(DOORS))("%s", (_, use) => {
  test("names what a journal lacks", async () => {
    const whole = memoryJournal();
    const journal = { ...whole, erase: undefined, mailbox: { read: whole.mailbox.read } } as never;
    await expect(async () => use(journal)).rejects.toMatchObject({
      code: "options_invalid",
      message: expect.stringContaining('lacks "erase", "mailbox.post".'),
    });
    expect((await core.listRuns(whole)).items).toEqual([]);
  });

  test("stops at a journal that needs an upgrade", async () => {
    const whole = memoryJournal();
    const journal = { ...whole, open: () => Promise.reject(new PactError("upgrade_required", "Upgrade it.")) };
    await expect(async () => use(journal)).rejects.toMatchObject({ code: "upgrade_required" });
    expect((await core.listRuns(whole)).items).toEqual([]);
  });
});

const PATHS = Object.entries(memoryJournal()).flatMap(([name, member]) => [
  name,
  ...(typeof member === "object" ? Object.keys(member).map((inner) => `${name}.${inner}`) : []),
]);

test.each(PATHS)("a journal without %s is refused", (path) => {
  const [name, inner] = path.split(".") as [keyof Journal, string?];
  const whole = memoryJournal();
  const journal = { ...whole, [name]: inner && { ...(whole[name] as object), [inner]: undefined } };
  expect(() => journalRuns(journal)).toThrow(`lacks "${path}".`);
});

describe.each(["ttlMs", "writesBehind", "append", "renew", "release", "delete", "saveSnapshot", "turn"])(
  "a lease without %s",
  (name) => {
    const refusal = { code: "options_invalid", message: expect.stringContaining(`lease lacks "${name}".`) };
    const spoil = (lease: Lease) => changedLease(lease, { [name]: undefined });

    test("starts no node of a new run", async () => {
      ran.mockClear();
      const whole = memoryJournal();
      const journal: Journal = { ...whole, create: async (...given) => spoil(await whole.create(...given)) };
      await expect(execute(sealed, {}, { journal, thread: "t" })).rejects.toMatchObject(refusal);
      expect(ran).not.toHaveBeenCalled();
    });

    test("starts no node of a stored run", async () => {
      ran.mockClear();
      const whole = memoryJournal();
      await journalRuns(whole).start(sealed, {}, { runId, thread: "t" });
      const journal: Journal = { ...whole, acquire: async (...given) => spoil(await whole.acquire(...given)) };
      await expect(resume(sealed, { journal, runId })).rejects.toMatchObject(refusal);
      expect(ran).not.toHaveBeenCalled();
    });
  },
);
