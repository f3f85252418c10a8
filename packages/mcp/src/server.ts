import { PactError } from "pactgraph";
import type { Arguments } from "./call.ts";
import { checked, type McpOptions } from "./options.ts";
import { serverNamed, startSession } from "./session.ts";
import { Sessions } from "./sessions.ts";
import { isCallable, type McpTool, toCapability } from "./tool.ts";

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

/**
 * Connects to an MCP server and makes a capability of each of its tools.
 *
 * @example
 * const files = await connectMcp({ name: "files", command: "mcp-server-filesystem", args: ["."] });
 * await execute(job, {}, { registry: createRegistry(files.tools) });
 * await files.close();
 * @throws `options_invalid`, `mcp_connect_failed`, or `mcp_tool_unknown` for a name in `tools` that the server lacks.
 */
export async function connectMcp(given: McpOptions): Promise<McpConnection> {
  const options = checked(given);
  const first = await startSession(options, options.signal);
  const { listings } = first;
  const sessions = new Sessions(options, first);
  try {
    const callable = [...listings.values()].filter(isCallable);
    const byName = new Map(callable.map((listing) => [listing.name, toCapability(sessions, listing, options)]));
    const tool = <Args, Structured>(name: string): McpTool<Args, Structured> => {
      const found = byName.get(name);
      if (found) return found as McpTool<Args, Structured>;
      const problem = listings.has(name)
        ? `runs ${JSON.stringify(name)} only as a task, which is not supported.`
        : `has no tool ${JSON.stringify(name)}. It has ${inBrief([...byName.keys()])}.`;
      throw new PactError("mcp_tool_unknown", `${serverNamed(options)} ${problem}`);
    };
    for (const name of Object.keys(options.tools ?? {})) if (!listings.has(name)) tool(name);
    return Object.freeze({ tools: Object.freeze([...byName.values()]), tool, close: () => sessions.close() });
  } catch (error) {
    await sessions.close();
    throw error;
  }
}

function inBrief(names: readonly string[]): string {
  const shown = names.slice(0, LISTED_NAMES).map((name) => JSON.stringify(name));
  if (names.length > LISTED_NAMES) shown.push(`and ${names.length - LISTED_NAMES} more`);
  return shown.join(", ") || "none";
}
