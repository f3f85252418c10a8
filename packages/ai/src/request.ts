// A request as a provider takes it.

import type { ModelRequest } from "pactgraph";
import { rule } from "pactgraph/authoring";
import { toSdkMessages } from "./history.ts";
import { type Offers, offersOf } from "./offers.ts";
import { hasThinkingBudget, type ReplyFormat, replyFormatOf } from "./reply-format.ts";
import type { ProviderCall, SdkMessage } from "./sdk.ts";
import type { Target } from "./target.ts";

export const SETTINGS = rule.known(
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
);

/** The AI SDK's call settings, sent with every call of a model. */
export type ModelSettings = Pick<ProviderCall, keyof typeof SETTINGS>;

/** A call, with what it takes to read the reply. */
export interface Prepared {
  call: ProviderCall;
  target: Target;
  offers: Offers;
  isWrapped: boolean;
}

export async function prepare(request: ModelRequest, target: Target, settings: ModelSettings): Promise<Prepared> {
  const { system, messages, tools = [], outputSchema } = request;
  const offers = await offersOf(tools, target);
  const call: ProviderCall = { ...settings, prompt: toSdkMessages(messages, offers, target) };
  if (tools.length > 0) call.tools = offers.tools;
  if (target.family === "anthropic" && hasThinkingBudget(call.providerOptions) && beganWithoutThinking(call.prompt)) {
    const anthropic = { ...call.providerOptions?.anthropic, thinking: { type: "disabled" } };
    call.providerOptions = { ...call.providerOptions, anthropic };
    target.warn("thinking", "The turn began without signed thinking, so thinking is off until it ends.");
  }

  const format: Partial<ReplyFormat> = outputSchema ? replyFormatOf(outputSchema, target, call) : {};
  const { instruction, isWrapped = false, ...fields } = format;
  const instructions = [system, instruction].filter((text) => text?.trim()).join("\n\n");
  if (instructions) call.prompt.unshift({ role: "system", content: instructions.toWellFormed() });
  return { call: { ...call, ...fields }, target, offers, isWrapped };
}

/** Anthropic refuses to think in the middle of a turn of tool calls that another model, or no thinking, began. */
function beganWithoutThinking(turns: readonly SdkMessage[]): boolean {
  const asked = turns.findLastIndex(({ role }, at) => role === "user" && turns[at - 1]?.role === "assistant");
  const opening = turns.slice(asked + 1).find((turn) => turn.role === "assistant");
  return opening !== undefined && !opening.content.some(({ type }) => type === "reasoning");
}
