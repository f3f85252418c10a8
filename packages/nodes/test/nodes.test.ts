import {
  type Capability,
  createRegistry,
  defineTool,
  execute,
  graph,
  key,
  memoryJournal,
  model,
  type Node,
  type RunEvent,
  type RunOptions,
  seal,
} from "pactgraph";
import { checkpoint, conditional, human, stream, tool } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";

const state = { text: key(z.string()), result: key(z.unknown()) };
const holding = (capability: Capability) => ({ registry: createRegistry([capability]) });
const runAlone = (only: Node<{ text: string }, { result: unknown }, "done">, options: RunOptions) =>
  execute(
    seal(graph(state, { name: "alone", input: ["text"], nodes: { only }, start: "only", edges: { only: "done" } })),
    { text: "hi" },
    options,
  );

test.each([
  ["long", { status: "completed", outcome: "kept" }],
  ["short", { status: "completed", outcome: "dropped" }],
  ["lnog", { status: "failed", error: { code: "unrouted_outcome", node: "gate" } }],
])("a conditional that decides %s ends as %j", async (text, ending) => {
  const gate = conditional(state, {
    reads: ["text"],
    outcomes: ["long", "short"],
    decide: ({ text }) => text as "long",
  });
  const gated = graph(state, {
    name: "gated",
    input: ["text"],
    outcomes: ["kept", "dropped"],
    nodes: { gate },
    start: "gate",
    edges: { gate: { long: "kept", short: "dropped" } },
  });
  expect(await execute(seal(gated), { text })).toMatchObject(ending);
});

test("a checkpoint node lists its request", async () => {
  const saving = graph(
    {},
    { name: "saving", nodes: { save: checkpoint({ reason: "here" }) }, start: "save", edges: { save: "done" } },
  );
  expect((await execute(seal(saving), {}, { journal: memoryJournal() })).checkpoints).toMatchObject([
    { reason: "here", node: "save" },
  ]);
});

describe("human", () => {
  const approve = human(state, {
    reads: ["text"],
    writes: ["result"],
    ask: ({ text }) => `Send ${text}?`,
    answer: z.boolean(),
    apply: (result, { exit }) => exit.done({ result }),
  });

  test("asks once and writes the answer as the user", async () => {
    const onQuestion = vi.fn((_: unknown) => ({ value: false }));
    const run = await runAlone(approve, { onQuestion });
    expect(onQuestion.mock.calls.map(([question]) => question)).toMatchObject([
      { kind: "question", node: "only", prompt: "Send hi?" },
    ]);
    expect(run.envelope.get("result")).toEqual({ value: false, origin: "user", writer: "only" });
  });

  test("suspends when nobody answers", async () => {
    expect(await runAlone(approve, { journal: memoryJournal() })).toMatchObject({
      status: "suspended",
      waiting: [{ prompt: "Send hi?" }],
    });
  });

  test("refuses an answer that misses its schema", async () => {
    const run = await runAlone(approve, { onQuestion: () => ({ value: "yes" }) });
    expect(run).toMatchObject({ status: "failed", error: { code: "answer_invalid" } });
    expect(run.envelope.get("result")).toBeUndefined();
  });
});

describe("tool", () => {
  const measure = async (args: unknown, reply: unknown) => {
    const call = vi.fn(() => reply as number);
    const capability = defineTool({ name: "measure", effects: [], input: z.string(), output: z.number(), call });
    const only = tool(state, {
      reads: ["text"],
      writes: ["result"],
      capability,
      args: () => args as string,
      apply: (result, { exit }) => exit.done({ result }),
    });
    const run = await runAlone(only, holding(capability));
    return { status: run.status, entry: run.envelope.get("result"), calls: call.mock.calls.length };
  };
  test.each([
    [
      "writes the result",
      "hi",
      2,
      { status: "completed", calls: 1, entry: { value: 2, origin: "tool", writer: "only" } },
    ],
    ["refuses bad arguments before the call", 1, 2, { status: "failed", calls: 0 }],
    ["refuses a bad result", "hi", "two", { status: "failed", calls: 1 }],
  ])("%s", async (_, args, reply, expected) => {
    expect(await measure(args, reply)).toEqual(expected);
  });
});

describe("stream", () => {
  const asker = (output?: z.ZodType) =>
    stream(state, {
      reads: ["text"],
      writes: ["result"],
      model: model("m"),
      prompt: ({ text }) => text,
      ...(output && { output }),
      apply: (result, { exit }) => exit.done({ result }),
    });
  const judge = asker(z.object({ note: z.string() }));

  test("shows every chunk to observers, and keeps reasoning out of the reply", async () => {
    const chunks = [
      { type: "reasoning", text: "hmm" },
      { type: "text", text: "a" },
      { type: "text", text: "b" },
    ] as const;
    const [fake, events] = [fakeModel("m", [chunks]), [] as RunEvent[]];
    const run = await runAlone(asker(), { ...holding(fake), onEvent: (event) => events.push(event) });
    expect(fake.calls).toEqual([{ messages: [{ role: "user", content: "hi" }] }]);
    expect(events.flatMap((event) => (event.type === "chunk" ? [event.chunk] : []))).toEqual(chunks);
    expect(run.envelope.get("result")).toEqual({ value: "ab", origin: "llm", writer: "only" });
  });

  test.each([
    '{"note":"```"}',
    '\uFEFF{"note":"```"}',
    '```json\n{"note":"```"}\n```',
    '```JSON\r\n{"note":"```"}\r\n```\r\n',
    'Here you go:\n```\n{"note":"```"}\n```\nAnything else?',
    '````json\n{"note":"```"}\n````',
  ])("reads %j as JSON", async (reply) => {
    expect((await runAlone(judge, holding(fakeModel("m", [reply])))).envelope.get("result")?.value).toEqual({
      note: "```",
    });
  });

  test.each(["", "null", "no", '{"note":1}', '```json\n{"note":'])(
    "refuses %j, and keeps the raw text",
    async (raw) => {
      const run = await runAlone(judge, holding(fakeModel("m", [raw])));
      expect(run).toMatchObject({ error: { code: "model_output_invalid", node: "only", details: { raw } } });
      expect(run.envelope.get("result")).toBeUndefined();
    },
  );

  test("refuses a reply past the limit of size", async () => {
    const run = await runAlone(asker(), { ...holding(fakeModel("m", ["12345"])), limits: { valueBytes: 4 } });
    expect(run).toMatchObject({ error: { code: "limit_exceeded" } });
  });
});
