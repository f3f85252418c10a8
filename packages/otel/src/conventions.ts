// Names, kinds and attributes from the OpenTelemetry GenAI conventions. Nothing here is content.
import type { Attributes, SpanOptions } from "@opentelemetry/api";
import type { PactError, RunEvent, Usage } from "pactgraph";
import { otel } from "./peer.ts";

export type EventOf<Type extends RunEvent["type"]> = Extract<RunEvent, { type: Type }>;
export type SpanPlan = SpanOptions & { name: string };
export type FinishReason = "stop" | "tool_call" | "length" | "content_filter" | "error";

/** The providers that the conventions spell otherwise than the AI SDK does. */
const PROVIDERS: ReadonlyMap<string | undefined, string> = new Map([
  ["amazon-bedrock", "aws.bedrock"],
  ["azure", "azure.ai.openai"],
  ["google", "gcp.gen_ai"],
  ["mistral", "mistral_ai"],
  ["xai", "x_ai"],
]);

export function runAttributes({ runId, thread }: EventOf<"run-start">): Attributes {
  return { "pactgraph.run.id": runId, ...(thread !== undefined && { "gen_ai.conversation.id": thread }) };
}

export function runSpan({ graph, resumed }: EventOf<"run-start">): SpanPlan {
  return {
    name: `invoke_workflow ${graph}`,
    attributes: {
      "gen_ai.operation.name": "invoke_workflow",
      // The conventions are moving from the first name to the second, and backends know one or the other.
      "gen_ai.workflow.name": graph,
      "gen_ai.agent.name": graph,
      "pactgraph.run.resumed": resumed,
    },
  };
}

export function callSpan({ capability, request, toolCallId }: EventOf<"call-start">): SpanPlan {
  const { id, name, risk, provider, modelId = name } = capability;
  const own = { "pactgraph.capability.id": id, "pactgraph.capability.risk": risk };
  if (capability.kind !== "model") {
    return {
      name: `execute_tool ${name}`,
      attributes: {
        "gen_ai.operation.name": "execute_tool",
        "gen_ai.tool.name": name,
        "gen_ai.tool.type": "function",
        ...(toolCallId !== undefined && { "gen_ai.tool.call.id": toolCallId }),
        ...own,
      },
    };
  }
  return {
    name: `chat ${modelId}`,
    kind: otel.SpanKind.CLIENT,
    attributes: {
      "gen_ai.operation.name": "chat",
      "gen_ai.request.model": modelId,
      "gen_ai.request.stream": true,
      ...(provider && { "gen_ai.provider.name": PROVIDERS.get(provider) ?? provider }),
      ...(request?.outputSchema && { "gen_ai.output.type": "json" }),
      ...own,
    },
  };
}

export function usageAttributes(usage: Usage): Attributes {
  return {
    "gen_ai.usage.input_tokens": usage.inputTokens,
    "gen_ai.usage.output_tokens": usage.outputTokens,
    "gen_ai.usage.cache_read.input_tokens": usage.cachedInputTokens,
    "gen_ai.usage.cache_creation.input_tokens": usage.cacheWriteTokens,
    "gen_ai.usage.reasoning.output_tokens": usage.reasoningTokens,
    "pactgraph.usage.estimated": usage.estimated,
  };
}

export function finishReason(error: PactError | undefined, calledTool: boolean): FinishReason {
  if (error === undefined) return calledTool ? "tool_call" : "stop";
  if (error.code === "model_token_limit") return "length";
  return error.code === "model_content_filtered" ? "content_filter" : "error";
}
