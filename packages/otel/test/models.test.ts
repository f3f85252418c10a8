import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import {
  createRegistry,
  defineModel,
  defineTool,
  execute,
  type Message,
  type ModelChunk,
  memoryJournal,
  PactError,
  seal,
} from "pactgraph";
import { agent, messagesKey } from "pactgraph/nodes";
import { fakeModel } from "pactgraph/testing";
import { expect, test } from "vitest";
import { z } from "zod";
import { drain, job, type Loose, recorder, step } from "./recorder.ts";

const LARGE = new Uint8Array(20_000);
const CALL = { type: "tool-call", id: "call_7", name: "echo", args: {} } as const;
const echo = defineTool({ name: "echo", effects: [], input: z.looseObject({}), call: (args) => args });

async function attributesOf(capability: Loose, input: unknown, recordContent = true) {
  const { onEvent, spans } = recorder({ recordContent });
  const act = ({ use }: Loose) =>
    capability.kind === "model" ? drain(use(capability)(input)) : use(capability)(input);
  const work = step(act, { contract: { requiredCapabilities: [capability] } });
  await execute(job(work), {}, { registry: createRegistry([capability]), onEvent });
  return spans()[0]?.attributes as Loose;
}

const replying = (chunks: ModelChunk[], code?: string) =>
  defineModel({
    name: "fake",
    async *stream() {
      yield* chunks;
      if (code) throw new PactError(code, "It stopped.");
    },
  });

test.each([
  ["stop", [], undefined],
  ["tool_call", [CALL], undefined],
  ["length", [CALL], "model_token_limit"],
  ["content_filter", [], "model_content_filtered"],
  ["error", [], "model_stream_cut"],
])("a reply's finish reason is %s, with or without content", async (reason, chunks, code) => {
  const model = replying(chunks, code);
  const bare = await attributesOf(model, { messages: [] }, false);
  expect([bare[conventions.ATTR_GEN_AI_RESPONSE_FINISH_REASONS], bare["error.type"]]).toEqual([[reason], code]);
  const full = await attributesOf(model, { messages: [] });
  expect(JSON.parse(full["gen_ai.output.messages"])).toMatchObject([{ finish_reason: reason }]);
});

test("cached and reasoning tokens are counted where there are any", async () => {
  const usage = { type: "usage", inputTokens: 100, outputTokens: 20 } as const;
  const parts = { cachedInputTokens: 60, cacheWriteTokens: 30, reasoningTokens: 5 };
  expect(await attributesOf(replying([{ ...usage, ...parts }]), { messages: [] })).toMatchObject({
    [conventions.ATTR_GEN_AI_USAGE_INPUT_TOKENS]: 100,
    [conventions.ATTR_GEN_AI_USAGE_CACHE_READ_INPUT_TOKENS]: 60,
    [conventions.ATTR_GEN_AI_USAGE_CACHE_CREATION_INPUT_TOKENS]: 30,
    [conventions.ATTR_GEN_AI_USAGE_REASONING_OUTPUT_TOKENS]: 5,
  });
  expect(Object.keys(await attributesOf(replying([usage]), { messages: [] })).join()).not.toMatch(/cache|reasoning/);
});

test("an agent's tool span has the id of the model's call", async () => {
  const { onEvent, span } = recorder();
  const model = fakeModel("brain", [[CALL], "Done"]);
  const helper = seal(agent({ chat: messagesKey() }, { messages: "chat", model, tools: [echo] }));
  const registry = createRegistry([model, echo]);
  await execute(helper, { chat: [{ role: "user", content: "Go" }] }, { registry, onEvent, journal: memoryJournal() });
  expect(span("execute_tool echo").attributes[conventions.ATTR_GEN_AI_TOOL_CALL_ID]).toBe("call_7");
});

test("attachments are recorded as blobs and URIs, and their bytes only up to a bound", async () => {
  const png = (data: Uint8Array | string) => ({ mediaType: "image/png", data });
  const pdf = { mediaType: "application/pdf", data: "https://files.example/a.pdf" };
  const largeUrl = `data:image/png;base64,${Buffer.from(LARGE).toString("base64")}`;
  const messages: Message[] = [
    { role: "user", content: "", attachments: [png(Uint8Array.of(1, 2, 3)), pdf, png("data:image/png;base64,BAUG")] },
    { role: "tool", content: "Shots", toolCallId: "1", attachments: [png(LARGE), png(LARGE), png(largeUrl)] },
  ];
  const blob = (content: unknown) => ({ type: "blob", modality: "image", mime_type: "image/png", content });
  const omitted = { ...blob(""), omitted_bytes: 20_000 };
  const [user, tool] = JSON.parse((await attributesOf(replying([]), { messages }))["gen_ai.input.messages"]);
  const uri = { type: "uri", modality: "document", mime_type: "application/pdf", uri: pdf.data };
  expect(user.parts).toEqual([blob("AQID"), uri, blob("BAUG")]);
  expect(tool.parts.slice(1)).toEqual([blob(Buffer.from(LARGE).toString("base64")), omitted, omitted]);
  expect(JSON.stringify(await attributesOf(replying([]), { messages }, false))).not.toMatch(/AQID|files\.example/);
});

test("files in a tool's arguments and result keep to the same bound", async () => {
  const bytes = Buffer.alloc(50_000);
  const base64 = bytes.toString("base64");
  const files = (data: unknown, text: unknown) => [
    data,
    { mimeType: "image/png", data: text },
    { uri: "a:b", blob: text },
  ];
  const attributes = await attributesOf(echo, { small: Uint8Array.of(1, 2, 3), large: files(bytes, base64) });
  const expected = JSON.stringify({ small: "AQID", large: files("[50000 bytes]", "[50000 bytes]") });
  expect(attributes).toMatchObject({ "gen_ai.tool.call.arguments": expected, "gen_ai.tool.call.result": expected });
});

test("what a provider needs back is never recorded", async () => {
  const messages = [{ role: "assistant", content: "Earlier", providerData: { signature: "SIGNED" } }];
  const model = replying([{ type: "provider-data", data: { signature: "SIGNED" } }]);
  for (const capability of [model, echo]) {
    const recorded = JSON.stringify(await attributesOf(capability, { messages }));
    expect([recorded.includes("Earlier"), recorded.includes("SIGNED")]).toEqual([true, false]);
  }
});
