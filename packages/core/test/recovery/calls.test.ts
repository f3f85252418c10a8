import {
  createRegistry,
  decodeRecord,
  defineModel,
  defineTool,
  encodeRecord,
  execute,
  graph,
  type InDoubt,
  key,
  memoryJournal,
  node,
  PactError,
  type Run,
  readChanges,
  readRun,
  resume,
  seal,
} from "pactgraph";
import { stream } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { z } from "zod";
import { tapped } from "./stored.ts";

const doubtOf = (run: Run) => (run.status === "suspended" ? run.waiting[0] : undefined) as InDoubt;

function payments(onCall: (amount: number) => unknown, input: z.ZodType<unknown, number> = z.number()) {
  const sent: { capability: string; args: unknown; idempotencyKey: string }[] = [];
  const bank = defineTool({
    name: "bank",
    effects: ["external-state-change"],
    input,
    call(args, { idempotencyKey }) {
      sent.push({ capability: "tool:bank", args, idempotencyKey });
      return onCall(args as number);
    },
  });
  const pay = node(
    {},
    {
      kind: "tool",
      contract: { requiredCapabilities: [bank] },
      async run(_, { use, exit }) {
        for (const amount of [1, 2, 3]) await use(bank)(amount);
        return exit.done();
      },
    },
  );
  const sealed = seal(graph({}, { name: "g", nodes: { pay }, start: "pay", edges: { pay: "done" } }));
  return { sent, sealed, options: { journal: memoryJournal(), registry: createRegistry([bank]), runId: "r" } };
}

const failingAt = (bad: number) => (amount: number) => amount === bad && Promise.reject(new Error("reset"));

describe("a doubt's calls", () => {
  test("are what the tools were sent, with their keys, also when read back", async () => {
    const { sent, sealed, options } = payments(
      failingAt(200),
      z.number().transform((n) => n * 100),
    );
    expect(doubtOf(await execute(sealed, {}, options)).calls).toEqual(sent);
    expect(sent.map(({ args }) => args)).toEqual([100, 200]);
    expect((await readRun(options.journal, "r")).waiting).toMatchObject([{ calls: sent }]);
  });

  test("are each on disk before the call, and a call that cannot be stored is not made", async () => {
    const synced: unknown[] = [];
    const { sent, sealed, options } = payments((amount) => expect(synced).toContain(amount));
    const journal = tapped(options.journal, (records, { sync }) => {
      const amounts = records.flatMap((record) => (record.type === "called" && sync ? [record.args] : []));
      if (amounts.includes(3)) throw new Error("disk full");
      synced.push(...amounts);
    });
    expect(await execute(sealed, {}, { ...options, journal })).toMatchObject({ error: { code: "journal_failed" } });
    expect(sent).toHaveLength(2);
    expect(doubtOf(await resume(sealed, options)).calls).toEqual(sent);
  });

  test("start afresh with a retry, under the same keys", async () => {
    let bad = 2;
    const { sent, sealed, options } = payments((amount) => failingAt(bad)(amount));
    const first = doubtOf(await execute(sealed, {}, options));
    bad = 1;
    const second = doubtOf(await resume(sealed, { ...options, resolutions: { [first.id]: { action: "retry" } } }));
    expect(second.calls).toEqual([sent[0]]);
  });

  test("hold as text what cannot be stored", async () => {
    const { sealed, options } = payments(
      () => Promise.reject(new Error("reset")),
      z.number().transform((n) => new URL(`a:${n}`)),
    );
    expect(doubtOf(await execute(sealed, {}, options)).calls).toMatchObject([{ args: expect.stringContaining("a:1") }]);
  });

  test("are in the error where there is no journal", async () => {
    const { sent, sealed, options } = payments(failingAt(1));
    const run = await execute(sealed, {}, { registry: options.registry });
    expect(run).toMatchObject({ error: { code: "effect_in_doubt", details: { calls: sent } } });
  });
});

describe("a model that repeats requests, in a node with a retry", () => {
  async function requests(own: number, attempts: number, details = {}) {
    let made = 0;
    const flaky = defineModel({
      name: "flaky",
      // biome-ignore lint/correctness/useYield: it always fails
      async *stream(_, { mayRepeat }) {
        for (let count = 1; ; count++) {
          made++;
          if (count === own || !mayRepeat?.()) throw new PactError("model_http_error", "503", { details });
        }
      },
    });
    const retry = { attempts, backoffMs: 0 };
    const ask = stream({}, { model: flaky, retry, prompt: () => "Hi", apply: (_, { exit }) => exit.done() });
    const sealed = seal(graph({}, { name: "g", nodes: { ask }, start: "ask", edges: { ask: "done" } }));
    await execute(sealed, {}, { registry: createRegistry([flaky]) });
    return made;
  }

  test.each([
    [3, 1],
    [3, 2],
    [3, 3],
    [3, 5],
    [1, 4],
  ])("makes the larger of %i and %i requests", async (own, attempts) => {
    expect(await requests(own, attempts)).toBe(Math.max(own, attempts));
  });

  test("is not tried again where that cannot help", async () => {
    expect(await requests(1, 4, { retryable: false })).toBe(1);
  });
});

test("bytes that steps pass on are stored once, and come back whole", async () => {
  const photo = Buffer.alloc(30_000, "photo");
  const bytes = z.instanceof(Uint8Array);
  const state = {
    photo: key(bytes),
    album: key(z.array(z.object({ data: bytes })), { default: [], reduce: (all, more) => void all.push(...more) }),
  };
  const take = node(state, { writes: ["photo"], run: (_, { exit }) => exit.done({ photo }) });
  const file = node(state, {
    reads: ["photo"],
    writes: ["album"],
    run: (values, { exit }) => exit.done({ album: [{ data: values.photo }] }),
  });
  const output = ["album"] as const;
  const inner = graph(state, {
    name: "i",
    output,
    nodes: { take, file },
    start: "take",
    edges: { take: "file", file: "done" },
  });
  const sealed = seal(graph(state, { name: "g", output, nodes: { inner }, start: "inner", edges: { inner: "done" } }));
  const memory = memoryJournal();
  await execute(sealed, {}, { journal: memory, runId: "r" });

  const texts = (await memory.read("r")).map(encodeRecord);
  expect(texts.join("").length).toBeLessThan(1.2 * photo.toString("base64").length);
  const journal = { ...memory, read: () => texts.map(decodeRecord) };
  const album = [{ data: new Uint8Array(photo) }];
  expect(await resume(sealed, { journal, runId: "r" })).toMatchObject({ output: { album } });
  expect(await readChanges(journal, "r", { step: 3 })).toMatchObject([{ after: { value: album } }]);
});

test("a record in a later format is refused as such", () => {
  const later = encodeRecord({ type: "resumed", at: 1 }).replace('"format":3', '"format":4');
  expect(() => decodeRecord(later)).toThrow(/format 4.*Upgrade/);
});
