// A reply, as it grows, as the AI SDK's UI message stream.
import { ClientCopy } from "./client-copy.ts";
import type { Reply, ReplyPart, UiChunk } from "./ui.ts";

const HEADERS = {
  "content-type": "text/event-stream",
  "cache-control": "no-store, no-transform",
  "x-vercel-ai-ui-message-stream": "v1",
  "x-accel-buffering": "no",
};
/** Proxies close a connection that stays silent, as that of a queued turn does. */
const KEEP_ALIVE_MS = 15_000;

/** Gives the whole reply each time that it may have changed, and ends when its turn ends or waits. */
export type Replies = (signal: AbortSignal) => AsyncIterable<Reply> | Iterable<Reply>;

export interface StreamOptions {
  readonly replies: Replies;
  /** What the client has of the reply already. */
  readonly held?: readonly ReplyPart[] | undefined;
  readonly onError: (error: unknown) => void;
}

/** A client that goes away ends only the reading. */
export function streamResponse(request: Request, { replies, held, onError }: StreamOptions): Response {
  const gone = new AbortController();
  const signal = AbortSignal.any([gone.signal, request.signal]);

  async function* events(): AsyncGenerator<string> {
    try {
      for await (const chunks of chunksOf(replies(signal), new ClientCopy(held))) {
        if (chunks.length > 0) yield chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join("");
      }
    } catch (error) {
      if (signal.aborted) return;
      onError(error);
      yield `data: ${JSON.stringify(failure("The reply cannot be read just now. Reconnect to read it."))}\n\n`;
    }
    yield "data: [DONE]\n\n";
  }

  const source = events();
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const send = (text: string): unknown => gone.signal.aborted || controller.enqueue(Buffer.from(text));
      const keepAlive = setInterval(() => send(":\n\n"), KEEP_ALIVE_MS);
      const { done, value } = await source.next().finally(() => clearInterval(keepAlive));
      if (!done) send(value);
      else if (!gone.signal.aborted) controller.close();
    },
    async cancel() {
      gone.abort();
      await source.return(undefined);
    },
  });
  return new Response(body, { headers: HEADERS });
}

async function* chunksOf(replies: ReturnType<Replies>, copy: ClientCopy): AsyncGenerator<UiChunk[]> {
  let last: Reply | undefined;
  for await (const reply of replies) {
    const { id, metadata, parts } = reply;
    if (last === undefined) yield [{ type: "start", messageId: id, messageMetadata: metadata }];
    const changes = copy.update(parts, metadata.status !== "running" && metadata.status !== "queued");
    const news = last && last.metadata.status !== metadata.status;
    yield news ? [...changes, { type: "message-metadata", messageMetadata: metadata }] : changes;
    last = reply;
  }
  if (last) yield [...(last.parts.length > 0 ? [{ type: "finish-step" }] : []), endOf(last)];
}

function endOf({ metadata: { status } }: Reply): UiChunk {
  if (status === "failed") return failure("The turn failed.");
  if (status === "cancelled") return { type: "abort" };
  return { type: "finish", finishReason: status === "completed" ? "stop" : "other" };
}

function failure(errorText: string): UiChunk {
  return { type: "error", errorText };
}
