import { loadPeer } from "pactgraph/authoring";
import peers from "./peers.cts";

export const otel: typeof import("@opentelemetry/api") = loadPeer("@opentelemetry/api", {
  from: import.meta.url,
  bundled: peers.api,
  advice: "pactgraph/otel needs the OpenTelemetry API. Install it with: npm install @opentelemetry/api@1",
});
