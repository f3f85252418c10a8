// Decides whether a request comes from the page that the printed URL opened, and bounds what it may send.
import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { PactError } from "pactgraph";

const LARGEST_BODY = 4 * 1024 * 1024;

export const SAFETY_HEADERS = {
  "content-security-policy": [
    "default-src 'none'",
    ...["script", "style", "img", "connect"].map((kind) => `${kind}-src 'self'`),
    ...["base-uri", "form-action", "frame-ancestors"].map((directive) => `${directive} 'none'`),
    "require-trusted-types-for 'script'",
  ].join("; "),
  "referrer-policy": "no-referrer",
  "x-content-type-options": "nosniff",
  "cross-origin-resource-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cache-control": "no-store",
};

/** A request that is turned away before it reaches the journal. */
export class Refusal extends PactError {
  readonly status: number;

  constructor(status: number, message: string) {
    super(status === 403 ? "request_refused" : "request_invalid", message);
    this.status = status;
  }
}

/**
 * What follows the token in the request's URL. The token is the first part of the path, so the page's relative links
 * carry it. A cookie would also be sent to every other port of this host.
 */
export function admit({ headers: { host = "", origin }, socket, url = "" }: IncomingMessage, token: string): string {
  const hosts = ["127.0.0.1", "localhost"].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  if (!hosts.includes(host)) throw new Refusal(403, `The inspector answers only as ${hosts.join(" or ")}.`);
  if (origin !== undefined && origin !== `http://${host}`) {
    throw new Refusal(403, "The inspector answers only its own page.");
  }
  const wanted = Buffer.from(`/${token}/`);
  const given = Buffer.from(url.slice(0, wanted.length));
  if (given.length !== wanted.length || !timingSafeEqual(given, wanted)) {
    throw new Refusal(403, "The token is missing or wrong. Open the whole URL that `pactgraph inspect` printed.");
  }
  return url.slice(wanted.length);
}

export async function readBody(request: IncomingMessage): Promise<unknown> {
  const { "content-type": type, "content-length": length } = request.headers;
  if (type !== "application/json") throw new Refusal(415, "Send the body as application/json.");
  // Node reads no further than the stated length.
  if (length === undefined) throw new Refusal(411, "State the body's Content-Length.");
  if (Number(length) > LARGEST_BODY) {
    throw new Refusal(413, "The request is past the limit of 4 MiB. Give a value this large to the command instead.");
  }
  return json(request).catch((cause: Error) => {
    throw new Refusal(400, `The body is not JSON: ${cause.message}`);
  });
}
