// What the soak test does to workers, whatever their store.
import { setTimeout as pause } from "node:timers/promises";
import { expect } from "vitest";
import type { Site } from "./fleet.ts";
import type { Fault } from "./soak.ts";

/** Ends the oldest worker, and starts another. */
export function restart(signal: "SIGKILL" | "SIGTERM", site: Partial<Site> = {}): Fault {
  return async (workers, { spawn }) => {
    expect(await workers.shift()?.end(signal)).toEqual(signal === "SIGKILL" ? [null, signal] : [0, null]);
    workers.push(await spawn(site));
  };
}

/** Stops some of the workers for a while, as a paused machine would. */
export function freeze(count: number, ms: number): Fault {
  return async (workers) => {
    for (const worker of workers.slice(0, count)) worker.signal("SIGSTOP");
    await pause(ms);
    for (const worker of workers) worker.signal("SIGCONT");
  };
}

export function times(count: number, fault: Fault): Fault[] {
  return Array<Fault>(count).fill(fault);
}
