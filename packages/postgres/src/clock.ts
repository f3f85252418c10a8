// The database's time, with no round trip for each reading: this machine's clock, plus an offset that is measured now
// and then.
import { asText, NOW_MS } from "./sql.ts";
import type { Send } from "./statements.ts";

/** Clocks drift by a few milliseconds in this time. */
const MEASURE_EVERY_MS = 60_000;
/** The wall clock was set, or the machine slept, if it has moved by this much more or less than the steady clock. */
const JUMP_MS = 100;

export class DatabaseClock {
  readonly #send: Send;
  #offset = 0;
  /** The wall clock minus the steady clock, at the last reading. */
  #origin = Date.now() - performance.now();
  #nextMeasuring = -Infinity;
  #measuring: Promise<void> | undefined;

  constructor(send: Send) {
    this.#send = send;
  }

  now(): number {
    // While the database is away, the last offset serves.
    this.refresh()?.catch(() => {});
    return Date.now() + this.#offset;
  }

  /** Gives a promise only if the offset has to be measured. */
  refresh(): Promise<void> | undefined {
    this.#followJump();
    if (!this.#measuring && performance.now() >= this.#nextMeasuring) {
      this.#measuring = this.#measure().finally(() => (this.#measuring = undefined));
    }
    return this.#measuring;
  }

  /** Goes on by the steady clock until the next measuring, so that a jump ahead makes no deadline pass. */
  #followJump(): void {
    const origin = Date.now() - performance.now();
    if (Math.abs(origin - this.#origin) > JUMP_MS) {
      this.#offset -= Math.round(origin - this.#origin);
      this.#nextMeasuring = -Infinity;
    }
    this.#origin = origin;
  }

  async #measure(): Promise<void> {
    const sentAt = performance.now();
    const [row] = await this.#send<{ time: string }>(`SELECT ${asText(NOW_MS)} AS time`);
    this.#followJump();
    // The server read its clock at some moment of the round trip, which bounds the offset. One within those bounds is
    // kept, so that a slow answer does not spoil a good clock. One millisecond allows for rounding.
    const least = Number(row?.time) - Date.now();
    const most = least + (performance.now() - sentAt);
    if (this.#offset < least - 1 || this.#offset > most + 1) this.#offset = least;
    this.#nextMeasuring = performance.now() + MEASURE_EVERY_MS;
  }
}
