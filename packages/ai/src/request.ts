// A request as a provider takes it.
import type { JsonSchema, Message, ModelRequest } from "pactgraph";
import { type ProviderCall, sdk } from "./sdk.ts";

export const SETTINGS = [
  "maxOutputTokens",
  "temperature",
  "topP",
  "topK",
  "presencePenalty",
  "frequencyPenalty",
  "stopSequences",
  "seed",
  "headers",
  "providerOptions",
] as const;

/** The AI SDK's call settings, sent with every call of a model. */
export type ModelSettings = Pick<ProviderCall, (typeof SETTINGS)[number]>;

type Prompt = ProviderCall["prompt"];

export async function providerCall({ system, messages, tools, outputSchema }: ModelRequest): Promise<ProviderCall> {
  // Some providers drop the schema from the response format, so the model is also told of it in words.
  const instructions = [system, outputSchema && askForJson(outputSchema)].filter(Boolean).join("\n\n");
  const call: ProviderCall = { prompt: turnsOf(messages) };
  if (instructions) call.prompt.unshift({ role: "system", content: instructions });
  // A JSON mode may allow nothing but an object at the top.
  if (outputSchema?.type === "object") call.responseFormat = { type: "json", schema: await closed(outputSchema) };
  if (tools?.length) call.tools = tools.map((offer) => ({ type: "function", ...offer }));
  return call;
}

function askForJson(schema: JsonSchema): string {
  if (Object.keys(schema).length === 0) return "Reply with JSON alone.";
  return `Reply with JSON alone, matching this JSON Schema:\n${JSON.stringify(schema)}`;
}

/** Strict providers want `additionalProperties: false` on each object. The SDK adds it, in place. */
function closed(schema: JsonSchema) {
  const copy = () => structuredClone(schema);
  return sdk.asSchema({
    "~standard": {
      version: 1,
      vendor: "pactgraph",
      validate: (value: unknown) => ({ value }),
      jsonSchema: { input: copy, output: copy },
    },
  }).jsonSchema;
}

function turnsOf(messages: readonly Message[]): Prompt {
  const turns: Prompt = [];
  const toolNames = new Map<string, string>();
  for (const [index, { role, content, toolCalls = [], toolCallId = "", isError }] of messages.entries()) {
    if (role === "user") {
      turns.push({ role, content: [{ type: "text", text: content }] });
    } else if (role === "assistant") {
      const calls = toolCalls.map(({ id, name, args }) => {
        toolNames.set(id, name);
        // Providers refuse a history whose arguments are not an object, as those of a broken call are not.
        const input = typeof args === "object" && args !== null && !Array.isArray(args) ? args : {};
        return { type: "tool-call" as const, toolCallId: id, toolName: name, input };
      });
      turns.push({ role, content: content ? [{ type: "text", text: content }, ...calls] : calls });
    } else if (role === "tool") {
      const toolName = toolNames.get(toolCallId);
      if (toolName === undefined) throw new TypeError(`the toolCallId of message ${index} names no earlier tool call`);
      const output = { type: isError ? ("error-text" as const) : ("text" as const), value: content };
      const result = { type: "tool-result" as const, toolCallId, toolName, output };
      const last = turns.at(-1);
      if (last?.role === "tool") last.content.push(result);
      else turns.push({ role, content: [result] });
    } else {
      throw new TypeError(`message ${index} has the role ${JSON.stringify(role)}, not user, assistant or tool`);
    }
  }
  return turns;
}
