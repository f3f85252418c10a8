import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { sqliteJournal } from "pactgraph/sqlite";
import { onTestFinished } from "vitest";
import type { Order, Reply } from "./worker.ts";

const JITI = resolve(import.meta.dirname, "../../../../node_modules/jiti/lib/jiti-cli.mjs");
const WORKER = join(import.meta.dirname, "worker.ts");

/** A folder for one test, with the path of a journal that is yet to be made and a log of the nodes that ran. */
export function site() {
  const folder = mkdtempSync(join(tmpdir(), "pactgraph-sqlite-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const db = join(folder, "runs.db");
  const log = join(folder, "log");
  writeFileSync(log, "");
  const lines = () => readFileSync(log, "utf8").split("\n").slice(0, -1);

  return {
    folder,
    db,
    lines,
    ran: (runId: string) =>
      lines().flatMap((line) => (line.startsWith(`${runId}:`) ? line.slice(runId.length + 1) : [])),

    open(options: { leaseMs?: number } = {}) {
      const journal = sqliteJournal(db, options);
      onTestFinished(() => journal.close());
      return journal;
    },

    /** `fileBlocks` caps every file that the process writes, so that a write past it really fails. */
    async worker({ leaseMs, fileBlocks }: { leaseMs?: number; fileBlocks?: number } = {}) {
      const script = `${fileBlocks ? `trap "" XFSZ; ulimit -f ${fileBlocks};` : ""} exec "$@"`;
      const command = [process.execPath, JITI, WORKER, JSON.stringify({ db, log, leaseMs })];
      const child = spawn("sh", ["-c", script, "sh", ...command], { stdio: ["ignore", "ignore", "pipe", "ipc"] });
      child.stderr?.pipe(process.stderr, { end: false });
      const exited = once(child, "exit").then(([code, signal]) => ({ status: signal ?? `exit ${code}`, waiting: [] }));
      onTestFinished(async () => {
        child.kill("SIGKILL");
        await exited;
      });
      const next = (): Promise<Reply> => Promise.race([once(child, "message").then(([reply]) => reply), exited]);
      await next();
      return {
        signal: (name: NodeJS.Signals) => child.kill(name),
        /** If the process dies first, the status is the signal that ended it. */
        order(order: Order) {
          child.send(order);
          return next();
        },
      };
    },
  };
}

/** The id of the one thing that a run waits for. */
export function soleId({ waiting }: { waiting: readonly { id: string }[] }) {
  const [item, ...others] = waiting;
  if (item === undefined || others.length > 0) throw new Error(`The run waits for ${waiting.length} things.`);
  return item.id;
}
