import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";

/** How long runs may keep the event loop to themselves. */
const SLICE_MS = 8;

let sliceEnd = 0;
let pause: Promise<void> | undefined;

/**
 * Something to await when the event loop is due a turn, so that timers and aborts fire among instant nodes.
 * All runs share one pause: if one went on while another waited, the loop would still never get its turn.
 */
export function breather(): Promise<void> | undefined {
  if (pause !== undefined || performance.now() < sliceEnd) return pause;
  pause = setImmediate().then(() => {
    sliceEnd = performance.now() + SLICE_MS;
    pause = undefined;
  });
  return pause;
}
