// A static import of a missing peer would fail before any code could say what to install.
import { PactError } from "pactgraph";

export const otel: typeof import("@opentelemetry/api") = await import("@opentelemetry/api").catch((cause) => {
  if (cause?.code !== "ERR_MODULE_NOT_FOUND") throw cause;
  throw new PactError(
    "peer_missing",
    "pactgraph/otel needs a package that is not installed. Run: npm install @opentelemetry/api",
    { cause },
  );
});
