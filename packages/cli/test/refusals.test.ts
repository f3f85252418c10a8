import { readFileSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { MAIN, project, UNSAFE } from "./project.ts";

const { cwd, outside, cli, json, shell, save } = project();
const HOSTILE = "\x1b[2J\x9b0m\u202e\rit's $(touch x)\nTo answer, run:";

test.each([
  [["bogus"], "usage_invalid"],
  [["run", "ask.ts", "--max-steps", "many"], "usage_invalid"],
  [["run", "ask.ts", "--input", "{text}"], "usage_invalid"],
  [["run", "ask.ts", "--input-file", save("bad.yaml", "a: [")], "file_invalid"],
  [["run", "ask.ts", "--input-file", save("big.json", new Uint8Array(2 ** 24 + 1))], "limit_exceeded"],
  [["check", save("throws.js", 'throw new Error("no key")')], "module_invalid"],
  [["check", save("empty.js", "")], "module_invalid"],
  [["check", save("../above.js", "")], "module_outside_project"],
  [["runs", "--db", "ask.ts"], "journal_unreadable"],
])("%j is refused as %s", (args, code) => {
  expect(json(...args)).toMatchObject({ exit: 2, error: { code } });
});

test("a refusal goes to stderr with no stack trace and no escape code", () => {
  const { status, stdout, stderr } = cli("check", save("loud.js", `throw new Error(${JSON.stringify(HOSTILE)})`));
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain("failed to load at line 1");
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(stderr).not.toMatch(UNSAFE);
});

test("hostile text stays text, and the printed command still works", () => {
  const input = save("windows.yaml", `\uFEFF# saved on Windows\r\n\r\ntext: ${JSON.stringify(HOSTILE)}\r\n`);
  const db = ["--db", "my runs.db"];
  const run = cli("run", "ask.ts", "--input-file", input, "--run-id", `-${HOSTILE}`, ...db);
  const shown = [run, cli("runs", ...db), cli("show", ...db, "--json", "--", `-${HOSTILE}`)];
  for (const { stdout, stderr } of shown) expect(stdout + stderr).not.toMatch(UNSAFE);
  expect(run.stdout).toContain("\n  │ To answer, run:\n");
  const command = run.stdout.trimEnd().split("\n").at(-1) as string;
  expect(shell(command.replace(/VALUE$/, "fine")).stdout).toContain("word: fine");
});

test("a remembered module that now leads outside the project is not loaded", () => {
  json("run", save("moved.ts", readFileSync(join(cwd, "ask.ts"))), "--input", '{"text":"?"}', "--run-id", "s");
  renameSync(join(cwd, "moved.ts"), join(outside, "moved.ts"));
  symlinkSync(join(outside, "moved.ts"), join(cwd, "moved.ts"));
  expect(json("resume", "s").error.code).toBe("module_outside_project");
  expect(json("show", "s")).toMatchObject({ exit: 0, status: "suspended" });
  expect(json("resume", "s", "--module", "ask.ts").exit).toBe(3);
});

test("JSON is one document although the module logs, leaves a timer and writes rich values", () => {
  expect(json("run", "effect.ts", "--input", '{"mode":"ok"}').output).toEqual({
    receipt: ["1970-01-01T00:00:00.000Z", [["a", "1"]], ["NaN"], "AQID"],
  });
  expect(json("run", "effect.ts", "--input", '{"mode":"fail"}')).toMatchObject({ exit: 1, error: { node: "pay" } });
});

test("a reader that has left causes no noise", () => {
  expect(shell(`set -o pipefail; node '${MAIN}' --help | true`)).toMatchObject({ status: 0, stderr: "" });
});

test("a file with CR line ends reads like any other", () => {
  const { waiting } = json("run", "ask.ts", "--input-file", save("cr.yaml", "# old\rtext: Why?\r"));
  expect(waiting).toMatchObject([{ prompt: "Why?" }]);
});
