// One request and its reply. It goes to the provider itself, since `streamText` would add retries, print errors
// and warnings, and judge tool calls that are the caller's to judge.
import type { ModelChunk, Usage } from "pactgraph";
import { CUT, type Failure, failureOfError, failureOfFinish } from "./failure.ts";
import type { CurrentModel, Part, ProviderCall, ProviderModel } from "./sdk.ts";

export interface Observers {
  onError: ((error: unknown) => void) | undefined;
  onWarning: ((warning: unknown) => void) | undefined;
}

type Finish = Extract<Part, { type: "finish" }>;

/** Yields the reply, and returns why it is not whole, if it is not. */
export async function* attempt(
  model: ProviderModel,
  call: ProviderCall,
  { onError, onWarning }: Observers,
): AsyncGenerator<ModelChunk, Failure | undefined> {
  const toolCalls: ModelChunk[] = [];
  let stream: AsyncIterable<Part> | undefined;
  let finish: Finish | undefined;
  let failure: Failure | undefined;
  let spoke = false;

  function fail(error: unknown): void {
    call.abortSignal?.throwIfAborted();
    onError?.(error);
    failure ??= failureOfError(error, stream !== undefined);
  }

  try {
    // The two versions of the provider interface agree on all that is sent here.
    ({ stream } = await (model as CurrentModel).doStream(call));
    // After an error the stream is still read, for the usage at its end.
    for await (const part of stream) {
      if (part.type === "text-delta" || part.type === "reasoning-delta") {
        if (failure || !part.delta) continue;
        spoke = true;
        yield { type: part.type === "text-delta" ? "text" : "reasoning", text: part.delta };
      } else if (part.type === "tool-call" && !part.providerExecuted) {
        toolCalls.push({ type: "tool-call", id: part.toolCallId, name: part.toolName, args: parseArgs(part.input) });
      } else if (part.type === "stream-start") {
        for (const warning of part.warnings) onWarning?.(warning);
      } else if (part.type === "error") {
        fail(part.error);
      } else if (part.type === "finish") {
        finish = part;
      }
    }
  } catch (error) {
    fail(error);
  }

  failure ??= finish ? failureOf(finish) : CUT;
  // Held back until now, so that no tool runs on behalf of a reply that fails.
  if (!failure) yield* toolCalls;
  const usage = finish && usageOf(finish);
  if (usage) yield { type: "usage", ...usage };
  // What the caller has seen cannot be taken back, and a second reply must not be joined to it.
  return failure && { ...failure, transient: failure.transient && !spoke };
}

/** Text that is not JSON stays text, which misses the tool's schema like any other bad argument. */
function parseArgs(input: string): unknown {
  try {
    return JSON.parse(input.trim() || "{}");
  } catch {
    return input;
  }
}

function failureOf({ finishReason: reason }: Finish): Failure | undefined {
  return typeof reason === "string" ? failureOfFinish(reason, undefined) : failureOfFinish(reason.unified, reason.raw);
}

function usageOf({ usage }: Finish): Usage | undefined {
  const [input, output] = [usage.inputTokens, usage.outputTokens].map((count) =>
    typeof count === "object" ? count.total : count,
  );
  if (input === undefined && output === undefined) return undefined;
  return { inputTokens: input ?? 0, outputTokens: output ?? 0 };
}
