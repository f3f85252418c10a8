// Each real provider package, pointed at a fake of its server.
import { createAnthropic } from "@ai-sdk/anthropic";
import { createGoogleGenerativeAI } from "@ai-sdk/google";
import { createOpenAI } from "@ai-sdk/openai";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import type { Message, ModelChunk } from "pactgraph";
import { type AiModelOptions, aiModel } from "pactgraph/ai";
import { expect, onTestFinished } from "vitest";
import { KEY } from "./harness.ts";
import { openaiServer } from "./openai-server.ts";
import { anthropicServer } from "./servers/anthropic.ts";
import { googleServer } from "./servers/google.ts";
import type { Reply } from "./servers/loopback.ts";
import { responsesServer } from "./servers/responses.ts";

interface Address {
  baseURL: string;
  apiKey: string;
}

const SET_UPS = {
  anthropic: {
    server: anthropicServer,
    model: (at: Address, id = "claude-sonnet-4-5") => createAnthropic(at)(id),
    providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 1024 } } },
  },
  openai: {
    server: responsesServer,
    model: (at: Address, id = "gpt-5") => createOpenAI(at)(id),
    providerOptions: {},
  },
  google: {
    server: googleServer,
    model: (at: Address, id = "gemini-3-pro-preview") => createGoogleGenerativeAI(at)(id),
    providerOptions: {},
  },
  compatible: {
    server: openaiServer,
    model: (at: Address, id = "llama") =>
      createOpenAICompatible({ ...at, name: "local", includeUsage: true, supportsStructuredOutputs: true })(id),
    providerOptions: {},
  },
};

export type Provider = keyof typeof SET_UPS;
export const PROVIDERS = Object.keys(SET_UPS) as Provider[];

/** The test fails if any request breaks a rule of the server. */
export async function connect(provider: Provider, script: Reply[] | (() => Reply), options: AiModelOptions = {}) {
  const { server, model, providerOptions } = SET_UPS[provider];
  const { baseURL, requests, breaches, close } = await server(script);
  onTestFinished(async () => {
    await close();
    expect(breaches).toEqual([]);
  });
  const sdkModel = model({ baseURL, apiKey: KEY }, options.modelId);
  return {
    model: aiModel(sdkModel, { name: "brain", backoffMs: 1, settings: { providerOptions }, ...options }),
    requests,
    close,
    /** The body of the last request, as JSON. */
    sent: () => JSON.stringify(requests.at(-1)?.body),
  };
}

/** The message that a hand-written loop makes of a reply. */
export function messageOf(chunks: ModelChunk[]): Message {
  return {
    role: "assistant",
    content: chunks.map((chunk) => (chunk.type === "text" ? chunk.text : "")).join(""),
    toolCalls: chunks.filter((chunk) => chunk.type === "tool-call").map(({ id, name, args }) => ({ id, name, args })),
    providerData: chunks.find((chunk) => chunk.type === "provider-data")?.data,
  };
}

export function resultsFor({ toolCalls = [] }: Message): Message[] {
  return toolCalls.map(({ id }) => ({ role: "tool", toolCallId: id, content: "done" }));
}
