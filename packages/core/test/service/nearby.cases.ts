// Turns whose client and worker share a journal object, on any journal.
import { setTimeout as pause, setImmediate } from "node:timers/promises";
import { deleteThread, execute, type Journal, pruneRuns, readThread, resume } from "pactgraph";
import { type JournalWorkerOptions, readEvents } from "pactgraph/runs";
import { journalErrors } from "pactgraph/store";
import { expect, test } from "vitest";
import { journalService } from "./service.ts";
import { codeOf, soon } from "./suite.ts";
import { all, beganAtOnce, dice, gate, idle, reader, type Step, speaking, talk, textsIn } from "./talking.ts";

const range = (count: number) => [...Array(count).keys()];
const bound = (target: object, name: string) => Reflect.get(target, name)?.bind(target);

export function nearbyCases(open: () => Journal) {
  async function serving(stepsFor?: (word: string) => Step[], more: Partial<JournalWorkerOptions> = {}) {
    const service = journalService(open());
    const { journal, runs, serve } = service;
    const { asked, options } = speaking(stepsFor);
    const [, worker] = await Promise.all([idle(journal), serve([talk], { ...options, ...more })]);
    const say = (said: string, thread = "t") => runs.start(talk, { said }, { thread });
    const logOf = async (runId: string) => {
      const run = await runs.result(talk, runId);
      return run.status === "completed" ? run.output.log : run.status;
    };
    return { ...service, asked, options, worker, say, logOf };
  }

  test("a turn begins at once with its thread's values, and waits in line if the thread is busy", async () => {
    const slow = gate();
    const { journal, runs, say, logOf } = await serving((word) => (word === "b" ? [slow, word] : [word]));
    const first = await say("a");
    await logOf(first);
    const second = await say("b");
    expect(await codeOf(say("refused"))).toBe("thread_busy");
    expect(await codeOf(runs.start(talk, { said: "again" }, { thread: "u", runId: first }))).toBe("run_exists");
    const third = await runs.start(talk, { said: "c" }, { thread: "t", whenBusy: "queue" });
    slow.open();
    expect(await logOf(third)).toEqual(["a", "b", "c"]);
    expect(await Promise.all([first, second, third].map((id) => beganAtOnce(journal, id)))).toEqual([
      true,
      true,
      false,
    ]);
  });

  test("isRepeat refuses a turn by its thread's latest values, whoever left them, and although their run is gone", async () => {
    const { journal, runs, options, logOf } = await serving((word) => [word]);
    const elsewhere = { ...journal, threads: new Proxy<Journal["threads"]>(journal.threads, { get: bound }) };
    const once = (said: string) =>
      runs.start(talk, { said }, { thread: "t", isRepeat: ({ log = [] }) => (log as string[]).includes(said) });
    await logOf(await once("a"));
    await execute(talk, { said: "b" }, { ...options, journal: elsewhere, thread: "t" });
    await pruneRuns(journal, { before: new Date(8e15) });
    expect([await codeOf(once("b")), await codeOf(once("a"))]).toEqual(["run_exists", "run_exists"]);

    await deleteThread(elsewhere, "t");
    const again = await once("a");
    expect([await logOf(again), await beganAtOnce(journal, again)]).toEqual([["a"], true]);
  });

  test("a worker takes only 16 runs at once that one more death would make suspects, and others beside them", async () => {
    const { journal, runs, clock, serve } = journalService(open());
    for (const index of range(20)) await runs.start(talk, { said: `old${index}` });
    const serves = [{ graph: "talk", fingerprint: talk.fingerprint, adoptsBelow: 0 }];
    const room = { limit: 20, except: [], maxBytes: Number.MAX_SAFE_INTEGER, maxAttempts: 9 };
    for (const _ of range(2)) {
      const claims = await journal.queue.claim({ worker: crypto.randomUUID(), serves, now: clock.now(), ...room });
      for (const { lease } of claims) await lease.release();
    }
    const slow = gate();
    const { asked, options } = speaking((word) => (word === "new" ? [word] : [slow, word]));
    await serve([talk], options);
    await runs.execute(talk, { said: "new" });
    await soon(() => expect(asked).toHaveLength(17));
    slow.open();
    await soon(() => expect(asked).toHaveLength(21));
  });

  test("a turn misses nothing that another process has done to its thread", async () => {
    const { journal, options, say, logOf } = await serving((word) => [word]);
    // What a process remembers of threads goes by this object.
    const elsewhere = { ...journal, threads: new Proxy<Journal["threads"]>(journal.threads, { get: bound }) };
    await logOf(await say("a"));
    await execute(talk, { said: "b" }, { ...options, journal: elsewhere, thread: "t" });
    expect(await logOf(await say("c"))).toEqual(["a", "b", "c"]);
    await deleteThread(elsewhere, "t");
    expect(await logOf(await say("d"))).toEqual(["d"]);
  });

  test("a worker that shuts down while it stores a turn hands that over", async () => {
    const { journal, serve, worker, options, asked, say, logOf } = await serving();
    const { addClaimed } = journal.queue;
    let stopped: Promise<void> | undefined;
    journal.queue.addClaimed = (...given) => {
      stopped = worker.stop();
      return addClaimed(...given);
    };
    const runId = await say("a");
    await stopped;
    expect(await journal.queue.entry(runId)).toMatchObject({ status: "suspended", owned: false });
    await serve([talk], options);
    expect([await logOf(runId), asked, await beganAtOnce(journal, runId)]).toEqual([["re a"], ["a"], true]);
  });

  test("a turn that is cancelled in mid-reply has stored all that its reader saw", async () => {
    const { journal, runs, say } = await serving(() => ["One ", "two", gate()]);
    const runId = await say("a");
    const { text, done } = reader(journal, runId);
    await soon(() => expect(text()).toBe("One two"));
    await runs.cancel(runId);
    await done;
    const events = (await readEvents(journal, runId)).map(({ event }) => event);
    expect([text(), textsIn(events)]).toEqual(["One two", ["One ", "two"]]);
    expect(events.at(-1)).toMatchObject({ type: "run-end", status: "cancelled" });
  });

  test("a turn whose last append loses its reply is stored once, with its events and its thread's values", async () => {
    const { journal, runs, asked, worker, say, logOf } = await serving();
    const { addClaimed } = journal.queue;
    const lost = new Set<unknown>();
    journal.queue.addClaimed = async (...given) => {
      const claim = await addClaimed(...given);
      if (claim === undefined) return claim;
      const { append } = claim.lease;
      claim.lease.append = async (records, options) => {
        await append(records, options);
        if (lost.size < lost.add(records).size) throw journalErrors.unavailable(new Error("Connection reset"));
      };
      return claim;
    };
    const runId = await say("a");
    await logOf(runId);
    expect(await logOf(await say("b"))).toEqual(["re a", "re b"]);
    await worker.stop();
    const events = (await all(runs.watch(runId))).map(({ event }) => event);
    expect([asked, textsIn(events), lost.size > 1]).toEqual([["a", "b"], ["re ", "a"], true]);
    expect(events.filter(({ type }) => type === "run-end")).toHaveLength(1);
    expect((await readThread(journal, "t")).values).toEqual({ log: ["re a", "re b"] });
  });

  test("a reader starts over when the worker that fed it has lost its lease, and watch never had those words", async () => {
    const [taken, end] = [gate(), gate()];
    const { journal, runs, say } = await serving(() => [taken, "Never ", "stored", end]);
    const runId = await say("a");
    const [{ held, text, done }, watching] = [reader(journal, runId), all(runs.watch(runId))];
    await soon(() => expect(held.events.map(({ type }) => type)).toContain("call-start"));
    await resume(talk, { ...speaking(() => ["Other"]).options, journal, runId, takeOver: true });
    taken.open();
    await soon(() => expect(text()).toBe("Never stored"));
    end.open();
    await done;
    expect([text(), held.records]).toEqual(["", await journal.read(runId)]);
    expect(textsIn((await watching).map(({ event }) => event))).toEqual([]);
    expect((await readThread(journal, "t")).values).toEqual({ log: ["Other"] });
  });

  test.for([1, 2, 3, 4])("every reader gets the same events at the same positions, with seed %i", async (seed) => {
    const below = dice(seed);
    const pieces = ["word ", "", "\n", "\t", '"\\z', "\0", "\ud83d", "\ude00", "’", "long ".repeat(80)];
    const piece = () => pieces[below(pieces.length)] as string;
    const midway = gate();
    const stepOf = (): Step => {
      const kind = below(10);
      if (kind === 0) return () => clock.advance(below(50));
      return kind === 1 ? () => setImmediate() : kind === 2 ? { reasoning: piece() } : piece();
    };
    const some = () => range(5 + below(seed * 40)).map(stepOf);
    const scripts = new Map(["a", "b", "c"].map((word) => [word, [word, ...some(), midway, ...some()]]));
    const { journal, runs, clock, say, logOf } = await serving((word) => scripts.get(word) as Step[]);
    const runId = await say("a b c");
    const [early, live] = [reader(journal, runId), all(runs.watch(runId))];
    const textsOf = (steps: Step[]) => steps.filter((step) => typeof step === "string");
    const count = [...scripts.values()].flatMap((steps) => textsOf(steps.slice(0, steps.indexOf(midway)))).length;
    const loose = await soon(async () => {
      const events = await readEvents(journal, runId);
      expect(textsIn(events.map(({ event }) => event))).toHaveLength(count);
      return events;
    });
    const [late, from] = [reader(journal, runId), below(loose.length)];
    const resumed = all(runs.watch(runId, { after: from }));
    midway.open();
    expect(await logOf(runId)).toEqual([...scripts.values()].map((steps) => textsOf(steps).join("")));

    const joined = await all(runs.watch(runId));
    const events = joined.map(({ event }) => event);
    expect(joined.map(({ position }) => position)).toEqual(range(joined.length).map((index) => index + 1));
    expect([await live, await resumed, loose]).toEqual([joined, joined.slice(from), joined.slice(0, loose.length)]);
    const calls = events.flatMap((event) => (event.type === "call-start" ? event.callId : []));
    const said = calls.map((id) => textsIn(events.filter((event) => "callId" in event && event.callId === id)));
    expect(said).toEqual([...scripts.values()].map(textsOf));
    for (const { held, done } of [early, late]) {
      await done;
      expect(held.events.filter(({ type }) => type !== "run-end")).toEqual(events.slice(0, -1));
    }
    for (const after of [...range(12).map(() => below(joined.length)), joined.length - 1, joined.length])
      expect(await all(runs.watch(runId, { after }))).toEqual(joined.slice(after));
  });

  test("by default, 200 slow model calls keep no further run waiting", async () => {
    const slow = gate();
    const { runs, asked, say, logOf } = await serving((word) => (word === "slow" ? [slow, word] : [word]));
    const start = (n: number) => (n % 2 ? say("slow", `t${n}`) : runs.start(talk, { said: "slow" }));
    const waiting = await Promise.all(range(200).map(start));
    await soon(() => expect(asked).toHaveLength(200));
    expect(await logOf(await say("turn"))).toEqual(["turn"]);
    expect(await logOf(await runs.start(talk, { said: "run" }))).toEqual(["run"]);
    slow.open();
    expect(await Promise.all(waiting.map(logOf))).toEqual(waiting.map(() => ["slow"]));
  });

  test("one slow poll does not stop a worker that has many long runs from taking more", async () => {
    const { journal, asked, say, logOf } = await serving((word) => (word === "slow" ? [gate()] : [word]));
    await Promise.all(range(20).map((n) => say("slow", `t${n}`)));
    await soon(() => expect(asked).toHaveLength(20));
    const { claim } = journal.queue;
    // A worker times its polls in real time.
    await new Promise((resolve) => {
      journal.queue.claim = (query) => {
        journal.queue.claim = claim;
        return pause(300)
          .then(() => claim(query))
          .finally(() => void setImmediate().then(resolve));
      };
    });
    expect(await logOf(await say("next"))).toEqual(["next"]);
  });
}
