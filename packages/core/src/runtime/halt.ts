import { setMaxListeners } from "node:events";

export interface Watch {
  watcher: (() => void) | undefined;
  previous: Watch | undefined;
  next: Watch | undefined;
}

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
  /** The ends of a linked list, which a visit joins and leaves at less cost than it would a Set. */
  #first: Watch | undefined;
  #last: Watch | undefined;
  #controller: AbortController | undefined;
  readonly #onParent: Watch | undefined;

  constructor(live: boolean, parent?: Halt) {
    this.live = live;
    this.parent = parent;
    this.#onParent = parent?.watch(() => this.stop(parent.reason, parent.cancelled));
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
    for (let watch = this.#first; watch; watch = watch.next) watch.watcher?.();
    this.#controller?.abort(reason);
  }

  /** Calls the watcher when this stops, and again if it is cancelled after that, until `unwatch`. */
  watch(watcher: () => void): Watch {
    const watch: Watch = { watcher, previous: this.#last, next: undefined };
    if (this.#last) this.#last.next = watch;
    else this.#first = watch;
    this.#last = watch;
    if (this.stopped) watcher();
    return watch;
  }

  /** It keeps its `next`, so that a watcher may leave while the list is being walked. */
  unwatch(watch: Watch | undefined): void {
    if (watch?.watcher === undefined) return;
    const { previous, next } = watch;
    watch.watcher = undefined;
    if (previous) previous.next = next;
    else this.#first = next;
    if (next) next.previous = previous;
    else this.#last = previous;
  }

  release(): void {
    this.parent?.unwatch(this.#onParent);
  }

  /** Settles as the work does, or with nothing as soon as this stops. The work is then left to itself. */
  race<Result>(work: Result | Promise<Result>): Result | Promise<Result | undefined> {
    if (!this.live) return work;
    return new Promise((resolve, reject) => {
      const watch = this.watch(() => resolve(undefined));
      void Promise.resolve(work)
        .then(resolve, reject)
        .then(() => this.unwatch(watch));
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
