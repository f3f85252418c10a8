import { PactError } from "pactgraph";

// Imported at run time, so that a missing peer can be explained.
export const [sdk, { StdioClientTransport }, { AjvJsonSchemaValidator }] = await Promise.all([
  import("@modelcontextprotocol/client"),
  import("@modelcontextprotocol/client/stdio"),
  import("@modelcontextprotocol/client/validators/ajv"),
]).catch((cause: NodeJS.ErrnoException) => {
  if (!cause.code?.endsWith("MODULE_NOT_FOUND")) throw cause;
  const message = "pactgraph/mcp needs the MCP client. Install it with: npm install @modelcontextprotocol/client@2";
  throw new PactError("peer_missing", message, { cause });
});

/** The client ends a request after 60 s unless told otherwise. This is the longest that a timer can wait. */
export const NO_TIMEOUT = 2 ** 31 - 1;

/** Why a request failed. The body of an HTTP error is left out, since it may echo a key. */
export function reasonOf(thrown: unknown): string {
  if (thrown instanceof sdk.SdkHttpError) return `it answered with HTTP ${thrown.status}`;
  if (!(thrown instanceof Error)) return String(thrown);
  return thrown.cause instanceof Error ? `${thrown.message} (${reasonOf(thrown.cause)})` : thrown.message;
}
