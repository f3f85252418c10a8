import type { Tool as Listing } from "@modelcontextprotocol/client";
import { PactError } from "pactgraph";
import { failCutStreams } from "./cut-streams.ts";
import { type Link, linkTo } from "./link.ts";
import { checkOptions, type McpOptions } from "./options.ts";
import { NO_TIMEOUT, reasonOf } from "./sdk.ts";
import { type Arguments, type McpTool, toCapability } from "./tool.ts";

/** A connected server, with the tools that it listed then. */
export interface McpConnection {
  /** For `createRegistry`, or an agent's `tools`. */
  readonly tools: readonly McpTool[];
  /** One tool, by the server's name for it. The types are your word; the server's schemas do the checking. */
  tool: <Args = Arguments, Structured = unknown>(name: string) => McpTool<Args, Structured>;
  /** Ends the server's process or session. A client that you passed in is left open. */
  close: () => Promise<void>;
}

const LISTED_NAMES = 40;

/** Connects to an MCP server and makes a capability of each of its tools. */
export async function connectMcp(options: McpOptions): Promise<McpConnection> {
  checkOptions(options);
  options.signal?.throwIfAborted();
  const subject = `The MCP server ${JSON.stringify(options.name)}`;
  const link = linkTo(options);
  try {
    const byName = new Map<string, McpTool>();
    for (const listing of await listTools(link, options, subject)) {
      if (byName.has(listing.name)) {
        throw new PactError("mcp_connect_failed", `${subject} lists the tool ${JSON.stringify(listing.name)} twice.`);
      }
      byName.set(listing.name, toCapability(link.client, listing, options));
    }
    const tool = <Args, Structured>(name: string): McpTool<Args, Structured> => {
      const found = byName.get(name);
      if (found) return found as McpTool<Args, Structured>;
      const message = `${subject} has no tool ${JSON.stringify(name)}. It has ${inBrief([...byName.keys()])}.`;
      throw new PactError("mcp_tool_unknown", message);
    };
    for (const name of Object.keys(options.tools ?? {})) tool(name);
    return Object.freeze({ tools: Object.freeze([...byName.values()]), tool, close: link.close });
  } catch (error) {
    await link.close();
    throw error;
  }
}

async function listTools(link: Link, options: McpOptions, subject: string): Promise<Listing[]> {
  const { connectTimeoutMs = 60_000, signal: given } = options;
  const deadline = AbortSignal.timeout(connectTimeoutMs);
  const signal = given ? AbortSignal.any([given, deadline]) : deadline;
  // Not every step of the client's handshake heeds a signal, but each ends with its transport.
  const hangUp = (): void => void link.close();
  signal.addEventListener("abort", hangUp);
  try {
    await link.open({ signal, timeout: NO_TIMEOUT });
    if (link.client.transport) failCutStreams(link.client.transport);
    // The client walks the pages, up to its `listMaxPages`.
    return (await link.client.listTools(undefined, { signal, timeout: NO_TIMEOUT, cacheMode: "bypass" })).tools;
  } catch (cause) {
    given?.throwIfAborted();
    const reason = deadline.aborted ? `it took over ${connectTimeoutMs} ms (connectTimeoutMs)` : reasonOf(cause);
    const stderr = link.lastWords?.();
    const message = `${subject} did not list its tools: ${reason}.${stderr ? ` It wrote ${JSON.stringify(stderr)}.` : ""}`;
    throw new PactError("mcp_connect_failed", message, { cause });
  } finally {
    signal.removeEventListener("abort", hangUp);
  }
}

function inBrief(names: readonly string[]): string {
  const shown = names.slice(0, LISTED_NAMES).map((name) => JSON.stringify(name));
  if (names.length > LISTED_NAMES) shown.push(`and ${names.length - LISTED_NAMES} more`);
  return shown.join(", ") || "none";
}
