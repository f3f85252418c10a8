// Whether a call that failed can have run. Whatever is not known here to be harmless stays in doubt.
import { sdk } from "./sdk.ts";

/** The protocol's errors for a request that is turned away. The last two are for its headers and its version. */
const REFUSING_CODES = [sdk.PARSE_ERROR, sdk.INVALID_REQUEST, sdk.METHOD_NOT_FOUND, sdk.INVALID_PARAMS, -32020, -32022];

/** Not every 4xx: a gateway may answer 408, 409, 422, 424 or 499 after it has passed the request on. */
const REFUSING_STATUSES = [307, 308, 400, 401, 402, 403, 404, 405, 406, 407, 410, 411, 413, 414, 415, 421, 429, 431];

/** Node's codes for a connection that took too long to open, or whose certificate was refused. */
const NOT_OPENED = /^UND_ERR_CONNECT_TIMEOUT$|(?:^|_)CERT(?:_|$)|^UNABLE_TO_VERIFY_LEAF_SIGNATURE$/;

/** How MCP's own libraries word a result that they refuse once the tool has run. */
const BAD_RESULT_WORDS = [
  "Output validation error",
  "Invalid tools/call result",
  "Invalid structured content for tool",
  "Structured content does not match the tool's output schema",
  "Tool \\S+ has an output schema but",
  "Unexpected return type from tool",
  "\\d+ validation errors? for \\w+Output\\b",
  "validating tool output",
];
const BAD_RESULT = new RegExp(`(?:^|: )(?:${BAD_RESULT_WORDS.join("|")})`);

/** The protocol has no code for this. Servers send it as a tool's own error, or as invalid parameters. */
export function tellsOfBadResult(text: string): boolean {
  return BAD_RESULT.test(text);
}

/** Whether what the client threw shows that the tool was never started. */
export function neverRan(thrown: unknown): boolean {
  if (thrown instanceof sdk.ProtocolError) {
    return REFUSING_CODES.includes(thrown.code) && !tellsOfBadResult(thrown.message);
  }
  if (thrown instanceof sdk.SdkHttpError) return REFUSING_STATUSES.includes(thrown.status);
  if (thrown instanceof sdk.SdkError) return thrown.code === sdk.SdkErrorCode.NotConnected;
  if ([sdk.UnauthorizedError, sdk.InsufficientScopeError, sdk.OAuthError].some((kind) => thrown instanceof kind)) {
    return true;
  }
  return thrown instanceof TypeError && neverOpened(thrown.cause);
}

/** Looks at the cause of a failed `fetch`, which has one error for each address that it tried. */
function neverOpened(cause: unknown): boolean {
  if (cause instanceof AggregateError) return cause.errors.length > 0 && cause.errors.every(neverOpened);
  const { syscall, code = "" }: Partial<NodeJS.ErrnoException> = Object(cause);
  return syscall === "connect" || syscall === "getaddrinfo" || NOT_OPENED.test(code);
}
