import type { Tool as Listing } from "@modelcontextprotocol/client";
import { type Capability, defineTool, type Tool } from "pactgraph";
import { type Arguments, caller } from "./call.ts";
import { effectsOf, isWithin, type StatedEffects } from "./effects.ts";
import type { McpOptions } from "./options.ts";
import { type McpResult, toMessage, toText } from "./result.ts";
import { standardSchema } from "./schema.ts";
import type { Sessions } from "./sessions.ts";

/** A server's tool as a capability. */
export type McpTool<Args = Arguments, Structured = unknown> = Capability<Tool<Args, McpResult<Structured>>>;

const TRUST = {
  local: { trusted: "workspace", untrusted: "local-untrusted" },
  remote: { trusted: "remote-approved", untrusted: "remote-untrusted" },
} as const;

/** A tool that runs only as a task refuses a plain call. */
export function isCallable({ execution }: Listing): boolean {
  return execution?.taskSupport !== "required";
}

export function toCapability(sessions: Sessions, listing: Listing, options: McpOptions): McpTool {
  const { name: server, trusted, tools = {}, prefix = "" } = options;
  const location = options.location ?? ("command" in options ? "local" : "remote");
  const stated = Object.hasOwn(tools, listing.name) ? tools[listing.name] : undefined;
  const believed = ({ annotations }: Listing): StatedEffects => stated ?? effectsOf(trusted ? annotations : {});
  const { definiteErrors = false, ...effects } = believed(listing);
  // Contracts were checked against these effects, and a new session may come from a newer server.
  const objection = (listed: Listing | undefined): string | undefined => {
    if (!listed || !isCallable(listed)) return "the server's new session does not offer it";
    if (isWithin(believed(listed), effects)) return undefined;
    return "the server's new session gives it riskier annotations. Connect again to accept them";
  };
  const description = listing.description ?? listing.title;
  // A server's name holds no slash, so no tool's name can make the id of another server's tool.
  const id = `mcp:${server}/${listing.name}`;
  const tool: McpTool = defineTool({
    id,
    name: prefix + listing.name,
    ...(description !== undefined && { description }),
    tags: ["mcp", `mcp:${server}`],
    location,
    trustClass: TRUST[location][trusted ? "trusted" : "untrusted"],
    ...(!trusted && { untrustedDescription: true }),
    ...effects,
    input: standardSchema<Arguments>(listing.inputSchema),
    call: caller(sessions, {
      subject: JSON.stringify(id),
      listing,
      objection,
      hasDefiniteErrors: () => definiteErrors || (tool.replaySafe && tool.risk !== "destructive"),
      isReplaySafe: () => tool.replaySafe,
    }),
    toText,
    toMessage,
  });
  return tool;
}
