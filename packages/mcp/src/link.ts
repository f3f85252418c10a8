import type { Readable } from "node:stream";
import { setTimeout as delay } from "node:timers/promises";
import type { Client, RequestOptions } from "@modelcontextprotocol/client";
import type { HttpOptions, McpOptions, StdioOptions } from "./options.ts";
import { StdioClientTransport, sdk } from "./sdk.ts";

/** A way to a server. */
export interface Link {
  client: Client;
  open: (options: RequestOptions) => Promise<void>;
  close: () => Promise<void>;
  /** The end of what the server wrote to its standard error. */
  lastWords?: () => string;
}

const IDENTITY = { name: "pactgraph", version: "0.1.0" };
const MAX_PAGES = 1000;
const KEPT_STDERR = 2000;
const FAREWELL_MS = 2000;
/** Room for a result at the runtime's own limit, sent as text and as structured data, with escapes. */
const MAX_MESSAGE_BYTES = 64 * 2 ** 20;

export function linkTo(options: McpOptions): Link {
  if ("command" in options) return overStdio(options);
  if ("url" in options) return overHttp(options);
  return { client: options.client, open: async () => {}, close: async () => {} };
}

function overStdio({ command, args = [], env, cwd, onStderr }: StdioOptions): Link {
  // No version is negotiated here: for that, the client would start the command twice.
  const client = new sdk.Client(IDENTITY, { listMaxPages: MAX_PAGES });
  const transport = new StdioClientTransport({
    command,
    args: [...args],
    env: { ...env },
    ...(cwd !== undefined && { cwd }),
    stderr: "pipe",
    maxBufferSize: MAX_MESSAGE_BYTES,
  });
  let tail = "";
  (transport.stderr as Readable).setEncoding("utf8").on("data", (text: string) => {
    tail = (tail + text).slice(-KEPT_STDERR);
    onStderr?.(text);
  });
  return {
    client,
    open: (options) => client.connect(transport, options),
    close: () => transport.close(),
    lastWords: () => tail.trim(),
  };
}

function overHttp({ url, headers }: HttpOptions): Link {
  const client = new sdk.Client(IDENTITY, { listMaxPages: MAX_PAGES, versionNegotiation: { mode: "auto" } });
  const transport = new sdk.StreamableHTTPClientTransport(new URL(url), { requestInit: { headers: { ...headers } } });
  return {
    client,
    open: (options) => client.connect(transport, options),
    async close() {
      // Ending the session is a courtesy, which a server that is gone or stuck cannot accept.
      await Promise.race([transport.terminateSession().catch(() => {}), delay(FAREWELL_MS, null, { ref: false })]);
      await transport.close();
    },
  };
}
