import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Server } from "./rows.ts";

/** Runs a new server for as long as `use` takes. It also stops if this process is killed, since its stdin then closes. */
export async function withServer(server: Server, use: (address: string) => void): Promise<void> {
  const holder = spawn("bash", [".ci/services.sh", "--hold", server], {
    cwd: join(import.meta.dirname, "../../.."),
    // /tmp may be memory, where a sync is free.
    env: { ...process.env, TMPDIR: "/var/tmp" },
    stdio: ["pipe", "pipe", "inherit"],
  });
  const stopped = once(holder, "exit");
  try {
    for await (const address of createInterface(holder.stdout)) return use(address);
    throw new Error(`The server "${server}" did not start.`);
  } finally {
    holder.stdin.end();
    await stopped;
  }
}
