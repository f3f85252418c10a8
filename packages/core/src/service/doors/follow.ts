import { EXECUTE, RESUME, type ResumeOptions, type Run, type RunOptions } from "../../driver/options.ts";
import type { Sealed } from "../../graph/seal.ts";
import { checkOptions, type Rules, rule } from "../../options.ts";
import type { RunEvent } from "../../visit/events.ts";
import { execute } from "./execute.ts";
import { resume } from "./resume.ts";

const DEFAULT_BUFFER = 50_000;
/** Bounds the model text in the buffer too, since one chunk may be large. */
const BUFFERED_TEXT = 32 * 1024 * 1024;

/** What a reader of a run gets: its events, word of any that it was too slow for, and last of all the result. */
export type Followed<Output, Outcome> =
  RunEvent | { type: "dropped"; count: number } | { type: "result"; run: Run<Output, Outcome> };

/** A run under way. Any number of readers may loop over it; one that leaves does not stop the run. */
export interface Following<Output, Outcome> extends AsyncIterable<Followed<Output, Outcome>> {
  readonly result: Promise<Run<Output, Outcome>>;
}

interface Buffering {
  /** How many events are kept for a reader that lags. Older ones are dropped. Default 50,000. */
  buffer?: number;
}

/**
 * Starts a run as `execute` does, to be read with `for await`.
 *
 * @example
 * for await (const event of follow(sealed, input, { registry })) {
 *   if (event.type === "chunk" && event.chunk.type === "text") process.stdout.write(event.chunk.text);
 * }
 * @throws What `execute` throws, from the loop and from `result`.
 */
export function follow<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  input: NoInfer<I>,
  options: RunOptions & Buffering = {},
): Following<O, E> {
  return feed(options, EXECUTE, (given) => execute(sealed, input, given));
}

/**
 * Goes on with a run as `resume` does, to be read with `for await`.
 *
 * @example
 * for await (const event of followResume(sealed, { journal, runId })) console.log(event.type);
 * @throws What `resume` throws, from the loop and from `result`.
 */
export function followResume<I, O, E extends string>(
  sealed: Sealed<I, O, E>,
  options: ResumeOptions & Buffering,
): Following<O, E> {
  return feed(options, RESUME, (given) => resume(sealed, given as ResumeOptions));
}

/** Keeps a ring of the latest events. Each reader has its own place in it, and the run waits for none of them. */
function feed<Output, Outcome>(
  options: RunOptions & Buffering,
  rules: Rules<RunOptions>,
  start: (options: RunOptions) => Promise<Run<Output, Outcome>>,
): Following<Output, Outcome> {
  const { buffer: size = DEFAULT_BUFFER, ...given } = { ...options };
  const ring: (RunEvent | undefined)[] = [];
  const sleepers: (() => void)[] = [];
  let [oldest, next, text] = [0, 0, 0];
  let hasEnded = false;

  function wakeReaders(): void {
    while (sleepers.length > 0) sleepers.pop()?.();
  }

  function onEvent(event: RunEvent): void {
    text += textLength(event);
    while (oldest < next && (next - oldest >= size || text > BUFFERED_TEXT)) {
      text -= textLength(ring[oldest % size] as RunEvent);
      ring[oldest++ % size] = undefined;
    }
    ring[next++ % size] = withoutCallContent(event);
    wakeReaders();
    return given.onEvent?.(event);
  }

  async function run(): Promise<Run<Output, Outcome>> {
    try {
      checkOptions(options, { ...rules, buffer: rule.count });
      return await start({ ...given, onEvent });
    } finally {
      hasEnded = true;
      wakeReaders();
    }
  }

  async function* read(): AsyncIterator<Followed<Output, Outcome>> {
    for (let place = 0; place < next || !hasEnded; ) {
      if (place < oldest) {
        const count = oldest - place;
        place += count;
        yield { type: "dropped", count };
      } else if (place < next) yield ring[place++ % size] as RunEvent;
      else await new Promise<void>((resolve) => sleepers.push(resolve));
    }
    yield { type: "result", run: await result };
  }

  const result = run();
  // A caller may take a refusal from the loop alone.
  result.catch(() => {});
  return { result, [Symbol.asyncIterator]: read };
}

/** The buffer outlives a call, and must not keep every prompt and result of a long run alive. */
function withoutCallContent(event: RunEvent): RunEvent {
  if (event.type === "call-start") {
    const { request, args, ...rest } = event;
    return rest;
  }
  if (event.type === "call-end") {
    const { result, ...rest } = event;
    return rest;
  }
  return event;
}

function textLength(event: RunEvent): number {
  return event.type === "chunk" && "text" in event.chunk ? event.chunk.text.length : 0;
}
