import {
  createRegistry,
  defineModel,
  type ModelChunk,
  memoryJournal,
  PactError,
  type RunEvent,
  readRun,
} from "pactgraph";
import { sqliteJournal } from "pactgraph/sqlite";
import { fakeModel } from "pactgraph/testing";
import { describe, expect, test } from "vitest";
import { js, type Loose, line, step } from "./plain.ts";

// 4 tokens for the message, and one for every 4 bytes.
const PROMPT = "p".repeat(400);
const TEXT: ModelChunk = { type: "text", text: "t".repeat(80) };
const ESTIMATE = { inputTokens: 104, outputTokens: 20, estimated: true };

const asking = (model: Loose, spec: Loose = {}) =>
  js.stream({}, { model, prompt: () => PROMPT, apply: (_, { exit }) => exit.done(), ...spec });

function run(model: Loose, options: Loose = {}, nodes: Loose = { ask: asking(model) }) {
  return js.execute(line({}, nodes), {}, { registry: createRegistry([model]), maxTokens: 1000, ...options });
}

/** A model that sends these chunks, and then does something else than end. */
function breakingOff(chunks: ModelChunk[], then: () => Promise<unknown>) {
  return defineModel({
    name: "m",
    async *stream() {
      yield* chunks;
      await then();
    },
  });
}

describe("under a budget", () => {
  const usage = (inputTokens: number, outputTokens: number): ModelChunk => ({
    type: "usage",
    inputTokens,
    outputTokens,
  });

  test.each<[string, ModelChunk[], object]>([
    ["no usage", [TEXT], ESTIMATE],
    ["zeros", [TEXT, usage(0, 0)], ESTIMATE],
    ["counts that are no numbers", [TEXT, usage(Number.NaN, Number.NaN)], ESTIMATE],
    ["only its input", [TEXT, usage(7, 0)], { ...ESTIMATE, inputTokens: 7 }],
    ["both counts", [TEXT, usage(7, 3)], { inputTokens: 7, outputTokens: 3 }],
    ["no output for an empty reply", [usage(7, 0)], { inputTokens: 7, outputTokens: 0 }],
  ])("a model that reports %s is estimated for what it left out", async (_, chunks, expected) => {
    expect((await run(fakeModel("m", [chunks]))).usage).toEqual(expected);
  });

  test("the instructions, the tools and attachments count too", async () => {
    const model = fakeModel("m", [[]]);
    const attachments = [{ mediaType: "image/png", data: new Uint8Array(90_000) }];
    const tools = [{ name: "look", description: "d".repeat(4000), inputSchema: {} }];
    const prompt = () => ({ system: "s".repeat(4000), tools, messages: [{ role: "user", content: "", attachments }] });
    const { usage } = await run(model, {}, { ask: asking(model, { prompt }) });
    expect(usage.inputTokens).toBeCloseTo(3500, -2);
  });

  test("the estimate stops the run, and stays marked in sums, events and the journal", async () => {
    const model = fakeModel("m", [[TEXT], [TEXT, usage(7, 3)], [TEXT]]);
    const [journal, events] = [sqliteJournal(":memory:"), [] as RunEvent[]];
    const options = { journal, runId: "r", maxTokens: 130, onEvent: (event: RunEvent) => events.push(event) };
    const total = { inputTokens: 111, outputTokens: 23, estimated: true };
    const stopped = await run(model, options, { a: asking(model), b: asking(model), c: asking(model) });
    expect(stopped).toMatchObject({ error: { code: "token_budget_exceeded", node: "c" }, usage: total });

    const each = [ESTIMATE, { inputTokens: 7, outputTokens: 3 }];
    expect(events.flatMap((event) => ("usage" in event ? [event.usage] : []))).toEqual([...each, total]);
    const stored = await readRun(journal, "r");
    expect([...stored.steps.map((step) => step.usage), stored.usage]).toEqual([...each, total]);
  });

  test("a call that fails counts what it sent and got, on each try", async () => {
    const model = breakingOff([TEXT], () => Promise.reject(new Error("cut")));
    const { usage } = await run(model, {}, { ask: asking(model, { retry: { attempts: 2, backoffMs: 0 } }) });
    expect(usage).toEqual({ inputTokens: 208, outputTokens: 40, estimated: true });
  });

  test("a request that the provider turns away counts nothing", async () => {
    const model = breakingOff([], () => Promise.reject(new PactError("model_http_error", "got HTTP 429")));
    expect((await run(model)).usage).toEqual({ inputTokens: 0, outputTokens: 0 });
  });

  test("a reply that its node stops reading counts", async () => {
    const model = fakeModel("m", [[TEXT, TEXT]]);
    const ask = step(
      {},
      {
        contract: { requiredCapabilities: [model] },
        async run(_, { use, exit }) {
          for await (const _ of use(model)({ messages: [{ role: "user", content: PROMPT }] })) break;
          return exit.done();
        },
      },
    );
    expect((await run(model, {}, { ask })).usage).toEqual(ESTIMATE);
  });

  describe.each([
    ["memory", () => memoryJournal()],
    ["SQLite", () => sqliteJournal(":memory:")],
  ])("in %s", (_, open) => {
    test("a call that is aborted counts", async () => {
      const [journal, stop] = [open(), new AbortController()];
      const model = breakingOff([TEXT], () => new Promise(() => stop.abort()));
      expect(await run(model, { journal, runId: "r", signal: stop.signal })).toMatchObject({
        status: "cancelled",
        usage: ESTIMATE,
      });
      expect((await readRun(journal, "r")).usage).toEqual(ESTIMATE);
    });

    test("a call that loses a race counts", async () => {
      const journal = open();
      let win = (): void => {};
      const spoken = new Promise<void>((resolve) => (win = resolve));
      const model = breakingOff([TEXT], () => new Promise(() => win()));
      const quick = step({}, { kind: "system", run: (_, { exit }) => spoken.then(() => exit.done()) });
      const first = js.race({ slow: asking(model), quick });
      const edges = { first: { slow: "done", quick: "done" } };
      const options = { registry: createRegistry([model]), maxTokens: 1000, journal, runId: "r" };
      expect(await js.execute(line({}, { first }, { edges }), {}, options)).toMatchObject({
        status: "completed",
        usage: ESTIMATE,
      });
      expect((await readRun(journal, "r")).usage).toEqual(ESTIMATE);
    });
  });
});

test("without a budget nothing is estimated", async () => {
  const { usage } = await run(fakeModel("m", [[TEXT]]), { maxTokens: undefined });
  expect(usage).toEqual({ inputTokens: 0, outputTokens: 0 });
});
