import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toMermaid } from "pactgraph";
import { afterAll, expect, test } from "vitest";
import { ensemblePipeline } from "../src/pipeline.ts";

const jiti = join(createRequire(import.meta.url).resolve("jiti/package.json"), "../lib/jiti-cli.mjs");
const cwd = mkdtempSync(join(tmpdir(), "ensemble-"));
afterAll(() => rmSync(cwd, { recursive: true }));

function ensemble(...args: string[]) {
  return spawnSync(process.execPath, [jiti, join(import.meta.dirname, "../src/main.ts"), ...args], {
    cwd,
    encoding: "utf8",
  });
}

test("with no arguments and no terminal, it fixes the sample and shows each critic's path before it asks", () => {
  const { status, stdout, stderr } = ensemble();
  expect(status).toBe(0);
  expect(stderr).toContain("rule-based stand-ins");
  expect(stderr.split("Revise the draft?")[0]).toMatch(/(▸ panel.critics.\d.*){3}▸ gate\n▸ approve/s);
  expect(stderr).toContain("after 2 revisions. The panel's verdict: clean");
  expect(stdout).toContain("press on an adhesive patch");
});

test("--file is left untouched, and its diff has every critic's fix, the BOM and CRLF", () => {
  const [file, before] = [join(cwd, "my notes.md"), "\uFEFFDont eat\r\nthe the skin of a orange.\r\n"];
  writeFileSync(file, before);
  const { stdout } = ensemble("--yes", "--file", file);
  expect(readFileSync(file, "utf8")).toBe(before);
  execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd, input: stdout, stdio: "pipe" });
  expect(readFileSync(file, "utf8")).toBe("\uFEFFDon't eat\r\nthe skin of an orange.\r\n");
});

test("--no lists the findings lens by lens, and prints no diff", () => {
  const { status, stdout, stderr } = ensemble("--no");
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
  expect([...new Set(stderr.match(/(?<=" \()\w+/g))]).toEqual(["doubled", "wrong", "missing"]);
});

test("--draw prints the diagram and runs nothing", () => {
  const diagram = `${toMermaid(ensemblePipeline()).trimEnd()}\n`;
  expect(ensemble("--draw")).toMatchObject({ status: 0, stdout: diagram, stderr: "" });
});

test.each([
  ["no such file", ["--file", "missing.md"]],
  ["--yes or --no, not both", ["--yes", "--no"]],
])("refuses with %j", (message, args) => {
  expect(ensemble(...args)).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
});
