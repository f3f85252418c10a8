import { setMaxListeners } from "node:events";

/**
 * Tells the work under it to stop. A run has one, and each fork has one under that. It does the job of an
 * AbortController at a fraction of the cost; a real signal is made only for work that asks for it.
 */
export class Halt {
  readonly parent: Halt | undefined;
  /** Whether anything can stop it while a node is running. If not, there is no need to watch. */
  readonly live: boolean;
  stopped = false;
  /** The caller aborted. Unlike a failure elsewhere, that is passed on to running effects too. */
  cancelled = false;
  reason: unknown = undefined;
  #watchers: Set<() => void> | undefined;
  #controller: AbortController | undefined;
  readonly #leaveParent: (() => void) | undefined;

  constructor(live: boolean, parent?: Halt) {
    this.live = live;
    this.parent = parent;
    this.#leaveParent = parent?.watch(() => this.stop(parent.reason, parent.cancelled));
  }

  get signal(): AbortSignal {
    if (this.#controller === undefined) {
      this.#controller = new AbortController();
      // Every waiting branch of a fork may listen, which is no leak.
      setMaxListeners(0, this.#controller.signal);
      if (this.stopped) this.#controller.abort(this.reason);
    }
    return this.#controller.signal;
  }

  stop(reason: unknown, cancelled = false): void {
    if (this.cancelled || (this.stopped && !cancelled)) return;
    this.stopped = true;
    this.cancelled = cancelled;
    this.reason = reason;
    for (const watcher of this.#watchers ?? []) watcher();
    this.#controller?.abort(reason);
  }

  /** Calls the watcher when this stops, and again if it is cancelled after that. Gives the way to end the watch. */
  watch(watcher: () => void): () => void {
    this.#watchers ??= new Set();
    this.#watchers.add(watcher);
    if (this.stopped) watcher();
    return () => this.#watchers?.delete(watcher);
  }

  release(): void {
    this.#leaveParent?.();
  }

  /** Settles as the work does, or with nothing as soon as this stops. The work is then left to itself. */
  race<Result>(work: Result | Promise<Result>): Result | Promise<Result | undefined> {
    if (!this.live) return work;
    return new Promise((resolve, reject) => {
      const unwatch = this.watch(() => resolve(undefined));
      void Promise.resolve(work).then(resolve, reject).then(unwatch);
    });
  }
}

/** Shows a halt's signal to user code, and nothing else of it. */
export class HaltView {
  readonly #halt: Halt;

  constructor(halt: Halt) {
    this.#halt = halt;
  }

  get signal(): AbortSignal {
    return this.#halt.signal;
  }
}
