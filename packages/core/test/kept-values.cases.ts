// A process keeps a thread's values between turns, on any journal.
import {
  deleteThread,
  execute,
  graph,
  type Journal,
  key,
  node,
  readRun,
  readState,
  readThread,
  resume,
  seal,
} from "pactgraph";
import { readThreadValue } from "pactgraph/explain";
import { expect, test } from "vitest";
import { z } from "zod";
import { changedLease } from "./leases.ts";
import { conversation } from "./threads.cases.ts";

const talk = conversation();
const failing = conversation(() => Promise.reject(new Error("down")));

/** The same store as a process sees it that has nothing in memory. It counts the turns that it is sent. */
export function processOn(store: Journal) {
  let sent = 0;
  const read: Journal["threads"]["read"] = async (...asked) => {
    const turns = await store.threads.read(...asked);
    sent += turns.filter(({ body }) => body !== undefined).length;
    return turns;
  };
  const journal: Journal = { ...store, threads: { ...store.threads, read } };
  return {
    journal,
    sent: () => sent,
    say: (text: string, sealed = talk) => execute(sealed, { log: [text] }, { journal, thread: "t", runId: text }),
    value: async (name = "log", thread = "t") => (await readThreadValue(journal, thread, name)).value,
  };
}

const lines = (...said: string[]) => said.flatMap((text) => [text, `re ${text}`]);

const blobKeys = { blob: key(z.string(), { memoryClass: "thread" }) };
const idle = node(blobKeys, { run: (_, { exit }) => exit.done() });
export const keepsBlob = seal(
  graph(blobKeys, { name: "blob", input: ["blob"], nodes: { idle }, start: "idle", edges: { idle: "done" } }),
);

export function keptValuesCases(open: () => Journal): void {
  function twoProcesses() {
    const store = open();
    return [processOn(store), processOn(store)] as const;
  }

  test("is sent only the turns that another process has added", async () => {
    const [here, there] = twoProcesses();
    for (const text of "abc") await here.say(text);
    await readRun(here.journal, "c");
    expect([await here.value(), here.sent()]).toEqual([lines(..."abc"), 0]);
    await there.say("d");
    expect(await here.say("e")).toMatchObject({ output: { log: lines(..."abcde") } });
    expect([here.sent(), there.sent()]).toEqual([1, 3]);
  });

  test("keeps the latest values when an early turn is read", async () => {
    const [here] = twoProcesses();
    for (const text of "abcde") await here.say(text);
    expect((await readRun(here.journal, "b")).envelope.get("log")?.value).toEqual(lines(..."ab"));
    expect([await here.value(), here.sent()]).toEqual([lines(..."abcde"), 1]);
  });

  test("sees what the last turn leaves when another process resumes it", async () => {
    const store = open();
    const [here, there] = [processOn(store), processOn(store)];
    const keys = { log: key(z.array(z.string()), { memoryClass: "thread" }) };
    let isDown = true;
    const finish = node(keys, {
      writes: ["log"],
      run: (_, { exit }) => (isDown ? expect.unreachable() : exit.done({ log: ["finished"] })),
    });
    const flaky = seal(
      graph(keys, { name: "flaky", input: ["log"], nodes: { finish }, start: "finish", edges: { finish: "done" } }),
    );
    await execute(flaky, { log: ["begun"] }, { journal: here.journal, thread: "t", runId: "a" });
    expect(await here.value()).toEqual(["begun"]);
    isDown = false;
    await resume(flaky, { journal: there.journal, runId: "a" });
    expect(await here.say("b")).toMatchObject({ output: { log: ["finished", ...lines("b")] } });
  });

  test("forgets a thread that another process has deleted and made again", async () => {
    const [here, there] = twoProcesses();
    for (const text of "ab") await here.say(text, failing);
    await deleteThread(there.journal, "t");
    for (const text of "xb") await there.say(text, failing);
    expect(await here.value()).toEqual(lines(..."xb"));
    await deleteThread(there.journal, "t");
    expect(await here.say("c")).toMatchObject({ output: { log: lines("c") } });
  });

  test("follows values that are stored whole again", async () => {
    const [here, there] = twoProcesses();
    await here.say("first");
    for (const letter of "abcdefghijklmn") {
      const blob = letter.repeat(30_000);
      await execute(keepsBlob, { blob }, { journal: here.journal, thread: "t" });
      for (const { value } of [here, there])
        expect([await value("blob"), await value()]).toEqual([blob, lines("first")]);
    }
    expect([here.sent(), there.sent()]).toEqual([0, 15]);
    expect((await here.journal.threads.read("t")).length).toBeLessThan(7);
  });

  test("tells the store how much a reader of the thread needs", async () => {
    const store = open();
    const totals: (number | undefined)[] = [];
    const create: Journal["create"] = async (...given) => {
      const lease = await store.create(...given);
      return changedLease(lease, {
        append(records, options) {
          if (options.leaves) totals.push(options.leaves.total);
          return lease.append(records, options);
        },
      });
    };
    for (const letter of "abcdefgh") {
      await execute(keepsBlob, { blob: letter.repeat(30_000) }, { journal: { ...store, create }, thread: "t" });
      expect(totals.at(-1)).toBe((await store.threads.read("t")).map(({ body }) => body).join("").length);
    }
  });

  test("lets no node or reader change the values that it keeps", async () => {
    const [{ journal, value }] = twoProcesses();
    const file = z.object({ at: z.date(), bytes: z.instanceof(Uint8Array) });
    const keys = { file: key(file, { memoryClass: "thread" }) };
    const spoil = (given: unknown): void => {
      const { at, bytes } = given as z.infer<typeof file>;
      at.setTime(0);
      bytes.fill(0);
    };
    const vandal = node(keys, {
      reads: ["file?"],
      run({ file }, { exit }) {
        spoil(file);
        return exit.done();
      },
    });
    const sealed = seal(
      graph(keys, { name: "files", input: ["file?"], nodes: { vandal }, start: "vandal", edges: { vandal: "done" } }),
    );
    const original = () => ({ at: new Date(7), bytes: Uint8Array.of(7) });
    await execute(sealed, { file: original() }, { journal, thread: "t" });
    const second = await execute(sealed, {}, { journal, thread: "t", runId: "b" });
    expect(second.status).toBe("completed");
    spoil(second.envelope.get("file")?.value);
    spoil((await readRun(journal, "b")).envelope.get("file")?.value);
    spoil((await readState(journal, "b", { step: 0 })).get("file")?.value);
    spoil((await readThread(journal, "t")).values.file);
    spoil(await value("file"));
    expect(await value("file")).toEqual(original());
  });
}
