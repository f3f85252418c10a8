// Follows a run until it ends or only waits. Queries leave nothing in the history, so any number of clients may watch.
import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { PactError, type Question, type Run, type RunOptions } from "pactgraph";
import { type Report, reviveError } from "pactgraph/internal";
import type { RemoteRun } from "./remote.ts";

const FIRST_PAUSE_MS = 50;
const LONGEST_PAUSE_MS = 1000;
/** A worker logs a warning for each query whose caller has gone, so a call waits this long for its last one. */
const GRACE_MS = 2000;

type Watching = Pick<RunOptions, "signal" | "onQuestion">;

export async function watch(remote: RemoteRun, options: Watching): Promise<Run> {
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const watcher = new Watcher(remote, options, over.signal);
  const querying = new AbortController();
  setMaxListeners(0, querying.signal);
  const polling = watcher.suspension(querying.signal);
  try {
    return remote.toRun(await Promise.race([remote.finalReport(over.signal), polling, watcher.trouble]));
  } finally {
    over.abort();
    const grace = setTimeout(() => querying.abort(), GRACE_MS);
    await Promise.allSettled([polling]);
    clearTimeout(grace);
  }
}

class Watcher {
  /** Rejects if a listener throws, or if an answer or the cancellation cannot be delivered. */
  readonly trouble: Promise<never>;
  readonly #remote: RemoteRun;
  readonly #options: Watching;
  readonly #over: AbortSignal;
  readonly #asked = new Set<string>();
  #listening = 0;
  #pauseMs = FIRST_PAUSE_MS;
  #fail: (thrown: unknown) => void = () => {};

  constructor(remote: RemoteRun, options: Watching, over: AbortSignal) {
    this.#remote = remote;
    this.#options = options;
    this.#over = over;
    this.trouble = new Promise((_, reject) => {
      this.#fail = reject;
    });
    const cancel = (): void => void remote.cancel().catch(this.#fail);
    if (options.signal?.aborted) cancel();
    else options.signal?.addEventListener("abort", cancel, { signal: over });
  }

  async suspension(querying: AbortSignal): Promise<Report> {
    let refusals: number | undefined;
    for (;;) {
      await sleep(this.#pauseMs, undefined, { signal: this.#over });
      this.#pauseMs = Math.min(this.#pauseMs * 1.3, LONGEST_PAUSE_MS);
      // An answer that lands during the query may or may not show in it.
      const wasListening = this.#listening > 0;
      const progress = await this.#remote.progress(querying);
      this.#over.throwIfAborted();
      if (progress === undefined || this.#options.signal?.aborted) continue;

      const { questions, suspended, refusal, dueAt = Infinity } = progress;
      // Only a fresh refusal counts: the right worker may have come up since the last.
      if (refusal && refusal.count > (refusals ?? Infinity)) throw reviveError(refusal.error);
      refusals = refusal?.count;
      for (const question of questions) this.#ask(question).catch(this.#fail);
      // A run whose timer is due is about to go on.
      if (suspended && dueAt > Date.now() && !wasListening && this.#listening === 0) return suspended;
    }
  }

  async #ask(question: Question): Promise<void> {
    const { onQuestion } = this.#options;
    if (onQuestion === undefined || this.#asked.has(question.id)) return;
    this.#asked.add(question.id);
    this.#listening++;
    const answer = await onQuestion(question, { signal: this.#over });
    if (answer !== undefined && !this.#over.aborted) {
      await this.#remote.decide({ answers: { [question.id]: answer } }).catch((thrown) => {
        // Someone else has answered first, or has cancelled the run.
        if (!(thrown instanceof PactError && ["answer_stale", "run_ended"].includes(thrown.code))) throw thrown;
      });
    }
    this.#listening--;
    this.#pauseMs = FIRST_PAUSE_MS;
  }
}
