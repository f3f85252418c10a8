import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const JITI = fileURLToPath(new URL("../../../node_modules/jiti/lib/jiti-cli.mjs", import.meta.url));
const MAIN = fileURLToPath(new URL("../src/main.ts", import.meta.url));

/** Starts the desk in a process and a folder of its own. */
export async function startDesk(...args: string[]) {
  const cwd = mkdtempSync(join(tmpdir(), "pactgraph-"));
  const child = spawn(process.execPath, [JITI, MAIN, ...args], { cwd, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "close").finally(() => rmSync(cwd, { recursive: true }));
  let output = "";
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (data) => {
        output += data;
        if (/Supervisor: .*\n/.test(output)) resolve();
      });
    }
    void exited.then(() => reject(new Error(output)));
  });
  return {
    url: /Customer: +(.*)/.exec(output)?.[1] as string,
    inspector: /Supervisor: (.*)/.exec(output)?.[1] as string,
    cwd,
    output: () => output,
    exited,
    async kill() {
      child.kill("SIGKILL");
      await exited;
    },
  };
}

export type Desk = Awaited<ReturnType<typeof startDesk>>;
