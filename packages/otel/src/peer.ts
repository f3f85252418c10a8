import { createRequire } from "node:module";
import { PactError } from "pactgraph";

/** A static import could not explain a missing peer, and an awaited one cannot be loaded by `require`. */
function load(): typeof import("@opentelemetry/api") {
  try {
    // Bundlers follow this call. Outside a bundle there is no `require`.
    return require("@opentelemetry/api");
  } catch {
    try {
      return createRequire(import.meta.url ?? __filename)("@opentelemetry/api");
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw cause;
      const message = "pactgraph/otel needs the OpenTelemetry API. Install it with: npm install @opentelemetry/api@1";
      throw new PactError("peer_missing", message, { cause });
    }
  }
}

export const otel = load();
