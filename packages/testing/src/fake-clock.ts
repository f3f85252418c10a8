import { setImmediate } from "node:timers/promises";
import type { Clock, Duration } from "pactgraph";
import { toMilliseconds } from "pactgraph/authoring";

/** A clock that stands still until it is told to move. */
export interface FakeClock extends Clock {
  /**
   * Moves the time on at once, and fires the timers that are then due, earliest first.
   * Await it to let a run in this process act on them. Throws `duration_invalid`.
   */
  advance(duration: Duration): Promise<void>;
}

/**
 * A fake clock for the `clock` option of a run. It starts at `start`, by default the present.
 *
 * @example
 * const clock = fakeClock();
 * await execute(reminder, input, { journal, runId, clock }); // suspended, asleep for three days
 * await clock.advance("3d");
 * await resume(reminder, { journal, runId, clock });
 */
export function fakeClock(start: Date | number = Date.now()): FakeClock {
  let now = Number(start);
  const timers = new Set<{ at: number; callback: () => void }>();

  function fireDue(): void {
    const due = [...timers].filter(({ at }) => at <= now).sort((a, b) => a.at - b.at);
    for (const timer of due) if (timers.delete(timer)) timer.callback();
  }

  return {
    now: () => now,
    setTimer(callback, ms) {
      const timer = { at: now + ms, callback };
      timers.add(timer);
      if (ms <= 0) void setImmediate().then(fireDue);
      return () => void timers.delete(timer);
    },
    advance(duration) {
      now += toMilliseconds(duration, "The time to advance by");
      fireDue();
      return setImmediate();
    },
  };
}
