import { PactError } from "./errors.ts";
import { quote } from "./wording.ts";

/** Milliseconds, or a number and a unit, such as "500ms", "30s", "5m", "2h", "3d" or "1w". */
export type Duration = number | `${number}${keyof typeof UNITS}`;

/** Where a run takes its time from. A test passes `fakeClock()`, from `pactgraph/testing`. */
export interface Clock {
  /** In epoch milliseconds. */
  now(): number;
  /** Calls `callback` once `ms` have passed. The function that it returns cancels that. */
  setTimer(callback: () => void, ms: number): () => void;
}

const UNITS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
/** A thousand years, so that a due time is always a valid Date. */
const LONGEST_MS = 365_000 * UNITS.d;
/** Node's timers fire at once when given more. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

/**
 * Reads a duration, or throws `duration_invalid`. `what` names the option in that error.
 *
 * @example
 * toMilliseconds("5m", "The `every` of a poll"); // 300000
 */
export function toMilliseconds(duration: Duration, what: string): number {
  const [, count, unit] = (typeof duration === "string" && /^(\d+(?:\.\d+)?)(ms|[smhdw])$/.exec(duration)) || [];
  const ms = typeof duration === "number" ? duration : Number(count) * UNITS[unit as "ms"];
  if (ms >= 0 && ms <= LONGEST_MS) return Math.ceil(ms);
  const remedy =
    'Use milliseconds from 0 up to a thousand years, or text such as "500ms", "30s", "5m", "2h", "3d" or "1w".';
  throw new PactError("duration_invalid", `${what} is ${quote(duration)}, which is not a duration. ${remedy}`);
}

/** In the largest unit that gives a whole number. */
export function spellDuration(ms: number): string {
  const [unit, size] = Object.entries(UNITS).findLast(([, size]) => ms > 0 && ms % size === 0) ?? ["ms", 1];
  return `${ms / size}${unit}`;
}

export const SYSTEM_CLOCK: Clock = {
  now: () => Date.now(),
  setTimer(callback, ms) {
    let timer: NodeJS.Timeout;
    const wait = (left: number): void => {
      const next = left > LONGEST_TIMER_MS ? () => wait(left - LONGEST_TIMER_MS) : callback;
      timer = setTimeout(next, Math.min(left, LONGEST_TIMER_MS));
    };
    wait(Math.max(0, ms));
    return () => clearTimeout(timer);
  },
};
