// A static import of a missing peer would fail before any code could say what to install.
import { PactError } from "pactgraph";

export const otel = await import("@opentelemetry/api").catch((cause: NodeJS.ErrnoException) => {
  if (!cause.code?.endsWith("MODULE_NOT_FOUND")) throw cause;
  const message = "pactgraph/otel needs the OpenTelemetry API. Install it with: npm install @opentelemetry/api@1";
  throw new PactError("peer_missing", message, { cause });
});
