// What a client does for a caller that waits for a run which others drive, in a journal and on Temporal alike.
import { setMaxListeners } from "node:events";
import { onAbort } from "../driver/abort.ts";
import type { RunOptions } from "../driver/options.ts";
import { ignoring } from "../errors.ts";
import type { Answer } from "../scheduler/decisions.ts";
import type { Question, Waiting } from "../scheduler/status.ts";

/** For a caller that waits. Its `signal` cancels the run, and its `onQuestion` answers from the caller's process. */
export type Attending = Pick<RunOptions, "signal" | "onQuestion">;

/** How the client reaches the run. */
export interface Remote {
  answer(answers: Record<string, Answer>): Promise<unknown>;
  cancel(): Promise<unknown>;
}

/** For the loop that polls the run. */
export interface Attendant {
  /** Aborted once the waiting is over. If an answer or the cancel has failed, that is its reason. */
  readonly signal: AbortSignal;
  /** Puts the questions among these to `onQuestion`, each once. */
  ask(waiting: readonly Waiting[]): void;
  /**
   * Call it before reading the run. What it returns says whether no answer or cancel was under way since then.
   * If one was, the reading may not show it yet, and the run must not be taken to be at rest.
   */
  mark(): () => boolean;
}

/** Gives what `poll` gives. Meanwhile it carries the caller's answers and its cancel to the run. */
export async function attend<Result>(
  { signal, onQuestion }: Attending,
  remote: Remote,
  poll: (attendant: Attendant) => Promise<Result>,
): Promise<Result> {
  const over = new AbortController();
  setMaxListeners(0, over.signal);
  const asked = new Set<string>();
  let begun = 0;
  let finished = 0;

  function track(work: Promise<unknown>): void {
    begun++;
    work.then(() => finished++).catch((thrown: unknown) => over.abort(thrown));
  }

  async function put(question: Question): Promise<void> {
    asked.add(question.id);
    const answer = await onQuestion?.(question, { signal: over.signal });
    if (answer === undefined || over.signal.aborted) return;
    // Someone else may have answered first, or have cancelled the run.
    await remote.answer({ [question.id]: answer }).catch(ignoring("answer_stale", "run_ended"));
  }

  const forget = signal && onAbort(signal, () => track(remote.cancel()));
  try {
    return await poll({
      signal: over.signal,
      ask(waiting) {
        if (onQuestion === undefined || signal?.aborted) return;
        for (const item of waiting) if (item.kind === "question" && !asked.has(item.id)) track(put(item));
      },
      mark() {
        const finishedBefore = finished;
        return () => begun === finishedBefore;
      },
    });
  } finally {
    forget?.();
    over.abort();
  }
}
