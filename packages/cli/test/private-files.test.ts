import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project } from "./project.ts";

const { cwd, json, shell, read, save } = project();

test.each(["critic", "chat"])("git sees no journal in a new project from the template %s", (template) => {
  const { files } = json("init", template, "--template", template);
  expect(files).toContain(`${template}/.gitignore`);
  const { stdout } = shell(
    `cd ${template} && git init -q && touch runs.db{,-wal,-shm} && git ls-files -o --exclude-standard`,
  );
  expect(
    stdout
      .trim()
      .split("\n")
      .map((name) => `${template}/${name}`),
  ).toEqual(files.sort());
});

test("init leaves a .gitignore as it is, and the first run's folder is still private and ignored", () => {
  mkdirSync(join(cwd, "old"));
  save("old/.gitignore", "mine\n");
  const { files, commands } = json("init", "old");
  expect([files.length, read("old/.gitignore")]).toEqual([3, "mine\n"]);
  expect(shell(`umask 0; ${commands[1]}`).status).toBe(3);
  expect(shell("ls -ld .pactgraph .pactgraph/runs.db").stdout).toMatch(/^drwx------.*\n-rw-------/);
  expect(shell("git init -q && git ls-files -o --exclude-standard .pactgraph")).toMatchObject({
    status: 0,
    stdout: "",
  });
});
