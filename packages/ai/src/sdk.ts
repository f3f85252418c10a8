// The AI SDK's types. The adapter speaks to a provider's own interface, so it seldom needs the SDK itself.
import { createRequire } from "node:module";
import type { LanguageModel } from "ai";
import { PactError } from "pactgraph";

/** A static import could not explain a missing peer, and an awaited one would keep `require` from loading this. */
export function loadSdk(): typeof import("ai") {
  try {
    // Bundlers follow this call. Outside a bundle there is no `require`.
    return require("ai");
  } catch {
    try {
      return createRequire(import.meta.url ?? __filename)("ai");
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw cause;
      throw new PactError("peer_missing", "pactgraph/ai needs the AI SDK. Install it with: npm install ai@6", {
        cause,
      });
    }
  }
}

// `ai` does not export its provider interface by name, and users need not have the package that does.
export type ProviderModel = Exclude<LanguageModel, string>;
/** The version that AI SDK 6 and 7 both know. The others differ from it in files, usage and the finish reason. */
export type CommonModel = Extract<ProviderModel, { specificationVersion: "v3" }>;
export type ProviderCall = Parameters<CommonModel["doStream"]>[0];
export type ProviderOptions = NonNullable<ProviderCall["providerOptions"]>;
export type Part = PartOf<Awaited<ReturnType<ProviderModel["doStream"]>>["stream"]>;

export type Turn = ProviderCall["prompt"][number];
export type ContentOf<Role> = Exclude<Extract<Turn, { role: Role }>["content"], string>[number];

type PartOf<Stream> = Stream extends ReadableStream<infer Item> ? Item : never;
