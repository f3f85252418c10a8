import { type ChildProcess, spawn as start } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { scratch } from "../sqlite.ts";

const JITI = join(import.meta.dirname, "../../../../../node_modules/jiti/lib/jiti-cli.mjs");

/** What a worker process is told. */
export interface Site {
  /** The path of a file, or a URL. */
  db: string;
  schema?: string;
  leaseMs: number;
  ledger: string;
  /** The most memory that it has. */
  heapMb?: number;
  /** How far its machine's clock is ahead. */
  skewMs?: number;
  pollMs?: number;
  /** The size at which a file cannot grow, as on a full disk. */
  diskKb?: number;
}

/** Worker processes that end with the test, and the ledger of their effects. */
export function fleet(given: Omit<Site, "ledger">) {
  const ledger = join(scratch(), "ledger");
  writeFileSync(ledger, "");
  const alive = new Map<ChildProcess, Promise<unknown[]>>();
  let isOver = false;
  onTestFinished(async () => {
    isOver = true;
    for (const child of alive.keys()) child.kill("SIGKILL");
    await Promise.all(alive.values());
  });

  /** Resolves once the worker is up. `exited` gives its code and signal. */
  async function spawn(own: Partial<Site> = {}) {
    const site = { ...given, ledger, ...own };
    const heap = site.heapMb ? [`--max-old-space-size=${site.heapMb}`] : [];
    const command = [process.execPath, ...heap, JITI, join(import.meta.dirname, "worker.ts"), JSON.stringify(site)];
    const limits = `ulimit -c 0 ${site.diskKb ? `-f ${site.diskKb}` : ""}; exec "$@"`;
    // A process that runs out of memory prints a page about it.
    const errors = site.heapMb ? "ignore" : "inherit";
    const child = start("bash", ["-c", limits, "worker", ...command], { stdio: ["ignore", "inherit", errors, "ipc"] });
    const exited = once(child, "exit").finally(() => alive.delete(child));
    alive.set(child, exited);
    await Promise.race([once(child, "message"), exited]);
    const starting = new Map<unknown, (value: unknown) => void>();
    child.on("message", (n) => starting.get(n)?.(n));
    return {
      exited,
      /** Has it start an order as a turn, through its own journal. Resolves when it has tried, or has gone. */
      startOrder: (n: number) =>
        Promise.race([exited, new Promise((resolve) => starting.set(n, resolve) && child.send(n, () => {}))]),
      signal: (signal: NodeJS.Signals) => child.kill(signal),
      end: (signal: NodeJS.Signals) => (child.kill(signal) ? exited : Promise.reject(new Error("It had died."))),
    };
  }

  /** Keeps one worker up, and starts it again whenever it dies. */
  function supervise(own: Partial<Site> = {}) {
    const count = { deaths: 0 };
    void (async () => {
      for (; !isOver; count.deaths++) await (await spawn(own)).exited;
    })();
    return count;
  }
  return { ledger, spawn, supervise, lines: () => readFileSync(ledger, "utf8").split("\n").slice(0, -1) };
}

export type Fleet = ReturnType<typeof fleet>;
export type Worker = Awaited<ReturnType<Fleet["spawn"]>>;
