import { expect, test } from "vitest";
import { project } from "./project.ts";

const { cli } = project();
const url = "postgres://me:sesame@127.0.0.1/db";

// None of these gets as far as connecting.
test.each([
  [[url]],
  [["runs", `--bd=${url}`, "--json"]],
  [["runs", "--limit", "postgres://127.0.0.1/db?password=sesame"]],
  [["check", url]],
  [["init", "a", "--db", "postgres://me:1/sesame@127.0.0.1/db"]],
  [["init", "a", "--db", "postgres://me:#sesame@127.0.0.1/db"]],
  [["init", "a", "--db", "postgres://me:sesame@127.0.0.1:port/db"]],
  [["init", "a", "--db", "postgres:/me:sesame@127.0.0.1/db"]],
  [["init", "a", "--db", ` ${url}`]],
  [["init", "a", "--db", "mysql://me:sesame@127.0.0.1/db"]],
])("refuses %j without repeating the password", (args) => {
  const { status, stdout, stderr } = cli(...args);
  expect(status).toBe(2);
  expect(stdout + stderr).not.toContain("sesame");
});

test("prints a command without the password, and says how to give it", () => {
  const { stdout, stderr } = cli("init", "b", "--db", `${url}?pass%77ord=sesame&sslmode=disable`);
  expect(stdout).toContain("--db 'postgres://me@127.0.0.1/db?sslmode=disable'");
  expect(stderr).toContain("PGPASSWORD");
  expect(cli("init", "c", "--db", "postgres://me@127.0.0.1/db").stderr).toBe("");
});
