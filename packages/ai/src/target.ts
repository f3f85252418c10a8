import type { ProviderModel } from "./sdk.ts";

/** Whose rules a request has to meet. "other" is any other server, such as llama.cpp. */
export type Family = "anthropic" | "google" | "openai" | "other";

/** What shapes a request, apart from its content. */
export interface Target {
  family: Family;
  provider: string;
  modelId: string;
  /** Of the provider interface. */
  version: string;
  warn: (feature: string, details: string) => void;
}

export function targetOf(model: ProviderModel, onWarning?: (warning: unknown) => void): Target {
  const { provider, modelId, specificationVersion: version } = model;
  const warn: Target["warn"] = (feature, details) => onWarning?.({ type: "unsupported", feature, details });
  return { family: familyOf(provider, modelId), provider, modelId, version, warn };
}

/** A gateway passes on the rules of the model's maker, who then shows only in the model's id. */
function familyOf(provider: string, modelId: string): Family {
  if (provider.endsWith(".responses")) return "openai";
  if (provider.includes("anthropic") || modelId.includes("claude")) return "anthropic";
  if (provider.startsWith("google") || modelId.includes("gemini")) return "google";
  return /^(openai|azure)\./.test(provider) || /^(openai\/)?(gpt-|o)\d/.test(modelId) ? "openai" : "other";
}
