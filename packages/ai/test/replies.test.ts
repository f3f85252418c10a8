import fc from "fast-check";
import { toJsonSchema } from "pactgraph";
import { aiModel } from "pactgraph/ai";
import { expect, onTestFinished, test, vi } from "vitest";
import { z } from "zod";
import { ask, HELLO, serve } from "./harness.ts";
import type { Reply } from "./openai-server.ts";

test("text, reasoning and usage arrive apart, though every line and character is split", async () => {
  const { model } = await serve([{ reasoning: "Hm…", text: ["Grüße ", "🌍"], bytesPerWrite: 1 }]);
  expect((await ask(model)).chunks).toEqual([
    { type: "reasoning", text: "Hm…" },
    { type: "text", text: "Grüße " },
    { type: "text", text: "🌍" },
    { type: "usage", inputTokens: 10, outputTokens: 5 },
  ]);
});

test("any text comes through whole, however it is split", async () => {
  let reply: Reply;
  const { model } = await serve(() => reply);
  const texts = fc.array(fc.string({ unit: "binary" }), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(texts, fc.integer({ min: 2, max: 90 }), async (text, bytesPerWrite) => {
      reply = { text, bytesPerWrite };
      expect(await ask(model)).toMatchObject({ text: text.join(""), error: undefined });
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("a model is remote and named by its id, unless told otherwise", async () => {
  const { model, sdkModel } = await serve([]);
  expect(model).toMatchObject({ id: "model:m1", location: "remote", risk: "network" });
  expect(aiModel(sdkModel, { name: "own", location: "local" })).toMatchObject({ id: "model:own", risk: "read-only" });
});

test("settings reach the server, and one that it lacks is reported to onWarning", async () => {
  const onWarning = vi.fn();
  const settings = { temperature: 0, maxOutputTokens: 7, topK: 3, headers: { "x-team": "docs" } };
  const { model, requests } = await serve([{ text: "Hi" }], { settings, onWarning });
  await ask(model, { ...HELLO, system: "Be brief." });
  expect(requests[0]).toMatchObject({
    headers: { "x-team": "docs" },
    body: { temperature: 0, max_tokens: 7, messages: [{ role: "system", content: "Be brief." }, ...HELLO.messages] },
  });
  expect(onWarning).toHaveBeenCalledWith({ type: "unsupported", feature: "topK" });
});

const outputSchema = toJsonSchema(z.object({ scores: z.record(z.string(), z.number()) })) ?? {};

test("an output schema is sent as the response format, closed as strict servers want it", async () => {
  const { model, requests } = await serve([{ text: "{}" }], {}, { supportsStructuredOutputs: true });
  await ask(model, { ...HELLO, outputSchema });
  expect(requests[0]?.body.response_format).toMatchObject({
    json_schema: { schema: { ...outputSchema, additionalProperties: false } },
  });
  expect(outputSchema).not.toHaveProperty("additionalProperties");
});

test("a schema that no response format carries still reaches the model, in its instructions", async () => {
  const { model, requests } = await serve([{ text: "{}" }]);
  await ask(model, { ...HELLO, outputSchema });
  await ask(model, { ...HELLO, outputSchema: { type: "array" } });
  expect(requests.map(({ body }) => [body.response_format, body.messages[0]?.content])).toEqual([
    [{ type: "json_object" }, expect.stringContaining(JSON.stringify(outputSchema))],
    [{ type: "json_object" }, expect.stringContaining('{"type":"array"}')],
  ]);
});

test("tool calls reach the caller, also with broken JSON, no arguments or an unknown name", async () => {
  const toolCalls = [
    { id: "a", name: "find", args: { city: "Århus" } },
    { id: "b", name: "find", args: '{"city":' },
    { id: "c", name: "invented", args: "" },
  ];
  const { model, requests } = await serve([{ toolCalls, bytesPerWrite: 7 }]);
  const inputSchema = { type: "object" };
  const { chunks } = await ask(model, { ...HELLO, tools: [{ name: "find", description: "Finds.", inputSchema }] });
  expect(requests[0]?.body.tools).toEqual([
    { type: "function", function: { name: "find", description: "Finds.", parameters: inputSchema, strict: false } },
  ]);
  expect(chunks.filter(({ type }) => type === "tool-call")).toMatchObject([
    toolCalls[0],
    toolCalls[1],
    { id: "c", name: "invented", args: {} },
  ]);
});

test("earlier calls and their results are sent back", async () => {
  const { model, requests } = await serve([{ text: "Sunny" }]);
  const toolCalls = [
    { id: "a", name: "find", args: { city: "Oslo" } },
    { id: "b", name: "find", args: '{"city":' },
  ];
  await ask(model, {
    messages: [
      { role: "assistant", content: "Looking.", toolCalls },
      { role: "tool", toolCallId: "a", content: "sun" },
      { role: "tool", toolCallId: "b", content: "Not JSON", isError: true },
    ],
  });
  expect(requests[0]?.body.messages).toMatchObject([
    {
      content: "Looking.",
      tool_calls: [
        { id: "a", function: { name: "find", arguments: '{"city":"Oslo"}' } },
        { id: "b", function: { name: "find", arguments: "{}" } },
      ],
    },
    { role: "tool", tool_call_id: "a", content: "sun" },
    { role: "tool", tool_call_id: "b", content: "Not JSON" },
  ]);
});

test("a result that answers no call is refused before any request", async () => {
  const { model, requests } = await serve([]);
  const { error } = await ask(model, { messages: [{ role: "tool", toolCallId: "a", content: "sun" }] });
  expect(error?.message).toContain("names no earlier tool call");
  expect(requests).toEqual([]);
});

test("a model id is looked up in the SDK's default provider", async () => {
  const { sdkModel } = await serve([{ text: "Hi" }]);
  vi.stubGlobal("AI_SDK_DEFAULT_PROVIDER", { languageModel: () => sdkModel });
  onTestFinished(() => void vi.unstubAllGlobals());
  expect((await ask(aiModel("fake/m1"))).text).toBe("Hi");
});

test.each([
  ["stop", undefined],
  ["length", "model_token_limit"],
  ["unknown", "model_stream_cut"],
])("a fake of the older provider interface that finishes with %s", async (finishReason, code) => {
  const usage = { inputTokens: 2, outputTokens: 1 };
  async function* stream() {
    yield { type: "text-delta", id: "0", delta: "Hi" };
    yield { type: "finish", finishReason, usage };
  }
  const older = {
    specificationVersion: "v2",
    provider: "fake",
    modelId: "old",
    doStream: async () => ({ stream: stream() }),
  };
  const { text, run, error } = await ask(aiModel(older as never));
  expect([text, run.usage, error?.code]).toEqual(["Hi", usage, code]);
});

test.each([
  [{ attempts: 0 }, "attempts"],
  [{ maxWaitMs: Infinity }, "maxWaitMs"],
  [{ settings: { maxRetries: 2 } }, "maxRetries"],
  [{ temperature: 1 }, "temperature"],
])("the options %j are refused", async (options, named) => {
  const { sdkModel } = await serve([]);
  expect(() => aiModel(sdkModel, options as never)).toThrow(named);
});

test("what is not a language model is refused", () => {
  expect(() => aiModel({} as never)).toThrow("takes a language model");
});

test("the providers are of the major that this run is for", async () => {
  const { sdkModel } = await serve([]);
  expect(sdkModel.specificationVersion).toBe(process.env.PACTGRAPH_TEST_AI === "7" ? "v4" : "v3");
});

test.each(["{}", " ".repeat(2 ** 20)])("a fake that sends tool calls without end is stopped (%#)", async (input) => {
  async function* stream() {
    for (;;) yield { type: "tool-call", toolCallId: "a", toolName: "pay", input };
  }
  const doStream = async () => ({ stream: stream() });
  const endless = { specificationVersion: "v3", provider: "fake", modelId: "endless", doStream };
  expect(await ask(aiModel(endless as never))).toMatchObject({ error: { code: "limit_exceeded" }, chunks: [] });
});
