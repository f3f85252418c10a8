// A scratch project outside the checkout, with the critic that `init` writes, and the built command run in it.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { sqliteJournal } from "pactgraph/sqlite";
import { afterAll } from "vitest";

const MAIN = join(import.meta.dirname, "../../cli/dist/main.js");

export function project() {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "pactgraph-")));
  cpSync(join(import.meta.dirname, "modules"), cwd, { recursive: true });
  const cli = (...args: string[]) =>
    JSON.parse(spawnSync(process.execPath, [MAIN, "--json", ...args], { cwd }).stdout.toString() || "{}");
  cli("init");
  const journal = sqliteJournal(join(cwd, ".pactgraph/runs.db"));
  const stops: (() => Promise<unknown>)[] = [];
  afterAll(async () => {
    await Promise.all(stops.map((stop) => stop()));
    journal.close();
    rmSync(cwd, { recursive: true });
  });

  return {
    cwd,
    cli,
    journal,
    /** Gives the id of what the run waits for, if it says. */
    run: (module: string, runId: string, input: object): string =>
      cli("run", module, "--run-id", runId, "--input", JSON.stringify(input)).waiting?.[0].id,
    async inspect(...args: string[]) {
      const child = spawn(process.execPath, [MAIN, "inspect", ...args], { cwd, stdio: ["ignore", "pipe", "ignore"] });
      const exited = once(child, "exit");
      const stop = async () => {
        child.kill("SIGINT");
        return (await exited)[0];
      };
      stops.push(stop);
      let printed = "";
      for await (const line of createInterface(child.stdout)) {
        printed += line;
        if (line.includes("http://") && !args.includes("--json")) return { url: line, stop };
        if (line === "}") return { url: JSON.parse(printed).url as string, stop };
      }
      throw new Error("inspect printed no URL");
    },
  };
}

/** A GET, or with a body a POST. */
export async function api(url: string, path: string, body?: object) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${url}api/${path}`, body && post);
  return JSON.parse(await response.text());
}
