import { once } from "node:events";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { Client } from "pg";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { project } from "./project.ts";

const { cli, shell, start, json, cwd } = project();
const url = new URL(process.env.PACTGRAPH_TEST_POSTGRES as string);
const { password } = url;

beforeAll(async () => {
  const client = new Client(url.href);
  await client.connect();
  url.pathname = `command_${process.pid}`;
  await client.query(`CREATE DATABASE command_${process.pid}`);
  await client.end();
});

/** Runs the command, and checks that it keeps the password to itself. */
function discreet(...args: string[]) {
  const result = cli(...args);
  expect(result.stdout + result.stderr).not.toContain(password);
  return result;
}

test("a database without a journal has no runs, and reading it makes no tables", async () => {
  expect(discreet("runs", "--db", url.href)).toMatchObject({ status: 0, stdout: expect.stringMatching(/^No runs in/) });
  expect(discreet("show", "r", "--db", url.href).stderr).toContain("run_not_found");
  const client = new Client(url.href);
  await client.connect();
  onTestFinished(() => client.end());
  expect((await client.query("SELECT tablename FROM pg_tables WHERE tablename LIKE 'pactgraph%'")).rows).toEqual([]);
});

test.each(["userinfo", "query"])("with the password in the %s, a printed command goes on with PGPASSWORD", (place) => {
  const inQuery = `postgresql://${url.username}@${url.host}${url.pathname}?application_name=a&password=${password}`;
  const db = `--db=${place === "query" ? inQuery : url.href}`;
  const asked = discreet("run", "ask.ts", "--input", '{"text": "Word?"}', "--run-id", place, db);
  expect(asked).toMatchObject({ status: 3, stderr: expect.stringContaining("PGPASSWORD") });

  const [answer] = JSON.parse(discreet("runs", "--waiting", "--json", db).stdout).waiting[0].commands;
  expect(asked.stdout).toContain(answer);
  expect(shell(`PGPASSWORD=${password} ${answer.replace("VALUE", "owl")}`).status).toBe(0);
  expect(discreet("show", place, db).stdout).toContain("owl");
  expect(existsSync(join(cwd, ".pactgraph"))).toBe(false);
});

test("--schema is taken as written, and printed commands carry it", () => {
  const where = [`--db=${url.href}`, "--schema", "My App"];
  expect(json("upgrade", ...where)).toEqual({ exit: 0, from: 0, to: expect.any(Number) });
  const [answer] = json("run", "ask.ts", "--input", '{"text": "Word?"}', "--run-id", "apart", ...where).commands;
  expect(shell(`PGPASSWORD=${password} ${answer.replace("VALUE", "owl")}`).status).toBe(0);
  expect(json("runs", ...where).runs).toMatchObject([{ runId: "apart", status: "completed" }]);
  expect(json("runs", `--db=${url.href}`, "--schema=my app").runs).toEqual([]);
});

test("a failure to connect names its cause", () => {
  const { status, stdout } = discreet("runs", "--json", "--db", url.href.replace(password, `${password}x`));
  expect(status).toBe(2);
  expect(JSON.parse(stdout).error).toMatchObject({
    code: "journal_failed",
    message: expect.stringContaining("password authentication failed"),
  });
});

test("the inspector reads and answers a run in a schema of the database", async () => {
  const db = [`--db=${url.href}`, "--schema=Seen"];
  const [{ id }] = json("run", "ask.ts", "--input", '{"text": "Word?"}', "--run-id", "seen", ...db).waiting;
  const inspector = start("inspect", ...db);
  onTestFinished(() => void inspector.kill());
  const api = `${String(await once(inspector.stdout, "data")).trim()}api`;
  const body = JSON.stringify({ run: "seen", id, value: "owl" });
  await fetch(`${api}/answer`, { method: "POST", headers: { "content-type": "application/json" }, body });
  await expect
    .poll(async () => (await fetch(`${api}/run?run=seen`)).json(), { timeout: 30_000 })
    .toMatchObject({ status: "completed" });
});
