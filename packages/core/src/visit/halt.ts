import { setMaxListeners } from "node:events";

/**
 * Tells one job to stop. An AbortController for each job would cost more than a quick visit, so a real signal is made
 * only for code that asks for one.
 */
export class Halt {
  /** Whether anything can stop the job while its node is running. If not, there is no need to watch. */
  readonly live: boolean;
  stopped = false;
  /** The node's signal is to be aborted. Without this, an effect that has begun is left undisturbed. */
  aborted = false;
  reason: unknown = undefined;
  #watcher: (() => void) | undefined;
  #controller: AbortController | undefined;

  constructor(live: boolean) {
    this.live = live;
  }

  get signal(): AbortSignal {
    if (this.#controller === undefined) {
      this.#controller = new AbortController();
      setMaxListeners(0, this.#controller.signal);
      if (this.stopped) this.#controller.abort(this.reason);
    }
    return this.#controller.signal;
  }

  stop(reason: unknown, aborted: boolean): void {
    if (this.aborted || (this.stopped && !aborted)) return;
    this.stopped = true;
    this.aborted = aborted;
    this.reason = reason;
    this.#watcher?.();
    this.#controller?.abort(reason);
  }

  /** Calls the watcher when this stops, and again if it is aborted after that. A job waits for one thing at a time. */
  watch(watcher: (() => void) | undefined): void {
    this.#watcher = watcher;
    if (this.stopped) watcher?.();
  }

  /** Settles as the work does, or with nothing as soon as this stops. The work is then left to itself. */
  race<Result>(work: Result | Promise<Result>): Promise<Result | undefined> {
    return new Promise((resolve, reject) => {
      this.watch(() => resolve(undefined));
      Promise.resolve(work).then(resolve, reject);
    });
  }
}
