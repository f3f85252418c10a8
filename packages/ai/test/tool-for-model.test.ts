// An AI SDK tool as an agent's model meets it.
import { jsonSchema, type Tool as SdkTool, tool as sdkTool } from "ai";
import { createRegistry, execute, seal } from "pactgraph";
import { type AiToolOptions, aiTool } from "pactgraph/ai";
import { agent, messagesKey } from "pactgraph/nodes";
import { expect, test } from "vitest";
import { z } from "zod";
import { z as z3 } from "zod/v3";
import { HELLO } from "./harness.ts";
import { connect } from "./providers.ts";

const base = {
  inputSchema: z.object({ city: z.string() }),
  execute: async () => ({ shown: "sun", secret: "hunter2" }),
};

async function converse(tool: object, options: Partial<AiToolOptions> = {}, meanwhile = () => {}) {
  const { model, requests } = await connect("openai", [
    { toolCalls: [{ id: "c", name: "weather", args: { city: "Oslo" } }] },
    { text: "Fine." },
  ]);
  const weather = aiTool(tool as SdkTool, { name: "weather", effects: [], ...options });
  const graph = seal(agent({ chat: messagesKey() }, { messages: "chat", model, tools: [weather] }));
  const onEvent = ({ type }: { type: string }) => void (type === "call-start" && meanwhile());
  const run = await execute(graph, { chat: HELLO.messages }, { registry: createRegistry([model, weather]), onEvent });
  const { tools: [offer] = [], input = [] } = (requests.at(-1)?.body ?? {}) as { tools?: object[]; input?: object[] };
  return {
    run,
    offer,
    sent: JSON.stringify(input),
    result: run.status === "completed" ? run.output.chat[2] : undefined,
  };
}

test("toModelOutput decides what the model sees", async () => {
  const hiding = sdkTool({
    ...base,
    toModelOutput: async ({ toolCallId, input, output }) => ({
      type: "text",
      value: `${toolCallId} ${input.city} ${output.shown}`,
    }),
  });
  const { sent, result } = await converse(hiding);
  expect(result?.content).toBe("c Oslo sun");
  expect(sent).not.toContain("hunter2");
});

const png = { mediaType: "image/png", data: new Uint8Array([1, 2, 3]) };
const url = "https://files.test/a.png";
const parts = (...value: object[]) => ({ type: "content", value });

test.each([
  [{ type: "json", value: { a: 1 } }, { content: '{"a":1}' }],
  [
    { type: "error-text", value: "No." },
    { content: "No.", isError: true },
  ],
  [{ type: "execution-denied" }, { content: "The call was denied.", isError: true }],
  [
    parts({ type: "text", text: "Map" }, { ...png, type: "image-data", data: "AQID" }),
    { content: "Map", attachments: [png] },
  ],
  [parts({ ...png, type: "file", data: { type: "data", data: png.data } }), { attachments: [png] }],
  [parts({ type: "image-url", url }), { attachments: [{ mediaType: "image/*", data: url }] }],
  [parts({ ...png, type: "file", data: { type: "url", url: new URL(url) } }), { attachments: [{ ...png, data: url }] }],
  [parts({ type: "file-id", fileId: "f" }), { content: expect.stringContaining("left out") }],
])("the model output %j becomes a message", async (output, message) => {
  expect((await converse({ ...base, toModelOutput: () => output })).result).toMatchObject(message);
});

const parameters = { type: "object", properties: { city: { type: "string" } } } as const;

test("a JSON Schema that arrives only after the model is called is waited for", async () => {
  let arrive = () => {};
  const late = new Promise<typeof parameters>((resolve) => {
    arrive = () => resolve(parameters);
  });
  const { offer } = await converse({ ...base, inputSchema: jsonSchema(() => late) }, {}, () => arrive());
  expect(offer).toMatchObject({ parameters });
});

test("a JSON Schema that fails to arrive names its tool", async () => {
  const { run } = await converse({ ...base, inputSchema: jsonSchema(() => Promise.reject(new Error("No file"))) });
  expect(run).toMatchObject({ error: { code: "capability_invalid", message: expect.stringContaining('"weather"') } });
});

test.each([
  ["zod 3", z3.object({ city: z3.string() })],
  ["a lazy schema", () => jsonSchema(parameters)],
])("%s is offered with its fields", async (_, inputSchema) => {
  expect((await converse({ ...base, inputSchema })).offer).toMatchObject({ parameters });
});

test("a strict tool is offered as strict", async () => {
  expect((await converse({ ...base, strict: true })).offer).toMatchObject({ strict: true });
});

test("the context reaches a description function and execute, once it has passed its schema", async () => {
  type Given = { context: { unit: string } };
  const tool = {
    ...base,
    contextSchema: z.object({ unit: z.string().toUpperCase() }),
    description: ({ context }: Given) => `In ${context.unit}.`,
    execute: (_: unknown, { context }: Given) => `20 ${context.unit}`,
  };
  const { offer, result } = await converse(tool, { context: { unit: "c" } });
  expect([offer, result]).toMatchObject([{ description: "In c." }, { content: "20 C" }]);
  expect((await converse(tool, { context: { unit: 1 } })).result?.content).toContain("misses its contextSchema");
  await expect(converse(tool)).rejects.toThrow("no context");
});
