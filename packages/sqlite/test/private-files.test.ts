import { execFileSync } from "node:child_process";
import { chmodSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sqliteJournal } from "pactgraph/sqlite";
import { expect, onTestFinished, test } from "vitest";
import { site } from "./support/site.ts";

const modeOf = (path: string) => (statSync(path).mode & 0o777).toString(8);

/** Opens a journal under a umask that hides nothing, and gives the modes of its three files. */
function modesOf(path: string) {
  const umask = process.umask(0);
  const journal = sqliteJournal(path);
  process.umask(umask);
  onTestFinished(journal.close);
  return ["", "-wal", "-shm"].map((ending) => modeOf(path + ending));
}

function untracked(folder: string) {
  execFileSync("git", ["init", "--quiet"], { cwd: folder });
  return execFileSync("git", ["ls-files", "--others", "--exclude-standard"], { cwd: folder, encoding: "utf8" });
}

test("new files and folders are their owner's alone, and git ignores them", () => {
  const { folder } = site();
  expect(modesOf(join(folder, "a/b/runs.db"))).toEqual(["600", "600", "600"]);
  expect(["a", "a/b"].map((name) => modeOf(join(folder, name)))).toEqual(["700", "700"]);
  expect(untracked(folder)).toBe("log\n");
});

test("git ignores a new journal in a .pactgraph folder that was there, whose own .gitignore is kept", () => {
  const { folder } = site();
  const ignore = join(folder, ".pactgraph/.gitignore");
  mkdirSync(join(folder, ".pactgraph"));
  modesOf(join(folder, ".pactgraph/runs.db"));
  expect(untracked(folder)).toBe("log\n");
  writeFileSync(ignore, "mine");
  modesOf(join(folder, ".pactgraph/other.db"));
  expect(readFileSync(ignore, "utf8")).toBe("mine");
});

test("a folder of the user's keeps its mode and gains only the journal, and a file keeps its mode", () => {
  const { folder, db } = site();
  chmodSync(folder, 0o755);
  sqliteJournal(db).close();
  expect([modeOf(folder), modeOf(db), readdirSync(folder)]).toEqual(["755", "600", ["log", "runs.db"]]);
  chmodSync(db, 0o660);
  expect(modesOf(db)).toEqual(["660", "660", "660"]);
});

test("a file that is made through a link is its owner's alone", () => {
  const { folder, db } = site();
  symlinkSync(db, join(folder, "link.db"));
  sqliteJournal(join(folder, "link.db")).close();
  expect(modeOf(db)).toBe("600");
});
