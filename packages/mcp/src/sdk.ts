import { loadPeer } from "pactgraph/authoring";
import peers from "./peers.cts";

const CLIENT = "@modelcontextprotocol/client";
const how = {
  from: import.meta.url,
  advice: `pactgraph/mcp needs the MCP client. Install it with: npm install ${CLIENT}@2`,
};

export const sdk: typeof import("@modelcontextprotocol/client") = loadPeer(CLIENT, { ...how, bundled: peers.client });
export const { StdioClientTransport }: typeof import("@modelcontextprotocol/client/stdio") = loadPeer(
  `${CLIENT}/stdio`,
  { ...how, bundled: peers.stdio },
);

/** The client ends a request after 60 s unless told otherwise. This is the longest that a timer can wait. */
export const NO_TIMEOUT = 2 ** 31 - 1;

/** The body of an HTTP error may echo a key, and an error's causes are shown and stored with it. */
export function withoutBody(thrown: unknown): unknown {
  if (!(thrown instanceof sdk.SdkHttpError)) return thrown;
  return new sdk.SdkHttpError(thrown.code, reasonOf(thrown), { status: thrown.status });
}

/** Why a request failed, without the body of an HTTP error. */
export function reasonOf(thrown: unknown): string {
  if (thrown instanceof sdk.SdkHttpError) return `it answered with HTTP ${thrown.status}`;
  if (!(thrown instanceof Error)) return String(thrown);
  return thrown.cause instanceof Error ? `${thrown.message} (${reasonOf(thrown.cause)})` : thrown.message;
}
