import type { Client, Tool as Listing } from "@modelcontextprotocol/client";
import { type CallOptions, type Capability, checkSchema, DefiniteError, defineTool, type Tool } from "pactgraph";
import { effectsOf } from "./effects.ts";
import type { McpOptions } from "./options.ts";
import { type McpResult, resultOf, toText } from "./result.ts";
import { standardSchema } from "./schema.ts";
import { NO_TIMEOUT, reasonOf, sdk } from "./sdk.ts";

export type Arguments = Readonly<Record<string, unknown>>;

/** A server's tool as a capability. */
export type McpTool<Args = Arguments, Structured = unknown> = Capability<Tool<Args, McpResult<Structured>>>;

const TRUST = {
  local: { trusted: "workspace", untrusted: "local-untrusted" },
  remote: { trusted: "remote-approved", untrusted: "remote-untrusted" },
} as const;

/** The protocol's errors for a request that was turned away before any tool ran. */
const REFUSALS: readonly number[] = [sdk.METHOD_NOT_FOUND, sdk.INVALID_PARAMS];
const QUOTED_LENGTH = 2000;

export function toCapability(client: Client, listing: Listing, options: McpOptions): McpTool {
  const { name: server, trusted, tools = {}, prefix = "" } = options;
  const location = options.location ?? ("command" in options ? "local" : "remote");
  const stated = Object.hasOwn(tools, listing.name) ? tools[listing.name] : undefined;
  const description = listing.description ?? listing.title;
  // A server's name holds no slash, so no tool's name can make the id of another server's tool.
  const id = `mcp:${server}/${listing.name}`;
  return defineTool({
    id,
    name: prefix + listing.name,
    ...(description !== undefined && { description }),
    tags: ["mcp", `mcp:${server}`],
    location,
    trustClass: TRUST[location][trusted ? "trusted" : "untrusted"],
    ...(stated ?? effectsOf(trusted ? listing.annotations : {})),
    input: standardSchema<Arguments>(listing.inputSchema),
    call: caller(client, listing, JSON.stringify(id)),
    toText,
  });
}

function caller(
  client: Client,
  { outputSchema, ...listing }: Listing,
  subject: string,
): (args: Arguments, options: CallOptions) => Promise<McpResult> {
  // The client reports a bad result with the code of a refused call, so the result is checked here instead.
  const output = outputSchema && standardSchema(outputSchema);
  return async (args, { signal, idempotencyKey }) => {
    const reply = await client
      .callTool(
        { name: listing.name, arguments: args, _meta: { "pactgraph/idempotencyKey": idempotencyKey } },
        // Given the definition, the client never lists again and resends the call on its own.
        { signal, timeout: NO_TIMEOUT, toolDefinition: listing },
      )
      .catch((cause: unknown) => {
        signal.throwIfAborted();
        if (cause instanceof sdk.ProtocolError && REFUSALS.includes(cause.code)) {
          throw new DefiniteError(`the server refused to call ${subject}: ${cause.message}`, { cause });
        }
        throw new Error(`${subject} got no result from its server: ${reasonOf(cause)}`, { cause });
      });
    const result = resultOf(reply);
    if (reply.isError) {
      const said = toText(result).slice(0, QUOTED_LENGTH) || "it gave no reason";
      throw new DefiniteError(`${subject} reported an error: ${said}`, { details: { ...result } });
    }
    const problem = output && (await checkSchema(output, result.structured)).problem;
    if (problem) throw new TypeError(`the result of ${subject} misses its output schema: ${problem}`);
    return result;
  };
}
