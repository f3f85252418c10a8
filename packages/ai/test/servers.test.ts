// The other tests show something only if the fake servers refuse what the real ones refuse.
import { expect, onTestFinished, test } from "vitest";
import { openaiServer } from "./openai-server.ts";
import { anthropicServer } from "./servers/anthropic.ts";
import { googleServer } from "./servers/google.ts";
import { responsesServer } from "./servers/responses.ts";

const SERVERS = { anthropic: anthropicServer, openai: responsesServer, google: googleServer, compatible: openaiServer };

const object = (it: object) => ({ type: "object", properties: { it }, required: ["it"], additionalProperties: false });
const tuple = object({ type: "array", items: [{ type: "string" }] });

const text = (text: string) => ({ type: "text", text });
const use = { type: "tool_use", id: "a" };
const result = { type: "tool_result", tool_use_id: "a", content: "" };
const claude = (reply: object[], next: object[], more = {}) => ({
  messages: [[text("Go.")], reply, next].map((content, at) => ({ role: at === 1 ? "assistant" : "user", content })),
  ...more,
});
const claudeTool = (input_schema: object) => claude([use], [result], { tools: [{ name: "a", input_schema }] });
const thinking = { type: "enabled" };

const strict = (schema: object) => ({ input: [], text: { format: { strict: true, schema } } });

const call = { functionCall: { name: "a" } };
const gemini = (reply: object[], next: object[]) => ({
  contents: [[{ text: "Go." }], reply, next].map((parts, at) => ({ role: at === 1 ? "model" : "user", parts })),
});
const geminiTool = (declaration: object) => ({
  ...gemini([{ text: "a" }], [{ text: "b" }]),
  tools: [{ functionDeclarations: [{ name: "a", ...declaration }] }],
});

const patterned = (pattern: string) => ({
  messages: [],
  response_format: { json_schema: { schema: object({ type: "string", pattern }) } },
});

test.each<[keyof typeof SERVERS, string, object]>([
  ["anthropic", "Expected `thinking`", claude([use], [result], { thinking })],
  ["anthropic", "Invalid signature", claude([{ type: "thinking", thinking: "Hm.", signature: "x" }, use], [result])],
  ["anthropic", "Invalid data", claude([{ type: "redacted_thinking", data: "x" }, use], [result])],
  ["anthropic", "forces tool use", claude([use], [result], { thinking, tool_choice: { type: "any" } })],
  ["anthropic", "without tool_result", claude([use], [text("Stop.")])],
  ["anthropic", "unexpected tool_use_id", claude([text("Hm.")], [result])],
  ["anthropic", "must be unique", claude([use, use], [result, result])],
  ["anthropic", "cannot be empty", claude([use], [{ ...result, is_error: true }])],
  ["anthropic", "non-whitespace", claude([text("\n\n"), use], [result])],
  ["anthropic", "surrogate", claude([use], [{ ...result, content: "\ud83d" }])],
  ["anthropic", "2020-12", claudeTool(tuple)],
  ["anthropic", "root must have type", claudeTool({ $ref: "#/definitions/a" })],
  ["anthropic", "leads nowhere", claudeTool(object({ $ref: "#/definitions/a" }))],
  ["openai", "No tool output", { input: [{ type: "function_call", call_id: "a" }] }],
  ["openai", "No tool call", { input: [{ type: "function_call_output", call_id: "a" }] }],
  ["openai", "not found", { input: [{ type: "item_reference", id: "rs_9" }] }],
  ["openai", "'oneOf' is not permitted", strict(object({ oneOf: [] }))],
  ["openai", "Missing 'it'", strict({ ...object({ type: "string" }), required: [] })],
  ["openai", "'additionalProperties'", strict(object({ type: "object" }))],
  ["openai", "not a valid format", strict(object({ type: "string", format: "uri" }))],
  ["openai", "items is not of type", strict(tuple)],
  ["google", "missing a thought_signature", gemini([call], [{ functionResponse: {} }])],
  ["google", "Corrupted", gemini([{ ...call, thoughtSignature: "x" }], [{ functionResponse: {} }])],
  ["google", "must be equal", gemini([call], [{ text: "Stop." }])],
  ["google", "must not be empty", gemini([], [{ text: "Stop." }])],
  ["google", "Invalid function name", geminiTool({ name: "2fa_code" })],
  ["google", "not repeating", geminiTool({ parameters: { properties: tuple.properties } })],
  [
    "compatible",
    "must be followed",
    { messages: [{ role: "assistant", tool_calls: [{ id: "a" }] }, { role: "user" }] },
  ],
  ["compatible", "must answer", { messages: [{ role: "tool", tool_call_id: "a" }] }],
  ["compatible", "must start with", patterned("a")],
  ["compatible", "failed to parse grammar", patterned("^\\d$")],
])("the fake of %s answers 400: %s", async (provider, rule, body) => {
  const { baseURL, breaches, close } = await SERVERS[provider]([{ text: "Fine." }]);
  onTestFinished(close);
  const response = await fetch(baseURL, { method: "POST", body: JSON.stringify(body) });
  expect([response.status, await response.text()]).toEqual([400, expect.stringContaining(rule)]);
  expect(breaches).toHaveLength(1);
});
