// The AI SDK's types. The adapter speaks to a provider's own interface, so it seldom needs the SDK itself.
import type { LanguageModel } from "ai";
import { loadPeer } from "pactgraph/authoring";
import peers from "./peers.cts";

export function loadSdk(): typeof import("ai") {
  const advice = "pactgraph/ai needs the AI SDK. Install it with: npm install ai@6";
  return loadPeer("ai", { from: import.meta.url, bundled: peers.ai, advice });
}

// `ai` does not export its provider interface by name, and users need not have the package that does.
export type ProviderModel = Exclude<LanguageModel, string>;
/** The version that AI SDK 6 and 7 both know. The others differ from it in files, usage and the finish reason. */
export type CommonModel = Extract<ProviderModel, { specificationVersion: "v3" }>;
export type ProviderCall = Parameters<CommonModel["doStream"]>[0];
export type ProviderOptions = NonNullable<ProviderCall["providerOptions"]>;
export type Part = PartOf<Awaited<ReturnType<ProviderModel["doStream"]>>["stream"]>;

export type SdkMessage = ProviderCall["prompt"][number];
export type ContentOf<Role> = Exclude<Extract<SdkMessage, { role: Role }>["content"], string>[number];

type PartOf<Stream> = Stream extends ReadableStream<infer Item> ? Item : never;
