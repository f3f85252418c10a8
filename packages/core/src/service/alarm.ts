import { onEveryTick } from "../ticks.ts";

/** Lets a loop sleep until it is time to look again. A ring that comes while the loop is awake ends its next sleep. */
export class Alarm {
  #rung = false;
  #wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.#rung = true;
    this.#wake?.();
  };

  /** It may end sooner, together with the sleep of others. */
  async sleep(ms: number): Promise<void> {
    await new Promise<void>((resolve) => {
      this.#wake = () => {
        this.#wake = undefined;
        stopTicking();
        // Never at once: with a journal that answers synchronously, the loop would keep all else from running.
        setImmediate(resolve);
      };
      const stopTicking = onEveryTick(ms, this.ring, { keepsAlive: true });
      if (this.#rung) this.#wake();
    });
    this.#rung = false;
  }
}
