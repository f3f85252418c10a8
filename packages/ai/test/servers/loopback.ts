// What the fakes of the providers' servers share. They import only Node, so any package's tests can use them.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";

export interface Received<Body> {
  url: string;
  headers: IncomingHttpHeaders;
  body: Body;
  /** Settles when the reply has ended or the client has gone. */
  closed: Promise<unknown>;
}

export interface Reply {
  /** Sends an HTTP error, with `error` as its message. */
  status?: number;
  headers?: Record<string, string>;
  /** Without `status`, an error event in the stream. */
  error?: string;
  /** Sends the provider's own error for a prompt past the context, or for an account with no credit. */
  refusal?: "context" | "quota";
  /** Sends HTTP 429, and asks for this wait in the provider's own way. */
  waitSeconds?: number;
  reasoning?: string;
  /** Anthropic: a redacted thinking block follows the reasoning. */
  redacted?: boolean;
  /** Anthropic: a call of an MCP tool that the provider runs itself, with this result. */
  remoteResult?: string;
  /** OpenAI's Responses API: a message in the commentary phase comes first. */
  commentary?: string;
  /** One event for each string. */
  text?: string | string[];
  /** A string as `args` is sent as it is. */
  toolCalls?: { id?: string; name: string; args: unknown }[];
  /** Default a natural end. "length" and "content_filter" get the provider's spelling. Null sends none. */
  finish?: string | null;
  /** Input and output tokens. Default 10 and 5. */
  usage?: [number, number];
  /** The parts of `usage` that were read from the cache, and that were reasoning. */
  usageParts?: [number, number];
  /** In place of the finish: break the connection, or keep it open. */
  end?: "drop" | "hang";
  /** Writes the stream in pieces of this size. */
  bytesPerWrite?: number;
}

/** Replies in order, of which the last repeats, or a function that gives each. */
export type Script<Body> = Reply[] | ((request: Received<Body>) => Reply);

export interface HttpError {
  status: number;
  body: object;
  headers?: Record<string, string>;
}

export interface Protocol<Body> {
  /** Calls `demand` for each of the provider's rules. */
  check(body: Body): void;
  error(reply: Reply): HttpError;
  events(reply: Reply, body: Body): object[];
  /** What ends a stream. */
  last?: string;
}

class Breach extends Error {}

export function demand(holds: unknown, rule: string): asserts holds {
  if (!holds) throw new Breach(rule);
}

/** It needs no memory, so a server also accepts what an earlier one signed. */
export function sign(text: string): string {
  return createHash("sha256").update(text).digest("base64url");
}

/** A request that breaks a rule gets HTTP 400, is listed in `breaches`, and uses up no reply. */
export async function loopback<Body>(protocol: Protocol<Body>, script: Script<Body>) {
  const requests: Received<Body>[] = [];
  const breaches: string[] = [];

  function replyTo(request: Received<Body>): Reply {
    try {
      JSON.stringify(request.body, (_, value) => {
        demand(typeof value !== "string" || value.isWellFormed(), "The body is not valid JSON: a surrogate is alone");
        return value;
      });
      protocol.check(request.body);
    } catch (thrown) {
      if (!(thrown instanceof Breach)) throw thrown;
      breaches.push(thrown.message);
      return { status: 400, error: thrown.message };
    }
    if (!Array.isArray(script)) return script(request);
    return script[Math.min(requests.length - breaches.length, script.length) - 1] as Reply;
  }

  const server = createServer(async (incoming, response) => {
    const { url = "", headers } = incoming;
    const request = { url, headers, closed: once(response, "close"), body: (await json(incoming)) as Body };
    requests.push(request);
    const reply = replyTo(request);
    if (reply.status || reply.refusal || reply.waitSeconds) {
      const { status, body, headers } = protocol.error(reply);
      response.writeHead(status, { "content-type": "application/json", ...headers, ...reply.headers });
      response.end(JSON.stringify(body));
    } else {
      const events = protocol.events(reply, request.body).map((event) => `data: ${JSON.stringify(event)}\n\n`);
      await stream(events.join("") + (reply.end ? "" : (protocol.last ?? "")), reply, response);
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`,
    requests,
    breaches,
    async close() {
      server.close().closeAllConnections();
    },
  };
}

async function stream(text: string, reply: Reply, response: ServerResponse) {
  response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  const bytes = Buffer.from(text);
  const { bytesPerWrite = bytes.length } = reply;
  for (let at = 0; at < bytes.length; at += bytesPerWrite) {
    response.write(bytes.subarray(at, at + bytesPerWrite));
    await nextTurn();
  }
  if (reply.end === undefined) response.end();
  // A client discards what it has not yet read when its connection breaks.
  if (reply.end === "drop") await sleep(100).then(() => response.destroy());
}

export function argumentsOf({ args }: { args: unknown }): string {
  return typeof args === "string" ? args : JSON.stringify(args);
}
