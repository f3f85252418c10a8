// The workloads of a queue and its worker, which run in the sample's process.
import { setImmediate } from "node:timers/promises";
import { increment, inLanes, type Setup, SHORT_RUN } from "../work.ts";

/** Long enough for a run that has begun to wait, and its worker, to fall idle. */
export const SETTLE_MS = 20;

/** Tells a workload that a node has started. */
export class Steps {
  #left = 0;
  #reached = () => {};

  /** The body of every node. */
  readonly next = (n: number): Promise<number> => {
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

export function serviceWorkloads(launch: (next: Steps["next"]) => Promise<Service>): Record<"queued" | "sent", Setup> {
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
