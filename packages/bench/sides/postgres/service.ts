// The workloads of a queue and its worker, which run in the sample's process.
import { equal } from "node:assert/strict";
import { setImmediate } from "node:timers/promises";
import { AT_ONCE, increment, inLanes, type Setup, SHORT_RUN } from "../work.ts";

/** Long enough for a run that has begun to wait, and its worker, to fall idle. */
export const SETTLE_MS = 20;

/** How many runs a sustained queue is kept at. */
const BACKLOG = 160;

/** Tells a workload that a node has started. */
export class Steps {
  started = 0;
  #left = 0;
  #reached = () => {};

  /** The body of every node. */
  readonly next = (n: number): Promise<number> => {
    this.started++;
    if (--this.#left === 0) this.#reached();
    return increment(n);
  };

  /** Resolves when so many more have started. */
  after(count: number): Promise<void> {
    this.#left = count;
    return new Promise((resolve) => (this.#reached = resolve));
  }
}

export interface Service {
  /** Queues a count to `SHORT_RUN`, and gives the run's id. */
  enqueue(): Promise<string>;
  /** Whether the database holds a run that has not ended. */
  isBusy(): Promise<boolean>;
  /** Starts a run that takes a number as a message and adds one, and gives its id once it waits. */
  listen(): Promise<string>;
  send(runId: string, n: number): Promise<unknown>;
  countOf(runId: string): Promise<unknown>;
  sumOf(runId: string): Promise<unknown>;
}

/** Queues runs for so long, as fast as the worker takes them. The time is until the last one has ended. */
export type Sustain = (seconds: number) => Promise<{ runs: number; ms: number }>;

type Workloads = { queued: Setup; sent: Setup; sustain: Sustain };

export function serviceWorkloads(launch: (next: Steps["next"]) => Promise<Service>): Workloads {
  const steps = new Steps();
  return {
    async queued(size) {
      const service = await launch(steps.next);
      let runIds: string[];
      return () => ({
        async run() {
          const lastStep = steps.after(size * SHORT_RUN);
          runIds = await inLanes(size, service.enqueue);
          await lastStep;
          while (await service.isBusy()) await setImmediate();
        },
        result: () => Promise.all(runIds.map(service.countOf)),
      });
    },

    async sustain(seconds) {
      const service = await launch(steps.next);
      const checked: string[] = [];
      let runs = 0;
      const began = performance.now();
      while (performance.now() - began < seconds * 1000) {
        const room = BACKLOG - runs + Math.floor(steps.started / SHORT_RUN);
        if (room < AT_ONCE) {
          await steps.after((AT_ONCE - room) * SHORT_RUN);
          continue;
        }
        checked.push(...(await inLanes(room, service.enqueue)).slice(-1));
        runs += room;
      }
      if (steps.started < runs * SHORT_RUN) await steps.after(runs * SHORT_RUN - steps.started);
      while (await service.isBusy()) await setImmediate();
      const ms = performance.now() - began;
      equal(steps.started, runs * SHORT_RUN);
      for (const runId of checked) equal(await service.countOf(runId), SHORT_RUN);
      return { runs, ms };
    },

    async sent(size) {
      const service = await launch(steps.next);
      return async () => {
        const runId = await service.listen();
        let sending: Promise<unknown>;
        return {
          run() {
            const started = steps.after(1);
            sending = service.send(runId, size - 1);
            return started;
          },
          result: () => sending.then(() => service.sumOf(runId)),
        };
      };
    },
  };
}
