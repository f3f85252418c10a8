import { inspect } from "node:util";
import { wrapLanguageModel } from "ai";
import { createRegistry, memoryJournal, readRun } from "pactgraph";
import { aiModel } from "pactgraph/ai";
import { pino } from "pino";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { ask, HELLO, KEY, serve } from "./harness.ts";
import type { Reply } from "./openai-server.ts";

test.each<[Reply, string, number]>([
  [{ finish: "length" }, "model_token_limit", 5],
  [{ finish: "content_filter" }, "model_content_filtered", 5],
  [{ finish: null }, "model_stream_cut", 5],
  [{ finish: "abort" }, "model_stream_cut", 5],
  [{ error: "Overloaded" }, "model_stream_cut", 5],
  [{ end: "drop" }, "model_stream_cut", 0],
])("a reply that ends with %j is %s: not retried, no tool call, usage where known", async (ending, code, tokens) => {
  const { model, requests } = await serve([{ text: "Half", toolCalls: [{ name: "pay", args: {} }], ...ending }]);
  const { error, run, text, chunks } = await ask(model);
  expect([error?.code, text, run.usage.outputTokens, requests.length]).toEqual([code, "Half", tokens, 1]);
  expect(chunks.map(({ type }) => type)).not.toContain("tool-call");
});

describe("retries", () => {
  test.each([
    [500, {}, 3],
    [429, {}, 3],
    [500, { attempts: 1 }, 1],
    [400, {}, 1],
    [401, {}, 1],
  ])("HTTP %i with %j takes %i requests", async (status, options, attempts) => {
    const { model, requests } = await serve([{ status }], options);
    expect((await ask(model)).error).toMatchObject({ code: "model_http_error", details: { status, attempts } });
    expect(requests).toHaveLength(attempts);
  });

  test("a stream that is cut before any text is tried again, and leaves only its usage", async () => {
    const cut = { toolCalls: [{ name: "pay", args: {} }], finish: null };
    const { model } = await serve([{ end: "drop" }, cut, { text: "Whole" }]);
    const { chunks, run } = await ask(model);
    expect(chunks.filter(({ type }) => type !== "usage")).toEqual([{ type: "text", text: "Whole" }]);
    expect(run).toMatchObject({ status: "completed", usage: { inputTokens: 20, outputTokens: 10 } });
  });

  test("a server that is down is unreachable", async () => {
    const { model, close } = await serve([]);
    await close();
    expect((await ask(model)).error).toMatchObject({ code: "model_unreachable", details: { attempts: 3 } });
  });

  test.each([{ "retry-after": "0" }, { "retry-after": new Date(0).toUTCString() }, { "retry-after-ms": "5" }])(
    "%j takes the place of an hour's backoff",
    async (headers) => {
      const hour = { backoffMs: 3_600_000, maxWaitMs: 3_600_000 };
      const { model } = await serve([{ status: 429, headers }, { text: "Hi" }], hour);
      expect((await ask(model)).text).toBe("Hi");
    },
  );

  test("no request comes before Retry-After has passed", async () => {
    let opensAt: number | undefined;
    const { model, requests } = await serve(() => {
      opensAt ??= Date.now() + 990;
      return Date.now() < opensAt ? { status: 429, headers: { "retry-after": "1" } } : { text: "Hi" };
    });
    expect([(await ask(model)).text, requests.length]).toEqual(["Hi", 2]);
  });

  test("a Retry-After past maxWaitMs fails at once", async () => {
    const { model } = await serve([{ status: 429, headers: { "retry-after": "3600" } }]);
    expect((await ask(model)).error?.details).toEqual({ status: 429, attempts: 1, retryAfterMs: 3_600_000 });
  });
});

describe("abort", () => {
  test("closes the connection in the middle of a reply", async () => {
    const { model, requests } = await serve([{ text: "Half", end: "hang" }]);
    const stop = new AbortController();
    const { run } = await ask(model, HELLO, {
      signal: stop.signal,
      onEvent: (e) => e.type === "chunk" && stop.abort(),
    });
    await requests[0]?.closed;
    expect([run.status, requests.length]).toEqual(["cancelled", 1]);
  });

  test("ends the wait for a retry, which frees the model's slot", async () => {
    const stop = new AbortController();
    const onError = () => void setTimeout(() => stop.abort(), 20);
    const limited = { status: 429, headers: { "retry-after": "3000" } };
    const options = { onError, concurrency: 1, maxWaitMs: 3_600_000 };
    const { model, requests } = await serve([limited, { text: "Hi" }], options);
    const registry = createRegistry([model]);
    expect((await ask(model, HELLO, { registry, signal: stop.signal })).run.status).toBe("cancelled");
    expect([(await ask(model, HELLO, { registry })).text, requests.length]).toEqual(["Hi", 2]);
  });
});

describe("keys", () => {
  test.each<Reply>([
    { status: 401, error: `Incorrect API key: ${KEY}` },
    { status: 500, error: `Upstream refused "Bearer ${KEY}"`, headers: { "x-echo": KEY } },
    { status: 400, error: `Bad key ${KEY.slice(0, 14)}…` },
    { error: `No credit for ${KEY}` },
    { finish: KEY },
  ])("reach no result, journal, event, log or console from %j", async (reply) => {
    const printers = (["log", "info", "warn", "error"] as const).map((name) => vi.spyOn(console, name));
    onTestFinished(() => void vi.restoreAllMocks());
    const seen: unknown[] = [];
    const see = (thing: unknown) => void seen.push(thing);
    const journal = memoryJournal();
    const { model, requests } = await serve([reply], { settings: { topK: 1 } });
    const { run } = await ask(model, HELLO, {
      journal,
      onEvent: see,
      logger: pino({ level: "trace" }, { write: see }),
    });

    expect([run.status, requests[0]?.headers.authorization]).toEqual(["failed", `Bearer ${KEY}`]);
    const everything = [run, seen, await readRun(journal, run.runId)];
    expect(inspect(everything, { depth: null, showHidden: true, maxStringLength: null })).not.toContain("Zq81");
    for (const printer of printers) expect(printer).not.toHaveBeenCalled();
  });

  test("the server's reason is quoted without the keys in headers and the URL", async () => {
    const settings = { headers: { "x-key": "hunter2" } };
    const reply = { status: 404, error: "No model m1 for hunter2\nor key=swordfish" };
    const { model } = await serve([reply], { settings }, { queryParams: { key: "swordfish" } });
    expect((await ask(model)).error?.message).toContain("HTTP 404 (No model m1 for [redacted] or [redacted])");
  });

  test("a key that cannot be a header is not shown", async () => {
    const { model } = await serve([], {}, { apiKey: `${KEY}\nmore` });
    const { error } = await ask(model);
    expect(error?.code).toBe("model_failed");
    expect(inspect(error)).not.toContain("Zq81");
  });

  test("where middleware or a custom fetch hides the key, only onError gets the server's words", async () => {
    const onError = vi.fn();
    const script = [{ status: 400, error: "Bad key hunter2" }];
    const middleware = { specificationVersion: "v3" } as const;
    const wrapped = aiModel(wrapLanguageModel({ model: (await serve(script)).sdkModel, middleware }), { onError });
    for (const model of [wrapped, (await serve(script, { onError }, { fetch })).model]) {
      expect(inspect((await ask(model)).error)).not.toContain("hunter2");
    }
    expect(onError.mock.calls.map(([error]) => error.message)).toEqual(["Bad key hunter2", "Bad key hunter2"]);
  });
});
