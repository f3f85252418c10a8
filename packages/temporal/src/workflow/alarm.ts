import { CancellationScope, sleep } from "@temporalio/workflow";

/** Ten years. An alarm that rings early is set again. */
const LONGEST_TIMER_MS = 3650 * 86_400_000;

/** The run's one timer. Each change to it adds to the history, so `at` may change often before an `update`. */
export class Alarm {
  /** When it should ring. `Infinity` is never. */
  at = Infinity;
  readonly #onRing: () => void;
  #timer: { readonly at: number; readonly scope: CancellationScope } | undefined;

  constructor(onRing: () => void) {
    this.#onRing = onRing;
  }

  /** Makes the timer agree with `at`. */
  update(): void {
    const { at } = this;
    if (at === (this.#timer?.at ?? Infinity)) return;
    this.#timer?.scope.cancel();
    const timer = at === Infinity ? undefined : { at, scope: new CancellationScope() };
    this.#timer = timer;
    timer?.scope
      .run(() => sleep(Math.min(Math.max(1, at - Date.now()), LONGEST_TIMER_MS)))
      .then(
        () => {
          if (this.#timer !== timer) return;
          this.#timer = undefined;
          this.at = Infinity;
          this.#onRing();
        },
        // It was replaced.
        () => {},
      );
  }
}
