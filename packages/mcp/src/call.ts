import type { CallToolResult, Tool as Listing } from "@modelcontextprotocol/client";
import { type CallOptions, checkSchema, DefiniteError, PactError } from "pactgraph";
import { withoutCredentials } from "pactgraph/authoring";
import { failCutStreams } from "./cut-streams.ts";
import { failUnsentRequests } from "./dead-process.ts";
import { neverRan, tellsOfBadResult } from "./doubt.ts";
import { type McpResult, resultOf, toText } from "./result.ts";
import { standardSchema } from "./schema.ts";
import { NO_TIMEOUT, reasonOf, sdk, withoutBody } from "./sdk.ts";
import type { Session } from "./session.ts";
import type { Sessions } from "./sessions.ts";

export type Arguments = Readonly<Record<string, unknown>>;

/** A tool to call. */
export interface Target {
  /** Its id, quoted. */
  subject: string;
  /** As it was listed when the connection was made. */
  listing: Listing;
  /** Why the tool may not be called in a session that lists it so, if there is a reason. */
  objection: (listed: Listing | undefined) => string | undefined;
  /** Whether `isError` means that nothing happened. Servers also send it for a tool that threw halfway through. */
  hasDefiniteErrors: () => boolean;
  isReplaySafe: () => boolean;
}

const QUOTED_LENGTH = 2000;

export function caller(
  sessions: Sessions,
  target: Target,
): (args: Arguments, options: CallOptions) => Promise<McpResult> {
  const { subject, listing } = target;
  const output = listing.outputSchema && standardSchema(listing.outputSchema);
  return async (args, options) => {
    const reply = await deliver(sessions, target, args, options);
    const result = resultOf(reply);
    if (reply.isError) {
      const said = withoutCredentials(toText(result)).slice(0, QUOTED_LENGTH) || "it gave no reason";
      if (tellsOfBadResult(said)) throw new Error(`${subject} ran, but its server refused the result: ${said}`);
      const [message, evidence] = [`${subject} reported an error: ${said}`, { details: { ...result } }];
      if (target.hasDefiniteErrors()) throw new DefiniteError(message, evidence);
      // An ordinary failure, but not a definite one, so a repeat of the call keeps its idempotency key.
      if (target.isReplaySafe()) throw new PactError("node_failed", message, { details: { ...result, isError: true } });
      throw new PactError("tool_reported_error", message, evidence);
    }
    const problem = output && (await checkSchema(output, result.structured)).problem;
    if (problem) throw new TypeError(`the result of ${subject} misses its output schema: ${problem}`);
    return result;
  };
}

/** Sends a call, and sends it once more if its session had expired. */
async function deliver(
  sessions: Sessions,
  target: Target,
  args: Arguments,
  { signal, idempotencyKey }: CallOptions,
): Promise<CallToolResult> {
  const { subject } = target;
  // The client reports a bad result with the code of a refused call, so it is not given the schema.
  const { outputSchema, ...toolDefinition } = target.listing;
  const params = { name: toolDefinition.name, arguments: args, _meta: { "pactgraph/idempotencyKey": idempotencyKey } };
  for (let tries = 1; ; tries++) {
    let session: Session | undefined;
    let hasId = false;
    let sent = false;
    try {
      // Arguments that JSON cannot hold fail here, where it is certain that nothing has left.
      JSON.stringify(args);
      session = await sessions.enter(signal);
      const objection = target.objection(session.listings.get(params.name));
      if (objection) throw new Error(objection);
      const { client } = session.link;
      if (!client.transport) throw new Error("its connection is closed");
      failCutStreams(client.transport);
      failUnsentRequests(client.transport);
      hasId = client.transport.sessionId !== undefined;
      signal.throwIfAborted();
      sent = true;
      // Given the definition, the client never lists again and resends the call on its own.
      return await client.callTool(params, { signal, timeout: NO_TIMEOUT, toolDefinition });
    } catch (thrown) {
      const cause = withoutBody(thrown);
      const expired = hasId && cause instanceof sdk.SdkHttpError && cause.status === 404;
      if (expired && session && sessions.renewable) {
        session.expired = true;
        if (tries === 1) continue;
      }
      if (sent && !neverRan(cause)) {
        signal.throwIfAborted();
        throw new Error(`${subject} got no result from its server: ${reasonOf(cause)}`, { cause });
      }
      if (cause instanceof sdk.ProtocolError) {
        throw new DefiniteError(`the server refused to call ${subject}: ${cause.message}`, { cause });
      }
      // A model may be given this message, so the transport's own words stay in the cause.
      const reason = expired ? ": the server has ended its session (HTTP 404)" : "";
      throw new DefiniteError(`${subject} was not called${reason}`, { cause });
    } finally {
      if (session) sessions.leave(session);
    }
  }
}
