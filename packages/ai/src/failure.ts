// What went wrong with one attempt. No SDK error gets past this file's callers: each holds a URL, a body and headers.
import { sdk } from "./sdk.ts";

export interface Failure {
  code: string;
  /** Follows the model's name in a sentence. */
  what: string;
  remedy: string;
  /** Another attempt might succeed. */
  transient: boolean;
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

/** Ways in which servers spell "stop" that the SDK does not know. */
const NATURAL_END = /^(?:eos|eos.token|end.turn|stop|stop.sequence)$/i;

/** Nothing, if the reply is whole. */
export function failureOfFinish(reason: string, raw: string | undefined): Failure | undefined {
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
  const call = [error, (error as Error | undefined)?.cause].find(sdk.APICallError.isInstance);
  if (call?.statusCode !== undefined && call.statusCode >= 300) {
    const { statusCode: status, isRetryable: transient, responseHeaders = {} } = call;
    const failure = { code: "model_http_error", what: `got HTTP ${status}`, status, transient };
    // Such a reply often shows the key in part, which no search for the key would find.
    if (status === 401 || status === 403) return { ...failure, remedy: "Check the API key and what it may use." };
    const remedy = transient ? "Try again later." : "Check the URL, the model's id and the settings.";
    return { ...failure, remedy, said, retryAfterMs: retryAfter(responseHeaders) };
  }
  if (streaming) return call ? CUT : { ...CUT, said };
  if (call && call.statusCode === undefined) {
    const remedy = "Check the URL, and that the server is up.";
    return { code: "model_unreachable", what: "could not be reached", remedy, said, transient: call.isRetryable };
  }
  const failure = { code: "model_failed", what: "could not be called", transient: call?.isRetryable ?? false };
  if (sdk.LoadAPIKeyError.isInstance(error)) return { ...failure, remedy: "Give the provider its API key." };
  return { ...failure, remedy: "Check how the provider is set up.", said };
}

function retryAfter(headers: Readonly<Record<string, string>>): number | undefined {
  const { "retry-after-ms": milliseconds, "retry-after": secondsOrDate = "" } = headers;
  const wait = [
    Number(milliseconds || Number.NaN),
    Number(secondsOrDate || Number.NaN) * 1000,
    Date.parse(secondsOrDate) - Date.now(),
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, wait);
}
