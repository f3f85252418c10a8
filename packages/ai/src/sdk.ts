import type { LanguageModel } from "ai";
import { PactError } from "pactgraph";

export const sdk: typeof import("ai") = await import("ai").catch((cause: NodeJS.ErrnoException) => {
  if (!cause.code?.endsWith("MODULE_NOT_FOUND")) throw cause;
  throw new PactError("peer_missing", "pactgraph/ai needs the AI SDK. Install it with: npm install ai@6", { cause });
});

// `ai` does not export its provider interface by name, and users need not have the package that does.
export type ProviderModel = Exclude<LanguageModel, string>;
export type CurrentModel = Extract<ProviderModel, { specificationVersion: "v3" }>;
export type ProviderCall = Parameters<CurrentModel["doStream"]>[0];
export type Part = PartOf<Awaited<ReturnType<ProviderModel["doStream"]>>["stream"]>;

type PartOf<Stream> = Stream extends ReadableStream<infer Item> ? Item : never;
