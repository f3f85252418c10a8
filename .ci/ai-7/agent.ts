// An agent with a model and a tool of AI SDK 7. package.sh copies it, and the fake server, to a project that has
// installed both packages, and compiles and runs it there.
import assert from "node:assert/strict";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { tool } from "ai";
import { createRegistry, execute, seal } from "pactgraph";
import { aiModel, aiTool } from "pactgraph/ai";
import { agent, messagesKey } from "pactgraph/nodes";
import { z } from "zod";
import { openaiServer } from "./openai-server.ts";

assert.match(process.version, /^v24\./);

const server = await openaiServer([{ toolCalls: [{ name: "double", args: { n: 21 } }] }, { text: "It is 42." }]);
const languageModel = createOpenAICompatible({ name: "fake", baseURL: server.baseURL })("small");
assert.equal(languageModel.specificationVersion, "v4");

const model = aiModel(languageModel);
const double = aiTool(tool({ inputSchema: z.object({ n: z.number() }), execute: ({ n }) => 2 * n }), {
  name: "double",
  effects: [],
});

const sealed = seal(agent({ chat: messagesKey() }, { messages: "chat", model, tools: [double] }));
const registry = createRegistry([model, double]);
const run = await execute(sealed, { chat: [{ role: "user", content: "Double 21." }] }, { registry });
await server.close();

assert(run.status === "completed", JSON.stringify(run));
assert.deepEqual(
  run.output.chat.slice(2).map(({ content }) => content),
  ["42", "It is 42."],
);
console.log(`An agent ran on AI SDK 7, under Node ${process.version}.`);
