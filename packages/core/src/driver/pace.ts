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
export function nextTurn(): Promise<void> | undefined {
  if (pause !== undefined || performance.now() < sliceEnd) return pause;
  pause = setImmediate().then(() => {
    sliceEnd = performance.now() + SLICE_MS;
    pause = undefined;
  });
  return pause;
}

/** How many runs may start in one turn of the event loop. */
const MOST_STARTS = 32;

let starts = 0;
const waiting: (() => void)[] = [];

/**
 * Something to await when many runs have started at once. Quick ones then end before the next begin, and what they
 * allocate dies young, which costs the garbage collector a fraction.
 */
export function turnToStart(): Promise<void> | undefined {
  if (starts >= MOST_STARTS) return new Promise((start) => waiting.push(start));
  if (starts++ === 0) void setImmediate().then(startMore);
  return undefined;
}

function startMore(): void {
  const next = waiting.splice(0, MOST_STARTS);
  starts = next.length;
  if (starts > 0) void setImmediate().then(startMore);
  for (const start of next) start();
}
