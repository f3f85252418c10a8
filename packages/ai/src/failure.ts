// What went wrong with one attempt. No SDK error gets past this file's callers: each holds a URL, a body and headers.
import type { APICallError } from "ai";

export interface Failure {
  code: string;
  /** Follows the model's name in a sentence. */
  what: string;
  remedy: string;
  /** Another attempt might succeed. */
  transient: boolean;
  /** No other try can succeed until someone changes something, so a node's `retry` is of no use either. */
  final?: boolean;
  status?: number;
  retryAfterMs?: number | undefined;
  /** The words of the server or provider, which may hold a key. */
  said?: string | undefined;
}

export const CUT: Failure = {
  code: "model_stream_cut",
  what: "stopped before its reply was complete",
  remedy: "Resume the run, or give the node a retry.",
  transient: true,
};

export const TOO_LARGE: Failure = {
  code: "limit_exceeded",
  what: "sent more tool calls or parts than one reply may hold",
  remedy: "Bound its replies with maxOutputTokens.",
  transient: false,
};

const CONTEXT_EXCEEDED: Failure = {
  code: "model_context_exceeded",
  what: "was given more than its context holds",
  remedy: "Shorten the conversation, its attachments or the tools' results, or use a model with a larger context.",
  transient: false,
  final: true,
};

const NO_CREDIT: Failure = {
  code: "model_http_error",
  what: "was refused, as the account's quota or credit is used up",
  remedy: "Check the plan and billing with the provider, and then resume the run.",
  transient: false,
  final: true,
};

// Most providers have no code for these two, only their own words.
const SAYS_CONTEXT =
  /context_length_exceeded|exceed_context_size|(prompt|input) is too long|maximum (context|prompt) length|(exceeds?|greater than) (the )?(available |model's )?context|input token count.{0,40} exceeds/i;
const SAYS_NO_CREDIT = /insufficient_quota|billing_hard_limit|credit balance is too low|credits are depleted/i;

/** Ways in which servers spell "stop" that the SDK does not know. */
const NATURAL_END = /^(?:eos|eos.token|end.turn|stop|stop.sequence)$/i;

/** Nothing, if the reply is whole. */
export function failureOfFinish(reason: string, raw: string | undefined): Failure | undefined {
  // The SDK reports these two of Anthropic's as a plain stop and as a token limit.
  if (raw === "pause_turn") return { ...CUT, what: "paused its turn before its reply was complete" };
  if (raw === "model_context_window_exceeded") return CONTEXT_EXCEEDED;
  if (reason === "stop" || reason === "tool-calls" || NATURAL_END.test(raw ?? "")) return undefined;
  if (reason === "length") {
    const remedy = "Raise maxOutputTokens, or shorten the prompt.";
    return { code: "model_token_limit", what: "was stopped by its token limit", remedy, transient: false };
  }
  if (reason === "content-filter") {
    const what = "refused, or was stopped by a content filter";
    return { code: "model_content_filtered", what, remedy: "Change the prompt.", transient: false };
  }
  return raw ? { ...CUT, said: raw } : CUT;
}

/** `streaming` says that the server had accepted the request. */
export function failureOfError(error: unknown, streaming: boolean): Failure {
  const said = typeof error === "string" ? error : (error as Error | undefined)?.message;
  // The gateway wraps the error of the call in one of its own.
  const call = [error, (error as Error | undefined)?.cause].find(isCallError);
  const lasting = lastingFailure(call ?? error);
  if (lasting) return { ...lasting, said, ...(call?.statusCode && { status: call.statusCode }) };
  if (call?.statusCode !== undefined && call.statusCode >= 300) {
    const { statusCode: status, isRetryable: transient, responseHeaders = {} } = call;
    const failure = { code: "model_http_error", what: `got HTTP ${status}`, status, transient };
    // Such a reply often shows the key in part, which no search for the key would find.
    if (status === 401 || status === 403) return { ...failure, remedy: "Check the API key and what it may use." };
    const remedy = transient ? "Try again later." : "Check the URL, the model's id and the settings.";
    return { ...failure, remedy, said, retryAfterMs: retryAfter(responseHeaders, call.responseBody) };
  }
  if (streaming) return call ? CUT : { ...CUT, said };
  if (call && call.statusCode === undefined) {
    const remedy = "Check the URL, and that the server is up.";
    return { code: "model_unreachable", what: "could not be reached", remedy, said, transient: call.isRetryable };
  }
  const failure = { code: "model_failed", what: "could not be called", transient: call?.isRetryable ?? false };
  if (isNamed(error, "AI_LoadAPIKeyError")) return { ...failure, remedy: "Give the provider its API key." };
  if (isNamed(error, "AI_UnsupportedFunctionalityError")) {
    return { ...failure, remedy: "Leave out what the provider does not support, such as a kind of attachment.", said };
  }
  return { ...failure, remedy: "Check how the provider is set up.", said };
}

function isNamed(error: unknown, name: string): boolean {
  return (error as Error | undefined)?.name === name;
}

function isCallError(error: unknown): error is APICallError {
  return isNamed(error, "AI_APICallError");
}

/** Takes an HTTP error, or an error event of a stream. */
function lastingFailure(error: unknown): Failure | undefined {
  const { message = error, code, type, responseBody, statusCode } = (error ?? {}) as Record<string, unknown>;
  if (statusCode === 401 || statusCode === 403) return undefined;
  const words = [message, code, type, responseBody].filter((field) => typeof field === "string").join(" ");
  if (statusCode === 402 || SAYS_NO_CREDIT.test(words)) return NO_CREDIT;
  return statusCode !== 429 && SAYS_CONTEXT.test(words) ? CONTEXT_EXCEEDED : undefined;
}

/** Google gives the wait in the body, as a `RetryInfo`. */
function retryAfter(headers: Readonly<Record<string, string>>, body = ""): number | undefined {
  const { "retry-after-ms": milliseconds, "retry-after": secondsOrDate = "" } = headers;
  const wait = [
    Number(milliseconds || Number.NaN),
    Number(secondsOrDate || Number.NaN) * 1000,
    Date.parse(secondsOrDate) - Date.now(),
    Math.ceil(Number(/"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1]) * 1000),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
