import { execFileSync, spawnSync } from "node:child_process";
import { closeSync, mkdirSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { spawn as spawnInTerminal } from "@lydell/node-pty";
import { afterAll, describe, expect, test } from "vitest";

const COMMAND = ["../../../node_modules/jiti/lib/jiti-cli.mjs", "../src/main.ts"].map((path) =>
  fileURLToPath(new URL(path, import.meta.url)),
);
const cwd = mkdtempSync(join(tmpdir(), "critic-"));
afterAll(() => rmSync(cwd, { recursive: true }));

const read = (name: string) => readFileSync(join(cwd, name), "utf8");
const apply = (diff: string) =>
  execFileSync("git", ["-c", "core.autocrlf=false", "apply"], { cwd, input: diff, stdio: "pipe" });

function save(name: string, content: string | Uint8Array) {
  writeFileSync(join(cwd, name), content);
  return name;
}

function critic(...args: string[]) {
  return spawnSync(process.execPath, [...COMMAND, ...args], { cwd, encoding: "utf8" });
}

test("with no terminal and no flag, it fixes the sample, shows each node and says that it approved", () => {
  const { status, stdout, stderr } = critic();
  expect(status).toBe(0);
  expect(stderr).toContain("rule-based stand-ins");
  expect(stderr).toContain("no terminal to ask at, so this is approved");
  expect(stderr.match(/(?<=▸ )\w+/g)?.join(" ")).toBe("drafter critic gate approve revise critic gate");
  expect(stdout).toContain("+A starter is a jar");
  expect(stderr).toMatch(/^\| R1-1 \| line 7: "is is" .* \| fulfilled \|/m);
  expect(stderr).toContain("No advisories.");
  expect(stdout).not.toMatch(/R1-1|COMMITMENT/);
});

test.each(["\n", "\r\n", "\r"])("--no lists the findings by lines that end in %j, and prints no diff", (end) => {
  const { status, stdout, stderr } = critic("--no", "--file", save("no.md", `Eat${end}a apple.${end}`));
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
  expect(stderr).toContain('line 2: "a" → "an"');
  expect(stderr).toContain("revision denied");
  expect(stderr).toContain("| (open) |");
});

test("an empty file is clean", () => {
  const { status, stdout, stderr } = critic("--file", save("empty.md", ""));
  expect({ status, stdout }).toEqual({ status: 0, stdout: "" });
  expect(stderr).toContain("clean, after 0 revisions");
});

test.each([
  ["my notes.md", "Eat a a apple.\n\nNo final newline, is is there", "Eat an apple.\n\nNo final newline, is there"],
  ["wíndows.md", "\uFEFF---\r\nx: a egg\r\n---\r\nA egg\r\n", "\uFEFF---\r\nx: a egg\r\n---\r\nAn egg\r\n"],
  ["mixed.txt", "A egg\r\nand a egg\n", "An egg\r\nand an egg\n"],
])("--yes leaves %s untouched and prints a diff that git applies", (name, before, after) => {
  const { stdout } = critic("--yes", "--file", save(name, before));
  expect(read(name)).toBe(before);
  apply(stdout);
  expect(read(name)).toBe(after);
});

describe("a run that is left at the approval", () => {
  /** Has a shell read the printed command. verify.sh would build first, so the example stands in for it. */
  function follow({ stderr }: { stderr: string }, flag: string) {
    const printed = stderr.trimEnd().split("\n").at(-1);
    const words = execFileSync("sh", ["-c", `printf '%s\\n' ${printed}`], { encoding: "utf8" })
      .trimEnd()
      .split("\n");
    expect(words.splice(0, 3)).toEqual([
      fileURLToPath(new URL("../../../verify.sh", import.meta.url)),
      "example",
      "critic",
    ]);
    return critic(...words, flag);
  }

  test("goes on in another process, and its diff is against the text that it started with", () => {
    const original = "\uFEFFEat\r\na a apple.\r\n";
    const left = critic("--later", "--file", save("left.md", original), "--db", "it's $HOME/my runs.db");
    expect(left).toMatchObject({ status: 3, stdout: "" });
    save("left.md", "Something else.\n");

    const { status, stdout, stderr } = follow(left, "--yes");
    expect(status).toBe(0);
    expect(stderr).not.toContain("▸ drafter");
    save("left.md", original);
    apply(stdout);
    expect(read("left.md")).toBe("\uFEFFEat\r\nan apple.\r\n");
  });

  test("is kept in the working directory, can be left again, and can be denied", () => {
    const left = follow(critic("--later"), "--later");
    expect(left).toMatchObject({ status: 3, stderr: expect.stringContaining(join(".pactgraph", "runs.db")) });
    expect(follow(left, "--no")).toMatchObject({ status: 0, stdout: "", stderr: expect.stringContaining("denied") });
  });
});

describe("escape codes", () => {
  const text = "\x1b]0;title\x07 Eat a apple \x9b2J\rnow.\n";

  test("are shown as text, from the file and from its name", () => {
    const { stdout, stderr } = critic("--file", save("\x1b[2J.md", text));
    expect(stdout).toContain(String.raw`+\x1b]0;title\x07 Eat an apple \x9b2J\x0dnow.`);
    expect(stdout + stderr).not.toMatch(/(?!\n)\p{Cc}/u);
  });

  test("are kept in a diff that goes to a file", () => {
    const diff = openSync(join(cwd, "codes.diff"), "w");
    spawnSync(process.execPath, [...COMMAND, "--file", save("codes.md", text)], { cwd, stdio: ["pipe", diff] });
    closeSync(diff);
    apply(read("codes.diff"));
    expect(read("codes.md")).toBe(text.replace("a apple", "an apple"));
  });
});

mkdirSync(join(cwd, "folder"));
test.each([
  ["no such file", ["--file", "missing.md"]],
  ["it is a directory", ["--file", "folder"]],
  ["not UTF-8 text", ["--file", save("zeros.bin", new Uint8Array(8))]],
  ["not UTF-8 text", ["--file", save("latin1.txt", Buffer.from("café au lait", "latin1"))]],
  ["over the limit of 16 MiB", ["--file", save("huge.md", Buffer.alloc(16 * 1024 * 1024 + 1, "a"))]],
  ["--yes or --no, not both", ["--yes", "--no"]],
  ["--later or an answer, not both", ["--later", "--yes"]],
  ["--file or --resume, not both", ["--file", "a.md", "--resume", "r"]],
  ['There is no run "r"', ["--resume", "r"]],
  ["not a database", ["--db", save("notes.txt", "These are notes.")]],
  ["Unknown option '--yse'", ["--yse"]],
])("refuses with %j and no stack trace", (message, args) => {
  const { status, stdout, stderr } = critic(...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

describe("at a terminal", () => {
  /** Types the next of `keys` at each prompt. */
  function converse(...keys: string[]) {
    const args = [...COMMAND, "--file", save("twice.md", "Eat a a apple.\n")];
    const terminal = spawnInTerminal(process.execPath, args, { cwd });
    let screen = "";
    terminal.onData((data) => {
      screen += data;
      if (/(?:\[y\/N\/later\]|n or later:) $/.test(screen)) terminal.write(keys.shift() ?? "\x03");
    });
    return new Promise<{ screen: string; exitCode: number }>((resolve) => {
      terminal.onExit(({ exitCode }) => resolve({ screen, exitCode }));
    });
  }

  test.each([
    ["y approves each revision", ["y\r", "YES\r"], 0, "+Eat an apple."],
    ["a later denial keeps the approved revision", ["y\r", "n\r"], 0, "+Eat a apple."],
    ["an unclear answer is asked again, and Enter denies", ["maybe\r", "\r"], 0, "denied, after 0 revisions"],
    ["later leaves the run waiting", ["y\r", "later\r"], 3, "--resume"],
    ["Ctrl-D leaves the run waiting", ["\x04"], 3, "--resume"],
    ["Ctrl-C cancels", ["\x03"], 1, "The run was cancelled."],
  ])("%s", async (_, keys, exitCode, shown) => {
    expect(await converse(...keys)).toEqual({ exitCode, screen: expect.stringContaining(shown) });
  });
});
