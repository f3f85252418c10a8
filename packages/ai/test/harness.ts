import { createOpenAICompatible, type OpenAICompatibleProviderSettings } from "@ai-sdk/openai-compatible";
import type { Capability, Model, ModelChunk, ModelRequest, RunOptions } from "pactgraph";
import { createRegistry, execute, graph, node, seal } from "pactgraph";
import { type AiModelOptions, aiModel } from "pactgraph/ai";
import { onTestFinished } from "vitest";
import { openaiServer } from "./openai-server.ts";

export const KEY = "sk-test-Zq81xLw0pVb7";
export const HELLO: ModelRequest = { messages: [{ role: "user", content: "Hello" }] };

export async function serve(
  script: Parameters<typeof openaiServer>[0],
  options: AiModelOptions = {},
  provider: Partial<OpenAICompatibleProviderSettings> = {},
) {
  const server = await openaiServer(script);
  onTestFinished(server.close);
  const { baseURL } = server;
  const sdkModel = createOpenAICompatible({ name: "fake", baseURL, apiKey: KEY, includeUsage: true, ...provider })(
    "m1",
  );
  return { ...server, sdkModel, model: aiModel(sdkModel, { backoffMs: 1, ...options }) };
}

/** Calls the model once, from a node of a real run. */
export async function ask(model: Capability<Model>, request = HELLO, options: RunOptions = {}) {
  const chunks: ModelChunk[] = [];
  const call = node(
    {},
    {
      contract: { requiredCapabilities: [model] },
      async run(_, { use, exit }) {
        for await (const chunk of use(model)(request)) chunks.push(chunk);
        return exit.done();
      },
    },
  );
  const sealed = seal(graph({}, { name: "ask", nodes: { call }, start: "call", edges: { call: "done" } }));
  const run = await execute(sealed, {}, { registry: createRegistry([model]), ...options });
  const text = chunks.map((chunk) => (chunk.type === "text" ? chunk.text : "")).join("");
  return { run, chunks, text, error: run.status === "failed" ? run.error : undefined };
}
