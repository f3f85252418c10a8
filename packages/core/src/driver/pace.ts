// Nodes that answer at once only ever await promises, so without a pause no timer, abort or request would be served.
import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";

/** How long runs may keep the event loop to themselves. */
const SLICE_MS = 8;

let sliceEnd = 0;
let pause: Promise<void> | undefined;

/**
 * Something to await once runs have used up their time slice. All runs share one pause: if one went on while another
 * waited, the event loop would still be blocked.
 */
export function pauseIfDue(): Promise<void> | undefined {
  if (pause !== undefined || performance.now() < sliceEnd) return pause;
  pause = setImmediate().then(() => {
    sliceEnd = performance.now() + SLICE_MS;
    pause = undefined;
  });
  return pause;
}

/** How many runs may start in one iteration of the event loop. */
const BATCH_SIZE = 32;

let startedInBatch = 0;
const queue: (() => void)[] = [];

/**
 * Something to await when many runs start at once. In batches, quick runs end before the next begin. If a thousand
 * took turns step by step, all would be in memory together, and the garbage collector would double their cost.
 */
export function waitForBatch(): Promise<void> | undefined {
  if (startedInBatch >= BATCH_SIZE) return new Promise((start) => queue.push(start));
  if (startedInBatch++ === 0) void setImmediate().then(startNextBatch);
  return undefined;
}

function startNextBatch(): void {
  const batch = queue.splice(0, BATCH_SIZE);
  startedInBatch = batch.length;
  if (batch.length > 0) void setImmediate().then(startNextBatch);
  for (const start of batch) start();
}
