// A scratch project outside the checkout, with the critic that `init` writes, and the built command run in it.
import { spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { postgresJournal } from "pactgraph/postgres";
import { sqliteJournal } from "pactgraph/sqlite";
import { Pool } from "pg";
import { afterAll } from "vitest";

const MAIN = join(import.meta.dirname, "../../cli/dist/main.js");

/** Its journal is a SQLite file, or a schema of its own on a PostgreSQL server. */
export function project(postgres?: string) {
  const cwd = realpathSync(mkdtempSync(join(tmpdir(), "pactgraph-")));
  cpSync(join(import.meta.dirname, "modules"), cwd, { recursive: true });
  cpSync(join(import.meta.dirname, "../../cli/test/modules/refund.ts"), join(cwd, "refund.ts"));
  const { journal, flags, close } = postgres ? onPostgres(postgres) : onSqlite(join(cwd, ".pactgraph/runs.db"));
  const command = (...args: string[]) =>
    JSON.parse(spawnSync(process.execPath, [MAIN, "--json", ...args], { cwd }).stdout.toString() || "{}");
  const cli = (...args: string[]) => command(...args, ...flags);
  command("init");
  const stops: (() => Promise<unknown>)[] = [];
  afterAll(async () => {
    await Promise.all(stops.map((stop) => stop()));
    await close();
    rmSync(cwd, { recursive: true });
  });

  return {
    cwd,
    cli,
    beforeClosing: (stop: () => Promise<unknown>) => void stops.push(stop),
    journal,
    /** What the command prints for a person. */
    plain: (...args: string[]) => spawnSync(process.execPath, [MAIN, ...args, ...flags], { cwd }).stdout.toString(),
    /** Gives the id of what the run waits for, if it says. */
    run: (module: string, runId: string, input: object): string =>
      cli("run", module, "--run-id", runId, "--input", JSON.stringify(input)).waiting?.[0].id,
    async inspect(...args: string[]) {
      const child = spawn(process.execPath, [MAIN, "inspect", ...args, ...flags], {
        cwd,
        stdio: ["ignore", "pipe", "ignore"],
      });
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

function onSqlite(file: string) {
  const journal = sqliteJournal(file);
  return { journal, flags: [], close: () => journal.close() };
}

function onPostgres(connectionString: string) {
  const schema = `inspector_${randomUUID().slice(-12)}`;
  const pool = new Pool({ connectionString });
  const flags = ["--db", connectionString, "--schema", schema];
  return { journal: postgresJournal(pool, { schema }), flags, close: () => pool.end() };
}

/** A GET, or with a body a POST. */
export async function api(url: string, path: string, body?: object) {
  const post = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`${url}api/${path}`, body && post);
  return JSON.parse(await response.text());
}
