import { type ChildProcess, fork } from "node:child_process";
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
}

/** Worker processes that end with the test, and the ledger of their effects. */
export function fleet(given: Omit<Site, "ledger">) {
  const ledger = join(scratch(), "ledger");
  writeFileSync(ledger, "");
  const alive = new Map<ChildProcess, Promise<unknown[]>>();
  onTestFinished(async () => {
    for (const child of alive.keys()) child.kill("SIGKILL");
    await Promise.all(alive.values());
  });

  /** Resolves once the worker is up. `exited` gives its code and signal. */
  async function spawn() {
    const args = [join(import.meta.dirname, "worker.ts"), JSON.stringify({ ...given, ledger })];
    const child = fork(JITI, args, { execArgv: [] });
    const exited = once(child, "exit").finally(() => alive.delete(child));
    alive.set(child, exited);
    await Promise.race([once(child, "message"), exited]);
    return {
      exited,
      end: (signal: NodeJS.Signals) => (child.kill(signal) ? exited : Promise.reject(new Error("It had died."))),
    };
  }
  return { ledger, spawn, lines: () => readFileSync(ledger, "utf8").split("\n").slice(0, -1) };
}

export type Fleet = ReturnType<typeof fleet>;
