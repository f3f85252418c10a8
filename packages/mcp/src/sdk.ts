import { createRequire } from "node:module";
import { PactError } from "pactgraph";

type Peer = [typeof import("@modelcontextprotocol/client"), typeof import("@modelcontextprotocol/client/stdio")];

/** A static import could not explain a missing peer, and an awaited one cannot be loaded by `require`. */
function load(): Peer {
  try {
    // Bundlers follow these calls. Outside a bundle there is no `require`.
    return [require("@modelcontextprotocol/client"), require("@modelcontextprotocol/client/stdio")];
  } catch {
    const installed = createRequire(import.meta.url ?? __filename);
    try {
      return ["", "/stdio"].map((part) => installed(`@modelcontextprotocol/client${part}`)) as Peer;
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code !== "MODULE_NOT_FOUND") throw cause;
      const message = "pactgraph/mcp needs the MCP client. Install it with: npm install @modelcontextprotocol/client@2";
      throw new PactError("peer_missing", message, { cause });
    }
  }
}

export const [sdk, { StdioClientTransport }] = load();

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
