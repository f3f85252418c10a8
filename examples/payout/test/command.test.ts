import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { expect, onTestFinished, test } from "vitest";

function payout(...args: string[]) {
  const folder = mkdtempSync(join(tmpdir(), "payout-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const jiti = resolve(import.meta.dirname, "../../../node_modules/jiti/lib/jiti-cli.mjs");
  const command = [jiti, resolve(import.meta.dirname, "../src/main.ts"), ...args];
  const env = { ...process.env, TMPDIR: folder };
  const ended = spawnSync(process.execPath, command, { cwd: folder, env, encoding: "utf8" });
  return { ...ended, leftovers: readdirSync(folder).filter((name) => name !== "jiti" && !name.startsWith("node-")) };
}

test.each([
  ["after", [], "complete", "T-1 (120 euros)"],
  ["before", ["--early"], "retry", "empty"],
])("killed %s the transfer, the payout is in doubt and the money moves once", (_, args, action, meanwhile) => {
  const { status, stdout, leftovers } = payout(...args);
  expect({ status, leftovers }).toEqual({ status: 0, leftovers: [] });
  expect(stdout).toContain("It ended by SIGKILL");
  expect(stdout).toContain("the run is suspended, in doubt");
  expect(stdout).toMatch(/tool:transfer {"to":"the bakery","euros":120}, with the idempotency key \w+-\w+-1\n/);
  expect(stdout).toContain(`The resolution is "${action}"`);
  expect(stdout.match(/(?<=Ledger: ).*/g)).toEqual([meanwhile, meanwhile, "T-1 (120 euros)"]);
  expect(stdout).toContain("Receipt: 120 euros to the bakery, as T-1");
});

test("an unknown flag is refused with the usage", () => {
  expect(payout("--late")).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining("Usage:") });
});
