import type { Descriptor } from "pactgraph";
import { type Rules, rule } from "pactgraph/authoring";

/** The options that are handed on to `defineModel` or `defineTool`, which check their values. */
export const DESCRIPTOR: Rules<Descriptor> = {
  ...rule.known("name", "id", "description", "tags", "effects", "trustClass", "location"),
  ...rule.known("session", "concurrency", "provider", "modelId"),
};
