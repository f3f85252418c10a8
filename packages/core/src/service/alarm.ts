/** Lets a loop sleep until it is time to look again. A ring that comes while the loop is awake ends its next sleep. */
export class Alarm {
  #rung = false;
  #wake: (() => void) | undefined;

  readonly ring = (): void => {
    this.#rung = true;
    this.#wake?.();
  };

  async sleep(ms: number): Promise<void> {
    await new Promise<void>((resolve) => {
      // Never at once: with a journal that answers synchronously, the loop would keep all else from running.
      const timer = setTimeout(resolve, ms);
      this.#wake = () => {
        this.#wake = undefined;
        clearTimeout(timer);
        setImmediate(resolve);
      };
      if (this.#rung) this.#wake();
    });
    this.#wake = undefined;
    this.#rung = false;
  }
}
