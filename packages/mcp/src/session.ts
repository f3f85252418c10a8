import type { Tool as Listing } from "@modelcontextprotocol/client";
import { PactError } from "pactgraph";
import { failCutStreams } from "./cut-streams.ts";
import { type Link, linkTo } from "./link.ts";
import type { McpOptions } from "./options.ts";
import { NO_TIMEOUT, reasonOf, withoutBody } from "./sdk.ts";

/** An open link, and the tools that the server listed over it. */
export interface Session {
  readonly link: Link;
  readonly listings: ReadonlyMap<string, Listing>;
  /** How many calls wait for their replies. */
  calls: number;
  expired: boolean;
}

export function serverNamed({ name }: McpOptions): string {
  return `The MCP server ${JSON.stringify(name)}`;
}

export async function startSession(options: McpOptions, signal: AbortSignal | undefined): Promise<Session> {
  signal?.throwIfAborted();
  const link = linkTo(options);
  try {
    const listings = new Map<string, Listing>();
    for (const listing of await listTools(link, options, signal)) {
      if (listings.has(listing.name)) {
        const message = `${serverNamed(options)} lists the tool ${JSON.stringify(listing.name)} twice.`;
        throw new PactError("mcp_connect_failed", message);
      }
      listings.set(listing.name, listing);
    }
    return { link, listings, calls: 0, expired: false };
  } catch (error) {
    await link.close();
    throw error;
  }
}

async function listTools(link: Link, options: McpOptions, given: AbortSignal | undefined): Promise<Listing[]> {
  const { connectTimeoutMs = 60_000 } = options;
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
    const wrote = stderr ? ` It wrote ${JSON.stringify(stderr)}.` : "";
    const message = `${serverNamed(options)} did not list its tools: ${reason}.${wrote}`;
    throw new PactError("mcp_connect_failed", message, { cause: withoutBody(cause) });
  } finally {
    signal.removeEventListener("abort", hangUp);
  }
}
