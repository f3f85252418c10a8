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
  return new Feed(options, EXECUTE, (given) => execute(sealed, input, given));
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
  return new Feed(options, RESUME, (given) => resume(sealed, given as ResumeOptions));
}

/** A ring of the latest events. Each reader keeps its own place in it, and the run waits for none of them. */
class Feed<Output, Outcome> implements Following<Output, Outcome> {
  readonly result: Promise<Run<Output, Outcome>>;
  readonly #ring: (RunEvent | undefined)[] = [];
  readonly #size: number;
  #oldest = 0;
  #next = 0;
  #text = 0;
  #ended = false;
  readonly #sleepers: (() => void)[] = [];

  constructor(
    options: RunOptions & Buffering,
    rules: Rules<RunOptions>,
    start: (options: RunOptions) => Promise<Run<Output, Outcome>>,
  ) {
    const { buffer = DEFAULT_BUFFER, ...given } = { ...options };
    this.#size = buffer;
    const onEvent = (event: RunEvent): void => {
      this.#push(withoutCallContent(event));
      return given.onEvent?.(event);
    };
    this.result = (async () => {
      checkOptions(options, { ...rules, buffer: rule.count });
      return start({ ...given, onEvent });
    })();
    const end = (): void => {
      this.#ended = true;
      this.#wake();
    };
    this.result.then(end, end);
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Followed<Output, Outcome>> {
    let place = 0;
    while (place < this.#next || !this.#ended) {
      if (place < this.#oldest) {
        const count = this.#oldest - place;
        place += count;
        yield { type: "dropped", count };
      } else if (place < this.#next) {
        yield this.#ring[place++ % this.#size] as RunEvent;
      } else {
        await new Promise<void>((resolve) => this.#sleepers.push(resolve));
      }
    }
    yield { type: "result", run: await this.result };
  }

  #push(event: RunEvent): void {
    this.#text += textLength(event);
    while (this.#oldest < this.#next && (this.#next - this.#oldest >= this.#size || this.#text > BUFFERED_TEXT)) {
      const slot = this.#oldest++ % this.#size;
      this.#text -= textLength(this.#ring[slot] as RunEvent);
      this.#ring[slot] = undefined;
    }
    this.#ring[this.#next++ % this.#size] = event;
    this.#wake();
  }

  #wake(): void {
    while (this.#sleepers.length > 0) this.#sleepers.pop()?.();
  }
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
