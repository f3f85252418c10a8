import { SpanKind } from "@opentelemetry/api";
import * as conventions from "@opentelemetry/semantic-conventions/incubating";
import { createRegistry, defineModel, defineTool, execute, follow } from "pactgraph";
import { expect, test } from "vitest";
import { z } from "zod";
import { drain, job, type Loose, recorder, step } from "./recorder.ts";

const writer = defineModel({
  name: "writer",
  provider: "mistral",
  modelId: "small-1",
  async *stream({ messages }) {
    yield { type: "reasoning", text: "secret thought" };
    yield { type: "text", text: "re: " };
    yield { type: "text", text: messages[0]?.content ?? "" };
    yield { type: "usage", inputTokens: 7, outputTokens: 3 };
  },
});
const echo = defineTool({ name: "echo", effects: [], input: z.unknown(), call: (args) => args });
const refuse = defineTool({
  name: "refuse",
  effects: [],
  input: z.string(),
  call: (args) => Promise.reject(new Error(`bad ${args}`)),
});
const requiredCapabilities = [writer, echo, refuse];
const registry = createRegistry(requiredCapabilities);

const calling = (act: (use: Loose) => unknown) =>
  job(step(({ use }) => act(use), { contract: { requiredCapabilities } }));
const say = (use: Loose, content: string) =>
  drain(use(writer)({ system: "secret rules", messages: [{ role: "user", content }] }));
const everything = calling(async (use) => {
  await say(use, "secret prompt");
  await use(echo)({ word: "secret" });
  await use(refuse)("secret");
});

test("calls follow the GenAI conventions", async () => {
  const { onEvent, span } = recorder();
  await execute(everything, {}, { registry, onEvent });
  expect(span("chat small-1")).toMatchObject({
    kind: SpanKind.CLIENT,
    attributes: {
      [conventions.ATTR_GEN_AI_OPERATION_NAME]: conventions.GEN_AI_OPERATION_NAME_VALUE_CHAT,
      [conventions.ATTR_GEN_AI_PROVIDER_NAME]: conventions.GEN_AI_PROVIDER_NAME_VALUE_MISTRAL_AI,
      [conventions.ATTR_GEN_AI_REQUEST_MODEL]: "small-1",
      [conventions.ATTR_GEN_AI_USAGE_INPUT_TOKENS]: 7,
      [conventions.ATTR_GEN_AI_USAGE_OUTPUT_TOKENS]: 3,
    },
  });
  expect(span("execute_tool refuse")).toMatchObject({
    kind: SpanKind.INTERNAL,
    attributes: {
      [conventions.ATTR_GEN_AI_OPERATION_NAME]: conventions.GEN_AI_OPERATION_NAME_VALUE_EXECUTE_TOOL,
      [conventions.ATTR_GEN_AI_TOOL_NAME]: "refuse",
      [conventions.ATTR_ERROR_TYPE]: "node_failed",
    },
  });
});

test("every gen_ai attribute is one that the conventions define", async () => {
  const { onEvent, spans } = recorder({ recordContent: true });
  await execute(everything, {}, { registry, onEvent });
  const used = spans().flatMap(({ attributes }) =>
    Object.keys(attributes).filter((name) => name.startsWith("gen_ai.")),
  );
  expect(used).toContain("gen_ai.output.messages");
  expect(Object.values(conventions)).toEqual(expect.arrayContaining(used));
});

test("by default no span holds content, not even in an error", async () => {
  const { onEvent, spans } = recorder();
  await execute(everything, {}, { registry, onEvent });
  expect(spans()).toHaveLength(5);
  expect(
    JSON.stringify(spans().map(({ name, attributes, events, status }) => [name, attributes, events, status])),
  ).not.toContain("secret");
});

test("recordContent adds the request, arguments, results and error messages", async () => {
  const { onEvent, span } = recorder({ recordContent: true });
  await execute(everything, {}, { registry, onEvent });
  expect(span("chat small-1").attributes).toMatchObject({
    "gen_ai.system_instructions": '[{"type":"text","content":"secret rules"}]',
    "gen_ai.input.messages": '[{"role":"user","parts":[{"type":"text","content":"secret prompt"}]}]',
  });
  expect(span("execute_tool echo").attributes).toMatchObject({
    "gen_ai.tool.call.arguments": '{"word":"secret"}',
    "gen_ai.tool.call.result": '{"word":"secret"}',
  });
  expect(span("execute_tool refuse").status.message).toContain("bad secret");
});

test("replies that stream at once in one visit are kept apart", async () => {
  const { onEvent, spans } = recorder({ recordContent: true });
  await execute(
    calling((use) => Promise.all([say(use, "a"), say(use, "b")])),
    {},
    { registry, onEvent },
  );
  const reply = (content: string) => [
    {
      role: "assistant",
      parts: [
        { type: "reasoning", content: "secret thought" },
        { type: "text", content },
      ],
      finish_reason: "stop",
    },
  ];
  const recorded = spans()
    .slice(0, 2)
    .map(({ attributes }) => JSON.parse(attributes["gen_ai.output.messages"] as string));
  expect(recorded).toEqual([reply("re: a"), reply("re: b")]);
});

test("a value that JSON cannot hold costs only its attribute", async () => {
  const { onEvent, span } = recorder({ recordContent: true });
  await execute(
    calling((use) => use(echo)(1n)),
    {},
    { registry, onEvent },
  );
  expect(Object.keys(span("execute_tool echo").attributes)).not.toContain("gen_ai.tool.call.result");
});

test("a followed run is traced in full, while its buffer keeps no request, arguments or result", async () => {
  const { onEvent, span } = recorder({ recordContent: true });
  const calls = [];
  for await (const item of follow(everything, {}, { registry, onEvent })) {
    if (item.type.startsWith("call-")) calls.push(item);
  }
  expect(calls).toHaveLength(6);
  expect(calls.filter((call) => "request" in call || "args" in call || "result" in call)).toEqual([]);
  expect(span("execute_tool echo").attributes["gen_ai.tool.call.result"]).toBe('{"word":"secret"}');
});
