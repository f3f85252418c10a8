// One request and its reply. It goes to the provider itself, since `streamText` would add retries, print errors
// and warnings, and judge tool calls that are the caller's to judge.
import type { ModelChunk, Usage } from "pactgraph";
import { CUT, type Failure, failureOfError, failureOfFinish, TOO_LARGE } from "./failure.ts";
import { Reply } from "./reply.ts";
import type { Prepared } from "./request.ts";
import type { CommonModel, Part, ProviderModel } from "./sdk.ts";

export interface Observers {
  onError: ((error: unknown) => void) | undefined;
  onWarning: ((warning: unknown) => void) | undefined;
}

type Finish = Extract<Part, { type: "finish" }>;

/** Yields the reply, and returns why it is not whole, if it is not. */
export async function* attempt(
  model: ProviderModel,
  prepared: Prepared,
  signal: AbortSignal,
  { onError, onWarning }: Observers,
): AsyncGenerator<ModelChunk, Failure | undefined> {
  const reply = new Reply(prepared);
  let stream: AsyncIterable<Part> | undefined;
  let finish: Finish | undefined;
  let failure: Failure | undefined;
  let spoke = false;

  function fail(error: unknown): void {
    signal.throwIfAborted();
    onError?.(error);
    failure ??= failureOfError(error, stream !== undefined);
  }

  try {
    ({ stream } = await (model as CommonModel).doStream({ ...prepared.call, abortSignal: signal }));
    // After an error the stream is still read, for the usage at its end.
    for await (const part of stream) {
      if (part.type === "stream-start") {
        for (const warning of part.warnings) onWarning?.(warning);
      } else if (part.type === "error") {
        fail(part.error);
      } else if (part.type === "finish") {
        finish = part;
      } else if (!failure) {
        const chunk = reply.take(part);
        if (reply.isTooLarge) return TOO_LARGE;
        if (!chunk) continue;
        spoke = true;
        yield chunk;
      }
    }
  } catch (error) {
    fail(error);
  }

  failure ??= finish ? failureOf(finish) : CUT;
  if (!failure) yield* reply.end();
  const usage = finish && usageOf(finish);
  if (usage) yield { type: "usage", ...usage };
  // What the caller has seen cannot be taken back, and a second reply must not be joined to it.
  return failure && { ...failure, transient: failure.transient && !spoke };
}

function failureOf({ finishReason: reason }: Finish): Failure | undefined {
  return typeof reason === "string" ? failureOfFinish(reason, undefined) : failureOfFinish(reason.unified, reason.raw);
}

function usageOf({ usage }: Finish): Usage | undefined {
  // The oldest interface has plain numbers where the later ones have a total and its parts.
  const flat = usage as { cachedInputTokens?: number; reasoningTokens?: number };
  const { inputTokens, outputTokens } = usage;
  const input =
    typeof inputTokens === "object"
      ? inputTokens
      : { total: inputTokens, cacheRead: flat.cachedInputTokens, cacheWrite: 0 };
  const output =
    typeof outputTokens === "object" ? outputTokens : { total: outputTokens, reasoning: flat.reasoningTokens };
  if (input.total === undefined && output.total === undefined) return undefined;
  return {
    inputTokens: input.total ?? 0,
    outputTokens: output.total ?? 0,
    ...(input.cacheRead && { cachedInputTokens: input.cacheRead }),
    ...(input.cacheWrite && { cacheWriteTokens: input.cacheWrite }),
    ...(output.reasoning && { reasoningTokens: output.reasoning }),
  };
}
