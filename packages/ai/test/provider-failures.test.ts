import { type Capability, createRegistry, execute, graph, type Model, seal } from "pactgraph";
import { stream } from "pactgraph/nodes";
import { describe, expect, test } from "vitest";
import { ask } from "./harness.ts";
import { connect, PROVIDERS } from "./providers.ts";
import type { Reply } from "./servers/loopback.ts";

function askWithRetry(model: Capability<Model>, attempts: number) {
  const say = stream(
    {},
    { model, retry: { attempts, backoffMs: 1 }, prompt: () => "Go.", apply: (_, { exit }) => exit.done() },
  );
  const one = graph({}, { name: "one", nodes: { say }, start: "say", edges: { say: "done" } });
  return execute(seal(one), {}, { registry: createRegistry([model]) });
}

describe.each(PROVIDERS)("%s", (provider) => {
  const hasStatusInStream = provider === "google" && process.env.PACTGRAPH_TEST_AI !== "7";
  const half = { text: "Half", toolCalls: [{ name: "pay", args: {} }] };

  test.each<[Reply, string, number]>([
    [{ status: 401 }, "model_http_error", 1],
    [{ status: 500 }, "model_http_error", 3],
    [{ ...half, finish: "length" }, "model_token_limit", 1],
    [{ ...half, finish: "content_filter" }, "model_content_filtered", 1],
    [{ ...half, finish: null }, "model_stream_cut", 1],
    [{ ...half, end: "drop" }, "model_stream_cut", 1],
    [{ ...half, error: "Overloaded" }, hasStatusInStream ? "model_http_error" : "model_stream_cut", 1],
  ])("%j is %s after %i requests, and gives no call", async (reply, code, count) => {
    const { model, requests } = await connect(provider, [reply]);
    const { error, chunks } = await ask(model);
    expect([error?.code, requests.length]).toEqual([code, count]);
    expect(chunks.filter(({ type }) => type === "tool-call" || type === "provider-data")).toEqual([]);
  });

  test("a server that is down is unreachable", async () => {
    const { model, close } = await connect(provider, []);
    await close();
    expect((await ask(model)).error?.code).toBe("model_unreachable");
  });

  test.each([
    ["context", "model_context_exceeded", "Shorten the conversation"],
    ["quota", "model_http_error", "billing"],
  ] as const)("a refusal for %s is %s, and not even the node tries again", async (refusal, code, remedy) => {
    const { model, requests } = await connect(provider, [{ refusal }]);
    const error = { code, message: expect.stringContaining(remedy), details: { retryable: false } };
    expect(await askWithRetry(model, 4)).toMatchObject({ error });
    expect(requests).toHaveLength(1);
  });

  test("the server's wait takes the place of an hour's backoff, and a long one is reported", async () => {
    const script = [{ waitSeconds: 0.005 }, { text: "Hi" }, { waitSeconds: 7200 }];
    const { model } = await connect(provider, script, { backoffMs: 3_600_000, maxWaitMs: 3_600_000 });
    expect((await ask(model, undefined, { signal: AbortSignal.timeout(20_000) })).text).toBe("Hi");
    expect((await ask(model)).error?.details).toEqual({ status: 429, attempts: 1, retryAfterMs: 7_200_000 });
  });
});

test.each([
  ["pause_turn", "model_stream_cut"],
  ["model_context_window_exceeded", "model_context_exceeded"],
])("Anthropic's stop reason %s is %s", async (finish, code) => {
  const { model } = await connect("anthropic", [{ text: "Half", finish }]);
  expect((await ask(model)).error?.code).toBe(code);
});

test.each(["openai", "compatible"] as const)("%s may report its context within the stream", async (provider) => {
  const { model, requests } = await connect(provider, [{ error: "Your input exceeds the context window." }]);
  expect([(await ask(model)).error?.code, requests.length]).toEqual(["model_context_exceeded", 1]);
});

test.each([
  [3, 1],
  [3, 2],
  [3, 3],
  [3, 5],
  [1, 4],
])("%i attempts and a node's retry of %i make the larger number of requests", async (attempts, tries) => {
  const { model, requests } = await connect("compatible", [{ status: 503 }], { attempts });
  expect((await askWithRetry(model, tries)).status).toBe("failed");
  expect(requests).toHaveLength(Math.max(attempts, tries));
});
