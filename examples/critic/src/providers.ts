// The APIs that --provider can name. Each package is slow to load, so a run loads only the one that it uses.
import type { LanguageModel } from "ai";

/** How to reach the models of one API. */
export interface Provider {
  /** The maker's own service, which needs a key. */
  baseUrl?: string;
  /** The environment variables that usually hold its key. */
  keyVariables: readonly string[];
  connect(server: { baseURL: string; apiKey: string }): Promise<(model: string) => LanguageModel>;
}

export const PROVIDER_NAMES = ["anthropic", "openai", "google", "openai-compatible"] as const;
export type ProviderName = (typeof PROVIDER_NAMES)[number];
export const DEFAULT_PROVIDER = "openai-compatible";

export const PROVIDERS: Readonly<Record<ProviderName, Provider>> = {
  anthropic: {
    baseUrl: "https://api.anthropic.com/v1",
    keyVariables: ["ANTHROPIC_API_KEY"],
    connect: async (server) => (await import("@ai-sdk/anthropic")).createAnthropic(server),
  },
  openai: {
    baseUrl: "https://api.openai.com/v1",
    keyVariables: ["OPENAI_API_KEY"],
    connect: async (server) => (await import("@ai-sdk/openai")).createOpenAI(server),
  },
  google: {
    baseUrl: "https://generativelanguage.googleapis.com/v1beta",
    keyVariables: ["GOOGLE_GENERATIVE_AI_API_KEY", "GEMINI_API_KEY"],
    connect: async (server) => (await import("@ai-sdk/google")).createGoogleGenerativeAI(server),
  },
  "openai-compatible": {
    keyVariables: [],
    connect: async (server) =>
      (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
        ...server,
        name: "server",
        includeUsage: true,
        supportsStructuredOutputs: true,
      }),
  },
};
